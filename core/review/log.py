"""Appending to the review log, and keeping progress in step with it."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

from core.db.engine import Tx
from core.errors import Refusal
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.review import rules
from core.review.model import Progress, Review
from core.review.spreading import shift_for
from core.review.store import card_log, progress, reviews

# Told of each answer and each correction, in the same transaction. The layers above add themselves.
watchers: list[Callable[[Tx, Review], None]] = []


def _announced(tx: Tx, review: Review) -> Review:
    for watch in watchers:
        watch(tx, review)
    return review


def new_review_id() -> str:
    """Unique across installations, and in order of creation."""
    return f"{time.time_ns():016x}{secrets.token_hex(6)}"


def record(tx: Tx, state: Progress, review: Review, *, was_asked: bool = True) -> tuple[Review, Progress]:
    """Words that answered no prompt are the learner's own business, so no watcher is told of them."""
    before = state
    state = rules.apply(state, review, partial(card_log, tx, review.learner_id, review.card_id))
    may_move = review.scheduler != rules.BY_LADDER and not rules.is_held_near(review)
    if state.due_day and state.graded_day != before.graded_day and may_move:
        review = replace(review, shift=shift_for(tx, review.learner_id, review.day, state.due_day))
        state = replace(state, due_day=state.due_day + timedelta(review.shift))
    progress.put(tx, state)
    review = reviews.add(tx, replace(review, due_day=state.due_day))
    return _announced(tx, review) if was_asked else review, state


def latest(tx: Tx, learner_id: int, review_id: str) -> Review:
    """The review as it now stands, after any corrections."""
    review = reviews.get(tx, review_id)
    while review and (newer := reviews.first(tx, reviews.c.replaces == review.id)):
        review = newer
    if review is None or review.learner_id != learner_id or review.undone:
        raise Refusal("stale-button")
    return review


def _supersede(tx: Tx, old: Review, new: Review) -> tuple[Review, Progress]:
    new = replace(new, id=new_review_id(), replaces=old.id, shift=0, slip_days=rules.SLIP_DAYS)
    before = progress.require(tx, old.learner_id, old.card_id)
    state = progress.put(tx, rules.replay(before, [*card_log(tx, old.learner_id, old.card_id), new]))
    return _announced(tx, reviews.add(tx, replace(new, due_day=state.due_day))), state


def mark(tx: Tx, review: Review, verdict: Verdict) -> tuple[Review, Progress]:
    """The learner's own verdict. An answer that they call right is accepted from then on."""
    if verdict == Verdict.CORRECT:
        return _supersede(tx, review, replace(review, verdict=verdict, errors=(), vouched=review.answer))
    return _supersede(tx, review, replace(review, verdict=verdict, vouched=""))


def _graded(review: Review, result: Grade) -> Review:
    review = replace(review, verdict=result.verdict, errors=result.errors)
    return replace(review, corrected=result.corrected, findings=result.findings)


def regrade(tx: Tx, review: Review, result: Grade) -> tuple[Review, Progress]:
    return _supersede(tx, review, _graded(review, result))


def reword(tx: Tx, review: Review, answer: str, result: Grade) -> tuple[Review, Progress]:
    """An answer that was edited afterwards says nothing of how fast it came."""
    reworded = replace(_graded(review, result), answer=answer, vouched="")
    return _supersede(tx, review, replace(reworded, latency=None, thinking=None))


def undo(tx: Tx, review: Review) -> None:
    _supersede(tx, review, replace(review, undone=True))


def new_review(learner: Learner, card_id: int, at: float, ask: str, sentence: str, result: Grade) -> Review:
    scheduler = rules.scheduler_of(learner)
    return Review(
        new_review_id(), learner.id, card_id, at, learner.day(at), learner.zone or "UTC", scheduler,
        ask, sentence, result.verdict, result.errors,
        corrected=result.corrected, findings=result.findings, slip_days=rules.SLIP_DAYS,
    )  # fmt: skip
