"""Whatever can be asked in a test or in homework: a question, or a card as a choice or to be typed."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from core.cards import starter
from core.cards.model import LONGEST_SIDE, MEDIA, Card, tidy_lines
from core.cards.store import cards, decks, is_on_offer
from core.classroom.beliefs import Noise
from core.classroom.store import Format, Question, questions
from core.db.engine import Tx
from core.errors import Refusal
from core.language.normalise import fold, language_of
from core.marking import twins
from core.marking.prompts import Ask, Prompt, prompt_for

# These begin the keys of responses that have no item to ask again.
SCENE_GOAL = "s:"
OWN_WORK = "w:"
_LONGEST_QUESTION = 3000  # With its passage.
_HEDGE = re.compile(
    r"^(?:我?(?:觉得|认为|猜)|应该|答案|可能|i think|i guess)? ?(?:我?选择?|是|it'?s )?|[吧吗啊呀]+$"
)
_TRUTHS = {"true": ("对", "正确", "t", "√"), "false": ("错", "错误", "不对", "f", "×")}
_MOST_CARDS = 600  # Of one deck. The starter pack has as many.


def _bare(text: str) -> str:
    return fold(text).strip(" .。,!?()")


@dataclass(frozen=True)
class Item:
    key: str  # q, c or t, and the question's or card's id.
    question: Question
    card: Card | None = None  # That it was made from, if its answer is typed.
    twins: tuple[tuple[str, ...], ...] = ()

    @property
    def is_a_card(self) -> bool:
        return self.key[0] != "q"

    @property
    def prompt(self) -> Prompt:
        """For a short answer. A card is marked as a quiz would mark it."""
        if self.card:
            return prompt_for(self.card)
        accepted = self.question.answers
        return Prompt(
            Ask.RECALL, self.question.text, accepted, language_of(accepted[0]), is_about_wording=True
        )

    @property
    def lettered_options(self) -> dict[str, str]:
        return dict(zip("ABCDEFGH", self.options, strict=False))

    @property
    def right_answer(self) -> str:
        """For an open question, its rubric."""
        answers = self.question.answers
        return answers[0] if self.options or self.is_a_card else "\n".join(answers)

    @property
    def right_letter(self) -> str:
        lettered = self.lettered_options.items()
        return next((letter for letter, option in lettered if option == self.right_answer), "")

    def option_named(self, typed: str) -> str:
        """By its letter or by its words."""
        lettered = self.lettered_options
        named = {_bare(letter): option for letter, option in lettered.items()}
        named |= {name: option for option in self.options for name in _TRUTHS.get(_bare(option), ())}
        # Options that differ only in their punctuation must be typed with it.
        alike = Counter(map(_bare, self.options))
        named |= {_bare(option): option for option in self.options if alike[_bare(option)] == 1}
        # Among `a`, `an` and `the`, a capital is the letter.
        exactly = {option: option for option in self.options} | lettered
        option = (
            exactly.get(typed) or named.get(_bare(typed)) or named.get(_bare(_HEDGE.sub("", _bare(typed))))
        )
        if not option:
            raise Refusal("choose-a-letter")
        return option

    @property
    def concepts(self) -> tuple[str, ...]:
        return self.question.concepts

    @property
    def options(self) -> list[str]:
        """In an order that is always the same, and gives nothing away."""
        listed = self.question.answers if self.question.format == Format.CHOICE else ()
        return sorted(listed, key=lambda option: zlib.crc32(f"{option}{self.key}{option}".encode()))

    @property
    def noise(self) -> Noise:
        return Noise(guess=1 / len(self.options)) if self.options else Noise()


def concepts_of(card: Card) -> tuple[str, ...]:
    return card.concepts or ((card.theme,) if card.theme else ())


@cache
def starter_items() -> dict[str, Item]:
    lines = [
        line.split("|")
        for line in Path(__file__).with_name("placement.txt").read_text("utf-8").splitlines()
        if line[0] != "#"
    ]
    bank = (
        Question(-n, 0, Format.CHOICE, text, tuple(answers), (concept,), int(level))
        for n, (concept, level, text, *answers) in enumerate(lines, 1)
    )
    return {f"q{question.id}": Item(f"q{question.id}", question) for question in bank}


def _from_card(key: str, card: Card, others: Sequence[Card]) -> Item:
    cue, accepted = (
        (card.text, card.meanings) if card.kind else (card.meaning, (card.text, *card.alternatives))
    )
    wrong = [other.text for other in others if other.text not in accepted and other.meaning != card.meaning]
    if key[0] == "c" and len(wrong) >= 2 and not card.kind:
        return Item(key, Question(0, 0, Format.CHOICE, cue, (card.text, *wrong[:3]), concepts_of(card), 1))
    return Item(key, Question(0, 0, Format.SHORT, cue, accepted, concepts_of(card), 3), card)


def item_at(tx: Tx, key: str) -> Item | None:
    """None if it has been deleted or made private."""
    if key.startswith((SCENE_GOAL, OWN_WORK)):
        return None
    if key in starter_items() or key[0] == "q":
        question = questions.get(tx, int(key[1:]))
        return Item(key, question) if question else starter_items().get(key)
    if (card := cards.get(tx, int(key[1:]))) is None or not is_on_offer(tx, card):
        return None
    near = (
        cards.c.deck_id == card.deck_id,
        cards.c.private.is_(False),
        cards.c.id.between(card.id - 9, card.id + 9),
    )
    item = _from_card(
        key, card, cards.where(tx, *near, order=[sa.func.abs(cards.c.id - card.id), cards.c.id])
    )
    return replace(item, twins=tuple(twins.in_deck(tx, card))) if item.card else item


def question_as_read(tx: Tx, item: Item, language: str) -> str:
    if item.card is None or item.card.kind:
        return item.question.text
    return starter.as_read(tx, item.card, language).meaning


def pool(tx: Tx, deck_ids: Iterable[int], group_ids: Iterable[int], *, typed: bool = False) -> list[Item]:
    """With `typed`, also the items that need writing and may need a teacher to mark them."""
    asked = questions.where(tx, questions.c.group_id.in_(list(group_ids)), order=[questions.c.id])
    found = [Item(f"q{q.id}", q) for q in asked if typed or q.format != Format.OPEN]
    for deck in decks.where(tx, decks.c.id.in_(list(deck_ids)), order=[decks.c.id]):
        usable = (
            cards.c.deck_id == deck.id,
            cards.c.private.is_(False),
            cards.c.kind != MEDIA,
            (cards.c.theme != "") | (cards.c.concepts != ()),
        )
        held = cards.where(tx, *usable, order=[cards.c.id], limit=_MOST_CARDS)
        found += starter_items().values() if deck.kind == "starter" else ()
        # Choosing among whole sentences would test none of the starter pack's grammar.
        forms = "" if deck.kind == "starter" else "c"
        if typed:
            forms += "t"
        found += [
            _from_card(f"{form}{card.id}", card, held[max(0, n - 3) : n + 4])
            for n, card in enumerate(held)
            for form in forms
        ]
    return found


def checked_question(question: Question) -> Question:
    if len(question.text) > _LONGEST_QUESTION:
        raise Refusal("too-long", limit=_LONGEST_QUESTION)
    if len(question.explanation) > LONGEST_SIDE:
        raise Refusal("too-long", limit=LONGEST_SIDE)
    if not tidy_lines(question.text):
        raise Refusal("no-text")
    if not question.concepts:
        raise Refusal("question-needs-concept")
    least = 2 if question.format == Format.CHOICE else 1
    if not least <= len(question.answers) <= 8 or any(len(answer) > 300 for answer in question.answers):
        raise Refusal("question-needs-answers", least=least)
    return replace(question, text=tidy_lines(question.text), explanation=tidy_lines(question.explanation))
