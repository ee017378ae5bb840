"""The tutor's tools for the learner's day."""

from dataclasses import asdict
from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from bot.features.study import quiz
from bot.names import when
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.toolbox.cards import CardName, holds_outside_text, shareable
from core.agent.tools import Done, Result, Role
from core.collection import editing
from core.errors import Refusal
from core.lesson import morning
from core.plan.stats import stats_of
from core.quiz import flow
from core.review.store import count_due_by, personalise, weakest_due

routes = Routes()

_MOST_CARDS = 8


@routes.tool()
def study_state(turn: Turn) -> Result:
    """The learner's progress: cards met, mastery, streak, this week's answers and today's cards."""
    figures = asdict(stats_of(turn.tx, turn.learner, 0))
    todays = morning.todays_cards(turn.tx, turn.learner)[:_MOST_CARDS]
    return Result(figures | {"top": None, "todays_cards": shareable(todays)}, holds_outside_text(todays))


@routes.tool(specialists=(Role.PATH, Role.ASSESSMENT))
def due_reviews(turn: Turn) -> Result:
    """The cards that are due for review today, and how many are due tomorrow."""
    due = weakest_due(turn.tx, turn.learner.id, turn.today, _MOST_CARDS)
    found = {
        "due_today": count_due_by(turn.tx, turn.learner.id, turn.today),
        "due_by_tomorrow": count_due_by(turn.tx, turn.learner.id, turn.today + timedelta(1)),
        "first": shareable(due),
    }
    return Result(found, holds_outside_text(due))


@routes.tool(writes=True, specialists=(Role.PATH, Role.ASSESSMENT))
def schedule_review(turn: Turn, card: CardName, in_days: Annotated[int, Field(ge=0, le=365)]) -> Done:
    """Set when a card is next reviewed: 0 is today, 1 tomorrow."""
    studied = editing.only_match(turn.tx, turn.learner.id, card)
    before = studied.progress
    day = turn.today + timedelta(in_days)
    editing.reschedule(turn.tx, turn.learner, studied, day)
    receipt = turn.t("review-scheduled", text=studied.card.text, when=when(turn.t, day, turn.today))
    old = before.due_day and str(before.due_day)
    return Done(receipt, {"card_id": studied.id, "old": old, "attempts": before.attempts})


@routes.undoes(schedule_review)
def restore_schedule(turn: Turn, card_id: int, old: str | None, attempts: int) -> None:
    studied = turn.card(card_id)
    if studied.progress.attempts != attempts:
        raise Refusal("changed-since")
    if old:
        personalise(turn.tx, studied, due_day=date.fromisoformat(old))
    else:
        personalise(turn.tx, studied, due_day=None, introduced_day=None)


@routes.tool(writes=True, specialists=(Role.ASSESSMENT,), afterwards=quiz.start_quiz)
def start_quiz(turn: Turn) -> Done:
    """Start today's quiz. Its first question follows your reply."""
    return Done(turn.t("quiz-starting"), {"started": True})


@routes.undoes(start_quiz)
def put_quiz_away(turn: Turn, started: bool) -> None:
    if current := quiz.open_quiz(turn):
        flow.abandon(turn.tx, current)
