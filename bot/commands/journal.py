"""/mood and /note."""

from bot.commands import comfort
from bot.registry import button, command, form
from bot.turn import Turn
from core.agent.moods import mood_in
from core.chat import bold, lines, paragraphs, shorten
from core.errors import Refusal
from core.plan import journal

PAGE = 8


def _level_and_text(said: str) -> tuple[int | None, str]:
    first, _, rest = said.partition(" ")
    return (int(first), rest) if first in list("12345") else (mood_in(said), said)


def _keep_low_mood(turn: Turn, said: str) -> None:
    level, text = _level_and_text(said)
    journal.log_mood(turn.tx, turn.learner, min(level or 1, 2), text)


def _keep_note(turn: Turn, text: str) -> None:
    journal.save_note(turn.tx, turn.learner, text)


@command("mood", option="mood", keeps=_keep_low_mood)
def mood(turn: Turn) -> None:
    level, text = _level_and_text(turn.argument)
    if comfort.takes_over(turn, text):
        turn.if_possible(lambda turn: _keep_low_mood(turn, turn.argument))
    elif level:
        journal.log_mood(turn.tx, turn.learner, level, text)
        turn.show(turn.t("mood-logged", mood=turn.t(f"mood-{level}")))
    else:
        if text:
            journal.save_note(turn.tx, turn.learner, text)
        choices = [turn.button(f"mood-{level}", "mood", level) for level in range(1, 6)]
        turn.say(turn.t("ask-mood-level" if text else "ask-mood"), choices[:3], choices[3:])


@command("note", option="note", keeps=_keep_note)
def note(turn: Turn) -> None:
    save(turn, turn.argument) if turn.argument else _show(turn)


@form("note.text", lambda turn: turn.t("ask-note"), keeps=_keep_note)
def save(turn: Turn, text: str) -> None:
    entry = journal.save_note(turn.tx, turn.learner, text)
    if not comfort.takes_over(turn, text):
        turn.say(
            turn.t("note-saved", text=shorten(entry.text, 200)),
            [turn.button("delete", "note.delete", entry.id)],
        )


@button("note.page")
def turn_page(turn: Turn) -> None:
    _show(turn, turn.number())


def _show(turn: Turn, offset: int = 0) -> None:
    t, notes = turn.t, journal.latest(turn.tx, turn.learner.id, moods=False, most=offset + PAGE + 1)[offset:]
    turn.show(
        paragraphs(
            bold(t("notes-title")),
            lines(*(f"{t.day(e.day)} · {shorten(e.text, 200)}" for e in notes[:PAGE])) or t("no-notes"),
        ),
        [
            turn.button("add-note", "note.text"),
            turn.button("next-page", "note.page", offset + PAGE) if len(notes) > PAGE else None,
        ],
    )


@button("note.delete")
def delete(turn: Turn) -> None:
    if not journal.remove(turn.tx, turn.learner.id, turn.number()):
        raise Refusal("stale-button")
    turn.show(turn.t("note-deleted"))
