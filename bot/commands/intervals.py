"""Nightly work on a learner's intervals."""

from bot.registry import job, task
from bot.services import Services
from bot.turn import Handler, Turn
from core.chat import Incoming
from core.learners.model import Intervals, Learner
from core.plan.goal import goals
from core.review import fitting, rules, spreading
from core.review.store import reviews, seen_card_ids
from core.threads import in_thread

_PAGE = 300


@job("night")
def tend(turn: Turn) -> None:
    tx, learner = turn.tx, turn.learner
    if (goal := goals.get(tx, learner.id)) and goal.exam_day:
        spreading.pull_before(tx, learner, goal.exam_day)
    if learner.preferences.intervals == Intervals.FSRS:
        count = reviews.count(tx, reviews.c.learner_id == learner.id)
        if count >= max(fitting.ENOUGH, fitting.REFIT_AT * learner.fitted_on):
            turn.if_possible(lambda turn: turn.later("fit", str(count)))


@task("fit")
async def fit(services: Services, learner: Learner, event: Incoming) -> Handler:
    ids, log = await services.db.run(seen_card_ids, learner.id), []
    for start in range(0, len(ids), _PAGE):
        log += await services.db.run(
            reviews.where,
            reviews.c.learner_id == learner.id,
            reviews.c.card_id.in_(ids[start : start + _PAGE]),
        )
    better = await in_thread(fitting.better_fit, rules.standing(log), learner.fitted or rules.DEFAULT_FSRS)
    return lambda turn: turn.change(fitted=better or turn.learner.fitted, fitted_on=turn.number())
