"""Nightly work on a learner's intervals."""

from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming
from core.learners.model import Learner
from core.plan.goal import goal_set_by
from core.review import fitting, rules, spreading
from core.review.store import count_reviews, whole_log
from core.threads import in_thread

routes = Routes()


class FitIntervals(Payload, name="fit"):
    review_count: int


@routes.job(spreading.PULL_MORE)
def pull_before_the_exam(turn: Turn) -> None:
    goal = goal_set_by(turn.tx, turn.learner.id)
    if goal and goal.exam_day:
        spreading.pull_before(turn.tx, turn.learner, goal.exam_day)


@routes.job("night")
def tend(turn: Turn) -> None:
    pull_before_the_exam(turn)
    count = count_reviews(turn.tx, turn.learner.id)
    if fitting.is_worth_trying(turn.learner, count):
        turn.if_possible(lambda turn: turn.later(FitIntervals(count)))


@routes.task(FitIntervals)
async def fit(services: Services, learner: Learner, event: Incoming, asked: FitIntervals) -> Handler:
    answered = await services.db.read(whole_log, learner.id)
    better = await in_thread(
        fitting.better_fit, rules.standing(answered), learner.fitted or rules.DEFAULT_FSRS
    )
    return lambda turn: turn.change(fitted=better or turn.learner.fitted, fitted_on=asked.review_count)
