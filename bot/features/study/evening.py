"""The evening push."""

import math
from datetime import date

from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.lesson import selection
from scheduler import pushes

routes = Routes()


class Snooze(Payload, name="evening.later"):
    day: date


class SkipToday(Payload, name="evening.skip"):
    day: date


@routes.job("evening", backs_off=True)
def evening_push(turn: Turn) -> None:
    if not pushes.evening_is_wanted(turn.tx, turn.learner):
        return
    count = len(selection.full_quiz(turn.tx, turn.learner, turn.today))
    turn.say(
        turn.t("evening-quiz", count=count, minutes=math.ceil(count / 2)),
        [
            turn.button("start", command("quiz")),
            turn.button("in-an-hour", Snooze(turn.today)),
            turn.button("skip-today", SkipToday(turn.today)),
        ],
    )


@routes.button(Snooze)
def snooze(turn: Turn, tap: Snooze) -> None:
    pushes.snooze_evening(turn.tx, turn.learner, tap.day)
    turn.show(turn.t("snoozed"), [turn.button("start", command("quiz"))])


@routes.button(SkipToday)
def skip_today(turn: Turn, tap: SkipToday) -> None:
    pushes.skip_evening(turn.tx, turn.learner, tap.day)
    turn.show(turn.t("skipped-today"))
