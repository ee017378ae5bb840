"""Tools for the learner's day."""

from dataclasses import asdict, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.commands import quiz
from bot.commands.settings import time_or_off
from bot.names import clock
from bot.turn import Turn
from bot.tutor.toolbox import Done, Result, tool, undoes
from bot.tutor.tools.cards import holds_outside_text, shareable
from bot.wording import wording
from core.errors import Refusal
from core.learners import preferences
from core.lesson import morning
from core.plan.stats import stats_of
from core.quiz.store import Phase, quizzes


@tool()
def study_state(turn: Turn) -> Result:
    """The learner's progress: cards met, mastery, streak, this week's answers and today's cards."""
    figures = asdict(stats_of(turn.tx, turn.learner, 0))
    todays = morning.todays_cards(turn.tx, turn.learner)[:8]
    return Result(figures | {"top": None, "todays_cards": shareable(todays)}, holds_outside_text(todays))


@tool()
def settings(turn: Turn) -> Any:
    """The learner's reminder times, time zone, daily sizes and other settings."""
    learner = turn.learner
    return asdict(learner.preferences) | {"zone": learner.zone, "paused": learner.paused_on(turn.today)}


def _time_of(turn: Turn, which: str) -> str:
    return clock(wording("en"), getattr(turn.learner.preferences, which))


@tool(writes=True)
def change_time(
    turn: Turn,
    which: Annotated[
        Literal["morning", "evening"], Field(description="morning: the cards. evening: the quiz.")
    ],
    time: Annotated[str, Field(description="24-hour HH:MM, or off. A quiz at nine is 21:00.")],
) -> Done:
    """Move the daily reminder for the morning cards or for the evening quiz."""
    old, at = _time_of(turn, which), time_or_off(time)
    turn.learner = preferences.choose(turn.tx, turn.learner, **{which: at})
    receipt = turn.t("labelled", label=turn.t(f"reminder-{which}"), value=clock(turn.t, at))
    return Done(receipt, {"which": which, "old": old, "new": _time_of(turn, which)})


@undoes(change_time)
def restore_time(turn: Turn, which: str, old: str, new: str) -> None:
    if _time_of(turn, which) != new:
        raise Refusal("changed-since")
    preferences.choose(turn.tx, turn.learner, **{which: time_or_off(old)})


@tool(writes=True)
def start_quiz(turn: Turn) -> Done:
    """Start today's quiz. Its first question follows your reply."""
    return Done(turn.t("quiz-starting"), {"started": True})


@undoes(start_quiz)
def put_quiz_away(turn: Turn, started: bool) -> None:
    if current := quiz.open_quiz(turn):
        quizzes.put(turn.tx, replace(current, phase=Phase.DONE, step=current.step + 1))
