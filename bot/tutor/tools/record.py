"""Tools for the mistake book, moods and notes."""

from typing import Annotated, Any

from pydantic import Field

from bot.turn import Turn
from bot.tutor.toolbox import Done, Result, tool, undoes
from bot.tutor.tools.cards import holds_outside_text, remove_card, told
from core.cards.model import PROBLEM
from core.chat import shorten
from core.plan import journal
from core.plan import mistakes as book


@tool()
def mistakes(turn: Turn) -> Result:
    """What the learner keeps getting wrong: their commonest errors, and their most missed cards and
    problems.
    """
    page, total = book.book(turn.tx, turn.learner, 8)
    listed = [
        told(m.studied)
        | ({"they_answered": m.last_miss.answer[:200]} if m.last_miss else {})
        | ({"cause": m.studied.card.cause, "from_outside": True} if m.studied.card.kind == PROBLEM else {})
        for m in page
        if not m.studied.card.private
    ]
    found = {
        "in_the_book": total,
        "errors_in_30_days": dict(book.common_errors(turn.tx, turn.learner)),
        "worst": listed,
    }
    return Result(found, holds_outside_text(mistake.studied for mistake in page))


@tool(writes=True)
def add_mistake(
    turn: Turn, problem: str, answer: str = "", subject: str = "", concept: str = "", cause: str = ""
) -> Done:
    """Add a problem that the learner got wrong to their mistake book, with its right answer and why
    they missed it.
    """
    studied = book.add_problem(turn.tx, turn.learner, problem, answer, subject, concept, cause)
    return Done(turn.t("problem-added", text=shorten(problem, 200)), {"card_id": studied.id})


undoes(add_mistake)(remove_card)


@tool(writes=True)
def log_mood(
    turn: Turn, level: Annotated[int, Field(ge=1, le=5, description="1 very low, 5 great")], text: str = ""
) -> Done:
    """Record how the learner says that they feel."""
    entry = journal.log_mood(turn.tx, turn.learner, level, text)
    return Done(turn.t("mood-logged", mood=turn.t(f"mood-{level}")), {"entry_id": entry.id})


@tool(writes=True)
def save_note(turn: Turn, text: str) -> Done:
    """Save a note in the learner's notebook."""
    entry = journal.save_note(turn.tx, turn.learner, text)
    return Done(turn.t("note-saved", text=shorten(text, 200)), {"entry_id": entry.id})


@undoes(log_mood)
@undoes(save_note)
def remove_entry(turn: Turn, entry_id: int) -> None:
    journal.remove(turn.tx, turn.learner.id, entry_id)


@tool()
def moods_and_notes(turn: Turn) -> Any:
    """The learner's latest moods, from 1 to 5, and the notes that they saved."""
    moods, notes = (journal.latest(turn.tx, turn.learner.id, moods=kind, most=7) for kind in (True, False))
    return {"moods": [(e.day, e.mood, e.text) for e in moods], "notes": [(e.day, e.text) for e in notes]}
