"""Adding, finding and changing a learner's cards."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, date, datetime
from typing import Any

import sqlalchemy as sa

from core.cards.model import (
    HAND_ADDED_UTILITY,
    LONGEST_ANSWER,
    LONGEST_SIDE,
    Card,
    checked_side,
    key_of,
    theme_key,
    tidy,
    tidy_lines,
)
from core.cards.store import cards, decks, own_deck, subscribe
from core.chat import shorten
from core.collection import languages, retiring
from core.db.engine import Tx
from core.errors import Refusal
from core.language import entries, lexicon
from core.language.normalise import language_of, simplified
from core.learners.model import Learner
from core.learners.preferences import whole_number
from core.review.model import StudyCard
from core.review.store import SEEN, count_cards, find_card, personalise, progress, study_card, study_cards

EDITABLE = (
    "text",
    "meaning",
    "reading",
    "solution",
    "alternatives",
    "tags",
    "examples",
    "situation",
    "slot",
    "languages",
    "utility",
)
_GIST = 200


def split_list(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, re.split(r"[|｜\n]", text)))))


def split_tags(text: str) -> tuple[str, ...]:
    return split_list(re.sub(r"[,，;；]", "|", text))


def answer_fields(answer: str) -> dict[str, str]:
    """A long answer keeps its lines. Where it is too long to be typed at all, its start stands for it."""
    whole = tidy_lines(answer)
    if len(whole) > LONGEST_SIDE:
        return {"meaning": shorten(whole, _GIST), "full_meaning": whole}
    keeps_lines = len(whole) > _GIST and "\n" in whole and not entries.is_an_entry(whole)
    return {"meaning": checked_side(whole, "no-meaning"), "full_meaning": whole if keeps_lines else ""}


def new_card(text: str, meaning: str, **details: Any) -> Card:
    text = checked_side(text, "no-text")
    details = answer_fields(meaning) | details
    meaning = details.pop("meaning")
    details = {"text_language": language_of(text), "meaning_language": language_of(meaning)} | details
    return Card(
        0, 0, text, meaning, key_of(text), theme=theme_key(next(iter(details.get("tags", ())), "")), **details
    )


def _without_spaces(text: str) -> str:
    return key_of(text).replace(" ", "")


def additions(known: Card, repeat: Card) -> dict[str, Any]:
    """The fields of `known` that grow when `repeat`, a card with the same text, is merged into it."""
    grown: dict[str, Any] = {}
    if _without_spaces(repeat.reading) not in _without_spaces(known.reading):
        grown["reading"] = shorten("; ".join(filter(None, (known.reading, repeat.reading))), _GIST)
    for name in ("full_meaning", "solution"):
        if (more_text := getattr(repeat, name)) not in getattr(known, name):
            held_text = known.answer if name == "full_meaning" else known.solution
            grown[name] = f"{held_text}\n\n{more_text}".strip()[:LONGEST_ANSWER]
    for name, held, offered in (
        ("other_meanings", known.meanings, repeat.meanings),
        ("alternatives", known.alternatives, repeat.alternatives),
        ("examples", known.examples, repeat.examples),
        ("tags", known.tags, repeat.tags),
    ):
        keys = set(map(_without_spaces, held))
        if more := tuple(item for item in offered if _without_spaces(item) not in keys):
            grown[name] = getattr(known, name) + more
    return grown


def add_by_hand(tx: Tx, learner: Learner, text: str, meaning: str) -> tuple[StudyCard, str]:
    """Returns the card, and whether it was `added`, `merged` or already `known`."""
    private = learner.preferences.private_cards
    card = new_card(text, meaning, utility=HAND_ADDED_UTILITY, private=private, hand_added_at=tx.now)
    for known in study_cards(tx, learner.id, cards.c.text_key == card.text_key, limit=1):
        grown = additions(known.card, card)
        subscribe(tx, learner.id, known.card.deck_id)
        return (change(tx, known, **grown), "merged") if grown else (known, "known")
    card = languages.like_their_others(tx, learner.id, card)
    card = cards.add(tx, replace(card, deck_id=own_deck(tx, learner.id).id))
    return study_card(tx, learner.id, card.id), "added"


def _owns(tx: Tx, studied: StudyCard) -> bool:
    return decks.require(tx, studied.card.deck_id).owner_id == studied.progress.learner_id


def change(tx: Tx, studied: StudyCard, **changes: Any) -> StudyCard:
    """In someone else's deck the change is kept for this learner alone."""
    if "tags" in changes:
        changes["theme"] = theme_key(next(iter(changes["tags"]), ""))
    if not _owns(tx, studied):
        studied = personalise(tx, studied, edits=studied.progress.edits | changes)
        return replace(studied, card=replace(studied.card, **changes))
    return replace(studied, card=cards.change(tx, studied.card, **changes))


