"""Drawing a round: which kind of question each card gets, and its wrong choices."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.cards.likeness import gist_of, part_of
from core.cards.model import NO_ANSWER, Card
from core.cards.store import cards
from core.db.engine import Tx
from core.groups import faults, selection
from core.groups.questions import Drawn, label_of
from core.groups.store import Group, Question, QuestionKind
from core.language import lexicon
from core.language.latex import has_formula
from core.language.normalise import written_words
from core.marking.evidence import are_synonyms
from core.marking.prompts import Ask, prompt_for

_CHOICES = 4
_FEWEST_CHOICES = 3
_LONGEST_CHOICE = 80
_LONGEST_DICTATION = 120
_NEIGHBOURS = 30
_ENOUGH_OTHERS = 15


@dataclass(frozen=True)
class Material:
    """All that drawing needs from the database. It reads dictionaries, so it runs outside."""

    group: Group
    day: date
    cards: list[tuple[Card, list[Card]]]  # Each with its neighbours in the deck.


def _neighbours(tx: Tx, card: Card) -> list[Card]:
    alike = (
        cards.c.deck_id == card.deck_id,
        cards.c.private.is_(False),
        cards.c.meaning_language == card.meaning_language,
    )
    before = cards.where(tx, *alike, cards.c.id < card.id, order=[cards.c.id.desc()], limit=_NEIGHBOURS)
    return before + cards.where(tx, *alike, cards.c.id > card.id, order=[cards.c.id], limit=_NEIGHBOURS)


def material_for(tx: Tx, group: Group) -> Material:
    chosen = selection.round_cards(tx, group)
    held = []
    for card in chosen:
        neighbours = _neighbours(tx, card)
        # The round's other cards would be ruled out, or given away, so only a small deck offers them.
        unasked = [other for other in neighbours if other not in chosen]
        held.append((card, unasked if len(unasked) >= _ENOUGH_OTHERS else neighbours))
    return Material(group, group.day(tx.now), held)


def _can_be_a_choice(card: Card) -> bool:
    """Two formulas may be equal however they are written."""
    is_plain = not (card.kind or card.full_meaning or has_formula(card.meaning))
    return is_plain and card.meaning != NO_ANSWER and len(label_of(card)) <= _LONGEST_CHOICE


def _key_words(card: Card) -> set[str]:
    words = {word for text in (card.text, *card.alternatives) for word in written_words(text)}
    content = {word for word in words if word not in lexicon.FUNCTION_WORDS and "'" not in word}
    return {lemma for word in content or words for lemma in lexicon.lemmas(word)}


def may_both_be_right(one: Card, other: Card) -> bool:
    if label_of(one) == label_of(other) or gist_of(one) & gist_of(other):
        return True
    ours, theirs = one.text.lower(), other.text.lower()
    return (
        bool(_key_words(one) & _key_words(other)) or are_synonyms(ours, theirs) or are_synonyms(theirs, ours)
    )


def _choices_for(card: Card, others: Sequence[Card], chance: random.Random) -> tuple[int, ...]:
    if not _can_be_a_choice(card):
        return ()
    offered = [card]
    shuffled = chance.sample(list(others), len(others))
    for other in sorted(filter(_can_be_a_choice, shuffled), key=lambda each: part_of(each) != part_of(card)):
        if len(offered) < _CHOICES and not any(may_both_be_right(other, each) for each in offered):
            offered.append(other)
    chance.shuffle(offered)
    return tuple(each.id for each in offered) if len(offered) >= _FEWEST_CHOICES else ()


def _in_every_form(card: Card, others: Sequence[Card], chance: random.Random) -> Question:
    question = Question(choices=_choices_for(card, others, chance))
    is_english = card.text_language == "en" and prompt_for(card).ask == Ask.RECALL
    fault = faults.one_fault(card.text, chance) if is_english else None
    if fault is None or fault.faulty in card.alternatives:
        return question
    return replace(question, faulty=fault.faulty, mended=fault.mended, pattern=fault.pattern)


def _kinds_for(card: Card, question: Question) -> set[QuestionKind]:
    can_be_heard = prompt_for(card, Ask.LISTEN).ask == Ask.LISTEN and len(card.text) <= _LONGEST_DICTATION
    supported = {
        QuestionKind.TRANSLATE: True,
        QuestionKind.MEND: bool(question.faulty),
        QuestionKind.CHOOSE: bool(question.choices),
        QuestionKind.LISTEN: can_be_heard,
    }
    return {kind for kind, is_supported in supported.items() if is_supported}


def _in_turn(material: Material) -> list[QuestionKind]:
    """A round that is too short for every kind starts with another each day."""
    kinds = material.group.kinds
    first = material.day.toordinal() % len(kinds) if material.group.round_length < len(kinds) else 0
    return kinds[first:] + kinds[:first]


def draw(material: Material) -> list[Drawn]:
    """Each card gets the least used of the group's kinds that it supports. Any card can be translated."""
    used: Counter[QuestionKind] = Counter()

    def least_used(supported: Collection[QuestionKind]) -> QuestionKind:
        wanted = (kind for kind in _in_turn(material) if kind in supported)
        return min(wanted, key=used.__getitem__, default=QuestionKind.TRANSLATE)

    drawn = []
    for card, others in material.cards:
        chance = random.Random(f"{material.group.id}:{material.day}:{card.id}")
        question = _in_every_form(card, others, chance)
        supported = _kinds_for(card, question)
        kind = least_used(supported)
        drawn.append(
            Drawn(card, replace(question, kind=kind, spare=least_used(supported - {QuestionKind.LISTEN})))
        )
        used[kind] += 1
    return drawn
