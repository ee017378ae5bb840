"""/mood and /note."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Annotated, Any

from pydantic import Field

from bot.features.care import comfort
from bot.names import length_of
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.agent.moods import mood_in
from core.agent.tools import Done, Role
from core.chat import bold, lines, paragraphs, shorten
from core.errors import Refusal
from core.plan import day as planning
from core.plan import journal

routes = Routes()

PAGE = 8
LEVELS = range(1, 6)
_NOT_TODAY = re.compile(r"(?i)昨|前天|[上这這本][周週]|星期|周末|yesterday|last |week|(?<!to)day\b")

WRITE_NOTE = Signal("note.text")


class NotesPage(Payload, name="note.page"):
    offset: int


class DeleteNote(Payload, name="note.delete"):
    entry_id: int


def _level_and_text(said: str) -> tuple[int | None, str]:
    first, _, rest = said.partition(" ")
    if first in map(str, LEVELS):
        return int(first), rest
    return mood_in(said), said


def _keep_low_mood(turn: Turn, said: str) -> None:
    level, text = _level_and_text(said)
    journal.log_mood(turn.tx, turn.learner, min(level or 1, 2), text)


def _keep_note(turn: Turn, text: str) -> None:
    journal.save_note(turn.tx, turn.learner, text)


@routes.command("mood", option="mood", keeps=_keep_low_mood)
def mood(turn: Turn) -> None:
    level, text = _level_and_text(turn.argument)
    if comfort.takes_over(turn, text):
        turn.if_possible(lambda turn: _keep_low_mood(turn, turn.argument))
    elif level:
        journal.log_mood(turn.tx, turn.learner, level, text)
        turn.show(turn.t("mood-logged", mood=turn.t(f"mood-{level}")))
    else:
        if text:
            _keep_note(turn, text)
        choices = (turn.button(f"mood-{level}", command("mood", level)) for level in LEVELS)
        turn.say(turn.t("ask-mood-level" if text else "ask-mood"), *grid(choices, 3))


@routes.command("note", option="note", keeps=_keep_note)
def note(turn: Turn) -> None:
    if turn.argument:
        save(turn, turn.argument)
    else:
        turn_page(turn, NotesPage(0))


@routes.form(WRITE_NOTE, "ask-note", manner=Manner(keeps=_keep_note, takes_material=True))
def save(turn: Turn, text: str) -> None:
    entry = journal.save_note(turn.tx, turn.learner, text)
    if not comfort.takes_over(turn, text):
        turn.say(
            turn.t("note-saved", text=shorten(entry.text, 200)), [turn.button("delete", DeleteNote(entry.id))]
        )


@routes.button(NotesPage)
def turn_page(turn: Turn, tap: NotesPage) -> None:
    t = turn.t
    following = tap.offset + PAGE
    notes = journal.latest(turn.tx, turn.learner.id, moods=False, most=following + 1)
    listed = (f"{t.day(entry.day)} · {shorten(entry.text, 200)}" for entry in notes[tap.offset : following])
    turn.show(
        paragraphs(bold(t("notes-title")), lines(*listed) or t("no-notes")),
        [
            turn.button("add-note", WRITE_NOTE),
            turn.button("next-page", NotesPage(following)) if len(notes) > following else None,
        ],
    )


@routes.button(DeleteNote)
def delete(turn: Turn, tap: DeleteNote) -> None:
    if not journal.remove(turn.tx, turn.learner.id, tap.entry_id):
        raise Refusal("stale-button")
    turn.show(turn.t("note-deleted"))


@routes.tool(writes=True, specialists=(Role.SUPPORT,))
def log_mood(
    turn: Turn, level: Annotated[int, Field(ge=1, le=5, description="1 very low, 5 great")], text: str = ""
) -> Done:
    """Record how the learner says that they feel."""
    entry = journal.log_mood(turn.tx, turn.learner, level, text)
    return Done(turn.t("mood-logged", mood=turn.t(f"mood-{level}")), {"entry_id": entry.id})


@routes.tool(writes=True, specialists=(Role.SUPPORT, Role.MARKING))
def save_note(turn: Turn, text: str) -> Done:
    """Save a note in the learner's notebook."""
    entry = journal.save_note(turn.tx, turn.learner, text)
    return Done(turn.t("note-saved", text=shorten(text, 200)), {"entry_id": entry.id})


@routes.tool(writes=True, specialists=(Role.SUPPORT, Role.PATH))
def log_study(turn: Turn, minutes: Annotated[int, Field(ge=1, le=1080)], what: str = "") -> Done:
    """Record study that the learner says they have done away from Mynah, and how long it took."""
    length = length_of(turn.t, minutes)
    entry = journal.log_study(turn.tx, turn.learner, minutes, what or length)
    week = journal.minutes_by_day(turn.tx, turn.learner.id, turn.today - timedelta(6)).total()
    told = turn.t("study-logged", length=length, week=length_of(turn.t, week))
    counted = None if _NOT_TODAY.search(what) else planning.count_study(turn.tx, turn.learner, minutes, what)
    if counted is None:
        return Done(told, {"entry_id": entry.id})
    plan, was = counted
    return Done(
        f"{told}\n{turn.t('plan-title', done=plan.done, budget=plan.budget)}",
        {"entry_id": entry.id, "day": str(plan.day), "was": list(was.items())},
    )


@routes.undoes(log_study)
def remove_study(turn: Turn, entry_id: int, day: str = "", was: Sequence[tuple[int, int]] = ()) -> None:
    if journal.remove(turn.tx, turn.learner.id, entry_id) and day:
        plan = planning.of_day(turn.tx, turn.learner.id, date.fromisoformat(day))
        planning.restore_blocks(turn.tx, plan, dict(was))


@routes.undoes(log_mood)
@routes.undoes(save_note)
def remove_entry(turn: Turn, entry_id: int) -> None:
    journal.remove(turn.tx, turn.learner.id, entry_id)


@routes.tool(specialists=(Role.SUPPORT,))
def moods_and_notes(turn: Turn) -> Any:
    """The learner's latest moods, from 1 to 5, and the notes that they saved."""
    moods = journal.latest(turn.tx, turn.learner.id, moods=True, most=7)
    notes = journal.latest(turn.tx, turn.learner.id, moods=False, most=7)
    return {"moods": [(e.day, e.mood, e.text) for e in moods], "notes": [(e.day, e.text) for e in notes]}
