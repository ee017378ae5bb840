"""The evening push."""

import math
from datetime import date

from bot.features.study import moments
from bot.routing.payloads import Payload, command
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Turn
from core.chat import paragraphs
from core.lesson import selection
from scheduler import pushes

routes = Routes()


class Snooze(Payload, name="evening.later"):
    day: date


class SkipToday(Payload, name="evening.skip"):
    day: date


@routes.job("evening", backs_off=True)
def evening_push(turn: Turn) -> None:
    if not pushes.quiz_is_wanted(turn.tx, turn.learner):
        return
    count = len(selection.full_quiz(turn.tx, turn.learner, turn.today))
    extras = [extra for offer in CATALOGUE.at(moments.EVENING) if (extra := offer(turn))]
    turn.say(
        paragraphs(
            turn.t("evening-quiz", count=count, minutes=math.ceil(count / 2)), *(text for text, _ in extras)
        ),
        [
            turn.button("start", command("quiz")),
            turn.button("in-an-hour", Snooze(turn.today)),
            turn.button("skip-today", SkipToday(turn.today)),
        ],
        [extra for _, extra in extras],
    )


@routes.button(Snooze)
def snooze(turn: Turn, tap: Snooze) -> None:
    pushes.snooze_evening(turn.tx, turn.learner, tap.day)
    turn.show(turn.t("snoozed"), [turn.button("start", command("quiz"))])


@routes.button(SkipToday)
def skip_today(turn: Turn, tap: SkipToday) -> None:
    pushes.skip_evening(turn.tx, turn.learner, tap.day)
    turn.show(turn.t("skipped-today"))
