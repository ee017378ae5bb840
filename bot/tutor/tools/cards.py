"""Tools for cards. A private card is never among their results."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.names import when
from bot.turn import Turn
from bot.tutor.toolbox import Done, Result, tool, undoes
from core.cards.model import PROBLEM, key_of, tidy
from core.chat import shorten
from core.collection import editing
from core.errors import Refusal
from core.language import dictionary as wordnet
from core.review.model import StudyCard
from core.review.store import count_cards, due_by, find_card, personalise, progress, study_card, study_cards

CardName = Annotated[str, Field(description="The card's text, or words that only it has.")]


def told(studied: StudyCard) -> dict[str, Any]:
    card, state = studied.card, studied.progress
    facts = {"text": card.text, "meaning": card.meaning, "mastery": state.mastery, "due": state.due_day}
    facts |= {
        "right": f"{state.correct}/{state.attempts}",
        "recent_errors": state.recent_errors,
        "tags": card.tags,
    }
    return {name: value for name, value in facts.items() if value}


def shareable(cards: Iterable[StudyCard]) -> list[dict[str, Any]]:
    return [told(studied) for studied in cards if not studied.card.private]


def holds_outside_text(cards: Iterable[StudyCard]) -> bool:
    """A problem may have been read from a photo."""
    return any(studied.card.kind == PROBLEM and not studied.card.private for studied in cards)


def named(turn: Turn, words: str) -> StudyCard:
    found = [s for s in editing.search(turn.tx, turn.learner.id, words, limit=50)[0] if not s.card.private]
    exact = [s for s in found if key_of(s.card.text).strip(".?!") == key_of(words).strip(".?!")]
    if len(exact or found) != 1:
        raise Refusal("many-match" if found else "no-match", query=shorten(words, 40))
    return (exact or found)[0]


@tool()
def search_cards(turn: Turn, query: str = "") -> Result:
    """Find the learner's flashcards by words in their text, meaning or tags."""
    found, _ = editing.search(turn.tx, turn.learner.id, query, limit=8)
    return Result(shareable(found), holds_outside_text(found))


@tool()
def due_reviews(turn: Turn) -> Result:
    """The cards that are due for review today, and how many are due tomorrow."""
    tx, me = turn.tx, turn.learner.id
    due = study_cards(tx, me, due_by(turn.today), order=[progress.c.mastery], limit=8)
    counts = [count_cards(tx, me, due_by(turn.today + timedelta(days))) for days in (0, 1)]
    found = {"due_today": counts[0], "due_by_tomorrow": counts[1], "first": shareable(due)}
    return Result(found, holds_outside_text(due))


@tool(public=True)
def dictionary(turn: Turn, word: str) -> Any:
    """Look up an English word or phrase: definitions, synonyms and examples."""
    word = tidy(word)[:60]
    if not (senses := wordnet.senses_of(word)):
        raise Refusal("not-in-dictionary", word=word)
    listed = [asdict(s) | {"examples": s.examples[:2], "synonyms": s.synonyms[:4]} for s in senses[:4]]
    return {"word": word, "senses": listed}


@tool(writes=True)
def add_card(turn: Turn, text: str, meaning: str, tags: list[str] = [], situation: str = "") -> Done:  # noqa: B006
    """Add a flashcard: the phrase to learn, and its meaning in the learner's own language."""
    studied, result = editing.add_by_hand(turn.tx, turn.learner, text, meaning)
    if result == "added":
        editing.change(
            turn.tx, studied, tags=editing.split_tags(",".join(tags[:5])), situation=tidy(situation)
        )
    receipt = turn.t(f"card-{result}", text=f"{studied.card.text} — {tidy(meaning)}")
    return Done(
        receipt,
        {} if result == "known" else {"card_id": studied.id, "meaning": tidy(meaning) * (result == "merged")},
    )


@undoes(add_card)
def remove_card(turn: Turn, card_id: int, meaning: str = "") -> None:
    if (studied := find_card(turn.tx, turn.learner.id, card_id)) is None:
        return
    if meaning:
        editing.change(
            turn.tx, studied, other_meanings=tuple(m for m in studied.card.other_meanings if m != meaning)
        )
    elif studied.progress.attempts:
        raise Refusal("studied-since")
    else:
        editing.delete(turn.tx, studied)


@tool(writes=True)
def edit_card(
    turn: Turn,
    card: CardName,
    field: Literal["text", "meaning", "alternatives", "tags", "examples", "situation", "utility"],
    value: Annotated[str, Field(description="The whole new value, with | between several.")],
) -> Done:
    """Change or correct one field of an existing flashcard."""
    before = named(turn, card)
    after = editing.edit(turn.tx, before, field, value)
    receipt = turn.t("card-edited", text=before.card.text, field=turn.t(f"field-{field}"), value=value)
    old, new = (editing.as_typed(studied, field) for studied in (before, after))
    return Done(
        receipt, {"card_id": before.id, "field": field, "old": old, "new": new, "slot": before.card.slot}
    )


@undoes(edit_card)
def restore_card(turn: Turn, card_id: int, field: str, old: str, new: str, slot: str) -> None:
    studied = study_card(turn.tx, turn.learner.id, card_id)
    if editing.as_typed(studied, field) != new:
        raise Refusal("changed-since")
    restored = editing.edit(turn.tx, studied, field, old or "-")
    if field == "text":
        editing.change(turn.tx, restored, slot=slot)


@tool(writes=True)
def schedule_review(turn: Turn, card: CardName, in_days: Annotated[int, Field(ge=0, le=365)]) -> Done:
    """Set when a card is next reviewed: 0 is today, 1 tomorrow."""
    studied, day = named(turn, card), turn.today + timedelta(in_days)
    state = studied.progress
    editing.reschedule(turn.tx, turn.learner, studied, day)
    receipt = turn.t("review-scheduled", text=studied.card.text, when=when(turn.t, day, turn.today))
    return Done(
        receipt,
        {"card_id": studied.id, "old": state.due_day and str(state.due_day), "attempts": state.attempts},
    )


@undoes(schedule_review)
def restore_schedule(turn: Turn, card_id: int, old: str | None, attempts: int) -> None:
    studied = study_card(turn.tx, turn.learner.id, card_id)
    if studied.progress.attempts != attempts:
        raise Refusal("changed-since")
    if old:
        personalise(turn.tx, studied, due_day=date.fromisoformat(old))
    else:
        personalise(turn.tx, studied, due_day=None, introduced_day=None)
