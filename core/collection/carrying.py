"""Carrying another program's record of a card over into the review log."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.days import ONE_DAY
from core.db.engine import Tx
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.review import log, rules
from core.review.model import Progress, Review
from core.review.store import card_log, progress, reviews

_VERDICTS = {1: Verdict.WRONG, 2: Verdict.CORRECT, 3: Verdict.CORRECT, 4: Verdict.CORRECT}


class PastAnswer(NamedTuple):
    at: float
    rating: int
    seconds: float


@dataclass(frozen=True)
class Past:
    answers: tuple[PastAnswer, ...] = ()
    due_at: float | None = None
    suspended: bool = False


def carry_over(tx: Tx, learner: Learner, card_id: int, past: Past, *, is_new: bool) -> None:
    """Answers that are in the log already are left out, so that importing again adds only the new ones."""
    logged = [] if is_new else card_log(tx, learner.id, card_id)
    known = {int(review.at) + slack for review in logged for slack in (0, 1)}
    fresh = [
        Review(
            log.new_review_id(),
            learner.id,
            card_id,
            a.at,
            learner.day(a.at),
            learner.zone or "UTC",
            rules.DEFAULT_FSRS,
            "imported",
            "",
            _VERDICTS[a.rating],
            latency=a.seconds or None,
            rating=a.rating,
        )
        for a in past.answers
        if int(a.at) not in known
    ]
    if not (fresh or is_new):
        return
    before = progress.get(tx, learner.id, card_id) or Progress(learner.id, card_id, suspended=past.suspended)
    state = rules.replay(before, logged + fresh)
    if past.due_at and (due := learner.day(past.due_at)):
        deciding = next((n for n, review in enumerate(fresh) if review.day == state.graded_day), None)
        if deciding is not None and state.due_day:
            # The day that the other program chose stands, through any later replay too.
            fresh[deciding] = replace(fresh[deciding], shift=(due - state.due_day).days, due_day=due)
            state = replace(state, due_day=due)
        elif not state.attempts:
            state = replace(state, introduced_day=min(due, learner.day(tx.now)) - ONE_DAY, due_day=due)
    reviews.add_many(tx, fresh)
    progress.put(tx, state)