def parse_languages(value: str) -> dict[str, str]:
    pair = languages.parse_pair(value)
    return {"text_language": pair.text, "meaning_language": pair.meaning}


def edit(tx: Tx, studied: StudyCard, field: str, value: str) -> StudyCard:
    """Set a field from what the learner typed; `-` clears one that may be empty."""
    if not tidy_lines(value) or (field not in ("meaning", "solution") and len(value) > LONGEST_SIDE):
        checked_side(value, "no-text")
    value = "" if value.strip() == "-" else value
    match field:
        case "text":
            text = checked_side(value, "no-text")
            others = (cards.c.text_key == key_of(text), cards.c.id != studied.id)
            if count_cards(tx, studied.progress.learner_id, *others):
                raise Refusal("card-exists")
            return change(tx, studied, text=text, text_key=key_of(text), slot="")
        case "meaning":
            is_long = len(value) > LONGEST_SIDE or (studied.card.full_meaning and len(value) > _GIST)
            first, *rest = (value,) if is_long else split_list(value) or ("",)
            return change(tx, studied, **answer_fields(first), other_meanings=tuple(rest))
        case "solution":
            return change(tx, studied, solution=tidy_lines(value))
        case "alternatives" | "examples":
            return change(tx, studied, **{field: split_list(value)})
        case "tags":
            return change(tx, studied, tags=split_tags(value))
        case "situation" | "slot" | "reading":
            return change(tx, studied, **{field: tidy(value)})
        case "languages":
            return change(tx, studied, **parse_languages(value))
        case "utility":
            return personalise(tx, studied, utility=whole_number(value, 1, 5))
    raise Refusal("stale-button")


def as_typed(studied: StudyCard, field: str) -> str:
    """A field's value, the way that `edit` takes it."""
    card = studied.card
    special = {
        "meaning": card.full_meaning or card.meanings,
        "languages": f"{card.text_language}-{card.meaning_language}",
        "utility": str(studied.utility),
    }
    value = special.get(field) or getattr(card, field)
    return value if isinstance(value, str) else " | ".join(value)


def reschedule(tx: Tx, learner: Learner, studied: StudyCard, day: date) -> StudyCard:
    met = studied.progress.introduced_day or learner.day(tx.now)
    return personalise(tx, studied, due_day=day, introduced_day=met)


def delete(tx: Tx, studied: StudyCard) -> None:
    if _owns(tx, studied):
        retiring.remove_card(tx, studied.id)
    else:
        personalise(tx, studied, removed=True)


def used_today(tx: Tx, learner: Learner, studied: StudyCard) -> StudyCard:
    today = learner.day(tx.now)
    if studied.progress.used_day == today:
        return studied
    return personalise(tx, studied, utility=min(5, studied.utility + 1), used_day=today)


