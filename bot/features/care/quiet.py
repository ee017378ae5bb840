"""/dnd."""

import math
import re
from typing import Annotated

from pydantic import Field

from bot.names import clock
from bot.routing.payloads import Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import Done, Role
from core.chat import bold, lines
from core.days import local, parse_time
from core.language.durations import lengths_in
from core.learners import preferences

routes = Routes()

_MOST_HOURS = 168
_BETWEEN_TIMES = re.compile(r"\s*(?:[-–~～到至]|\bto\b)\s*")

QUIET_HOURS = Signal("dnd.hours")


def _change(turn: Turn, wanted: str) -> None:
    ends = _BETWEEN_TIMES.split(wanted)
    if wanted in ("on", "开", "never"):
        turn.learner = preferences.choose(turn.tx, turn.learner, nudges=False)
    elif wanted in ("off", "关"):
        turn.learner = preferences.choose(turn.tx, turn.learner, nudges=True, fewer=())
        turn.change(quiet_until=0.0)
    elif len(ends) == 2:
        turn.learner = preferences.choose(turn.tx, turn.learner, quiet_hours=tuple(map(parse_time, ends)))
    elif wanted:
        lengths = [str(math.ceil(minutes / 60)) for minutes in lengths_in(wanted)]
        hours = preferences.whole_number(" ".join(lengths) or wanted, 1, _MOST_HOURS)
        turn.learner = preferences.quieten(turn.tx, turn.learner, hours)


def _show(turn: Turn) -> None:
    t = turn.t
    learner = turn.learner
    chosen = learner.preferences
    start, end = (clock(t, at) for at in chosen.quiet_hours)
    until = local(learner.quiet_until, learner.zone) if learner.quiet_until > turn.tx.now else None
    is_quieter_than_usual = until or chosen.fewer or not chosen.nudges
    turn.show(
        lines(
            bold(t("dnd-title")),
            t("dnd-until", day=t.day(until.date()), time=f"{until:%H:%M}") if until else "",
            t("dnd-hours", start=start, end=end) if chosen.nudges else t("dnd-always"),
        ),
        [
            turn.button("dnd-2", command("dnd", 2)),
            turn.button("dnd-24", command("dnd", 24)),
            turn.button("quiet-hours", QUIET_HOURS),
        ],
        [
            turn.button("dnd-on", command("dnd", "on")) if chosen.nudges else None,
            turn.button("dnd-off", command("dnd", "off")) if is_quieter_than_usual else None,
        ],
    )


@routes.command("dnd", option="quiet")
def dnd(turn: Turn) -> None:
    set_hours(turn, turn.argument)


@routes.form(QUIET_HOURS, "ask-quiet-hours")
def set_hours(turn: Turn, text: str) -> None:
    _change(turn, text.lower())
    _show(turn)


@routes.tool(writes=True, specialists=(Role.SUPPORT,))
def do_not_disturb(turn: Turn, hours: Annotated[int, Field(ge=1, le=_MOST_HOURS)]) -> Done:
    """Send no reminder and no nudge for some hours."""
    old = turn.learner.quiet_until
    turn.learner = preferences.quieten(turn.tx, turn.learner, hours)
    return Done(turn.t("dnd-for", hours=hours), {"old": old})


@routes.undoes(do_not_disturb)
def restore_quiet(turn: Turn, old: float) -> None:
    turn.change(quiet_until=old)
