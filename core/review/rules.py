"""How an answer moves mastery and the next due day. Pure, so that the log can be replayed."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import fsrs

from core.days import ONE_DAY
from core.grading.model import Verdict
from core.learners.model import Intervals
from core.review.model import Progress, Review, rounded

EASY, QUICK, STEADY = 3.0, 5.0, 8.0
LADDER = (1, 2, 4, 7, 14)
RECENT_ERRORS = 5
SCHEDULERS = {Intervals.FSRS: "fsrs-6-default", Intervals.LADDER: "ladder"}

# Fuzz would make a replay differ, and steps of minutes make no sense in a loop of days.
_fsrs = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False, maximum_interval=3650)


def mastery_change(verdict: Verdict, thinking: float | None) -> float:
    if verdict != Verdict.CORRECT:
        return -1.0 if verdict == Verdict.WRONG else 0.0
    if thinking is None:
        return 0.5
    return 1.0 if thinking <= QUICK else 0.5 if thinking <= STEADY else 0.0


def rating(review: Review, *, first_ever: bool) -> fsrs.Rating:
    if review.verdict == Verdict.WRONG:
        return fsrs.Rating.Again
    if review.verdict == Verdict.PARTIAL or review.hinted or (review.thinking or 0) > STEADY:
        return fsrs.Rating.Hard
    # A first answer comes hours after the card was read, so being quick proves little.
    effortless = review.thinking is not None and review.thinking <= EASY and not first_ever
    return fsrs.Rating.Easy if effortless else fsrs.Rating.Good


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _reschedule(progress: Progress, review: Review) -> Progress:
    last = progress.graded_day
    state = fsrs.Card(
        card_id=progress.card_id,
        state=fsrs.State.Review if last else fsrs.State.Learning,
        stability=progress.stability,
        difficulty=progress.difficulty,
        last_review=_midnight(last) if last else None,
    )
    # FSRS counts whole 24-hour spans, so it is given study days and not the time of the answer.
    state, _ = _fsrs.review_card(state, rating(review, first_ever=last is None), _midnight(review.day))
    mastery = min(5.0, max(1.0, progress.mastery + mastery_change(review.verdict, review.thinking)))
    if review.verdict == Verdict.WRONG:
        due = review.day + ONE_DAY
    elif review.scheduler == SCHEDULERS[Intervals.LADDER]:
        due = review.day + timedelta(LADDER[rounded(mastery) - 1])
    else:
        due = state.due.date()
    return replace(
        progress,
        mastery=mastery,
        stability=state.stability,
        difficulty=state.difficulty,
        graded_day=review.day,
        due_day=due,
        failed=review.verdict != Verdict.CORRECT,
        misses_in_a_row=0 if review.verdict == Verdict.CORRECT else progress.misses_in_a_row + 1,
    )


def apply(progress: Progress, review: Review) -> Progress:
    if review.verdict == Verdict.UNSURE:
        return progress
    if progress.graded_day is None or review.day > progress.graded_day:
        progress = _reschedule(progress, review)
    timed, latency = progress.timed_attempts, progress.mean_latency
    if review.latency is not None:
        timed, latency = timed + 1, (latency * timed + review.latency) / (timed + 1)
    vouched, is_meaning = (review.vouched,) if review.vouched else (), review.prompt in ("meaning", "problem")
    return replace(
        progress,
        introduced_day=progress.introduced_day or review.day,
        last_seen=review.at,
        attempts=progress.attempts + 1,
        correct=progress.correct + (review.verdict == Verdict.CORRECT),
        timed_attempts=timed,
        mean_latency=latency,
        recent_errors=(*progress.recent_errors, *review.errors)[-RECENT_ERRORS:],
        vouched_texts=progress.vouched_texts + (() if is_meaning else vouched),
        vouched_meanings=progress.vouched_meanings + (vouched if is_meaning else ()),
    )


def standing(log: Iterable[Review]) -> list[Review]:
    """The reviews that count, oldest first."""
    log = list(log)
    replaced = {review.replaces for review in log}
    return sorted((r for r in log if r.id not in replaced and not r.undone), key=lambda r: (r.at, r.id))


def replay(progress: Progress, log: Iterable[Review]) -> Progress:
    introduced = progress.introduced_day
    choices = ("utility", "suspended", "removed", "edits", "own_sentence", "used_day", "introduced_day")
    progress = Progress(
        progress.learner_id,
        progress.card_id,
        due_day=introduced + ONE_DAY if introduced else None,
        **{name: getattr(progress, name) for name in choices},
    )
    for review in standing(log):
        progress = apply(progress, review)
    return progress