def search(
    tx: Tx, learner_id: int, query: str, *, limit: int, offset: int = 0
) -> tuple[Sequence[StudyCard], int]:
    """A page of matches, the learner's own and those in study first, and how many there are."""
    columns = (cards.c.text_key, cards.c.meaning, cards.c.other_meanings, cards.c.tags, progress.c.edits)
    matching = [
        sa.or_(
            *(
                sa.func.lower(column, type_=sa.Text).contains(form, autoescape=True)
                for column in columns
                for form in dict.fromkeys((word, simplified(word)))
            )
        )
        for word in key_of(query).split()[:8]
    ]
    order = [cards.c.hand_added_at.desc(), SEEN.is_not(True)]
    page = study_cards(tx, learner_id, *matching, order=order, limit=limit, offset=offset)
    return page, count_cards(tx, learner_id, *matching)


def as_record(studied: StudyCard) -> dict[str, Any]:
    """A card and its progress as plain values, for export."""
    internal = (
        "id",
        "deck_id",
        "text_key",
        "theme",
        "hand_added_at",
        "source_key",
        "source_version",
        "media",
        "full_meaning",
    )
    state = studied.progress
    fields = {name: value for name, value in asdict(studied.card).items() if name not in internal}
    # Scripts may read the columns by their place, so the newer ones go last.
    newer = {name: fields.pop(name) for name in ("reading", "solution", "one_way")}
    return fields | {
        "meaning": studied.card.answer,
        "alternatives": studied.texts[1:],
        "other_meanings": studied.meanings[1:],
        "utility": studied.utility,
        "own_sentence": state.own_sentence,
        "suspended": state.suspended,
        "mastery": state.mastery,
        "last_seen": state.last_seen
        and datetime.fromtimestamp(state.last_seen, UTC).isoformat(timespec="seconds"),
        "next_due": state.due_day and state.due_day.isoformat(),
        "attempts": state.attempts,
        "correct_count": state.correct,
        "mean_latency": round(state.mean_latency, 1) if state.timed_attempts else None,
        "recent_errors": state.recent_errors,
        **newer,
    }


def matches(tx: Tx, learner_id: int, query: str, most: int) -> Sequence[StudyCard]:
    """Refuses if there are none."""
    found, _ = search(tx, learner_id, query, limit=most)
    if not found:
        raise Refusal("no-match", query=shorten(query, 40))
    return found


def using(tx: Tx, learner_id: int, word: str, most: int) -> list[StudyCard]:
    """Among the cards that may leave the machine, those with the word in any of its forms."""
    first, *rest = key_of(word).split()
    stem = min(lexicon.lemmas(first), key=len)
    has_stem = cards.c.text_key.contains(stem[: max(2, len(stem) - 1)], autoescape=True)
    near = study_cards(
        tx, learner_id, has_stem, order=[SEEN.is_not(True), cards.c.hand_added_at.desc()], limit=200
    )

    def has_it(text: str) -> bool:
        words = re.findall(r"[\w'-]+", text)
        return any(lexicon.lemmas(each) & lexicon.lemmas(first) for each in words) and set(rest) <= set(words)

    return [studied for studied in near if not studied.card.private and has_it(studied.card.text_key)][:most]


def only_match(tx: Tx, learner_id: int, words: str) -> StudyCard:
    """Among the cards that may leave the machine."""
    page, _ = search(tx, learner_id, words, limit=50)
    found = [studied for studied in page if not studied.card.private]
    wanted = key_of(words).strip(".?!")
    exact = [studied for studied in found if key_of(studied.card.text).strip(".?!") == wanted]
    if len(exact or found) != 1:
        raise Refusal("many-match" if found else "no-match", query=shorten(words, 40))
    return (exact or found)[0]


def take_back(tx: Tx, learner_id: int, card_id: int, merged_meaning: str = "") -> None:
    """Undo the adding of a card, or of one more meaning to a card that was there."""
    studied = find_card(tx, learner_id, card_id)
    if studied is None:
        return
    if merged_meaning:
        change(
            tx, studied, other_meanings=tuple(m for m in studied.card.other_meanings if m != merged_meaning)
        )
    elif studied.progress.attempts:
        raise Refusal("studied-since")
    else:
        delete(tx, studied)
