"""How an answer moves mastery and the next due day. Pure, so that the log can be replayed."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache, partial
from itertools import islice

import fsrs
from fsrs.scheduler import DEFAULT_PARAMETERS

from core.days import ONE_DAY
from core.language.verdicts import Verdict
from core.learners.model import Intervals, Learner
from core.review.model import Progress, Review, rounded

EASY = 3.0
QUICK = 5.0
STEADY = 8.0
LADDER = (1, 2, 4, 7, 14)
SLIP_DAYS = 3
RECENT_ERRORS = 5
DEFAULT_FSRS = "fsrs-6-default"
BY_LADDER = "ladder"
_USUAL_RETENTION = 90
_CHOICES = (
    "utility",
    "suspended",
    "removed",
    "edits",
    "own_sentence",
    "draft_sentence",
    "used_day",
    "introduced_day",
)


@dataclass(frozen=True)
class MemoryModel:
    weights: tuple[float, ...]
    timed: bool  # Whether thinking time bears on the rating.
    # Fitted weights have learnt what this learner's same-day repeats are worth, so those count too.
    is_fitted: bool
    scheduler: fsrs.Scheduler
    digest: str


def fitted_name(weights: Iterable[float], timed: bool) -> str:
    return f"fsrs-6-{'timed' if timed else 'untimed'}:{','.join(f'{weight:g}' for weight in weights)}"


def scheduler_of(learner: Learner) -> str:
    """A review carries this name, which holds every parameter, so that the log alone can be replayed."""
    chosen = learner.preferences
    if chosen.intervals == Intervals.LADDER:
        return BY_LADDER
    parameters = learner.fitted or DEFAULT_FSRS
    return parameters if chosen.retention == _USUAL_RETENTION else f"{parameters}@{chosen.retention}"


@lru_cache(1024)
def memory_model(name: str) -> MemoryModel:
    name, _, retention = name.partition("@")
    kind, _, listed = name.partition(":")
    weights = tuple(map(float, listed.split(",")) if listed else DEFAULT_PARAMETERS)
    # Fuzz would make a replay differ, and steps of minutes make no sense in a loop of days.
    scheduler = fsrs.Scheduler(
        weights, int(retention or _USUAL_RETENTION) / 100, (), (), 3650, enable_fuzzing=False
    )
    digest = f"{zlib.crc32(name.encode()):x}" if listed else ""
    return MemoryModel(weights, not kind.endswith("untimed"), bool(listed), scheduler, digest)


def mastery_change(verdict: Verdict, thinking: float | None) -> float:
    if verdict != Verdict.CORRECT:
        return -1.0 if verdict == Verdict.WRONG else 0.0
    if thinking is None:
        return 0.5
    if thinking <= QUICK:
        return 1.0
    return 0.5 if thinking <= STEADY else 0.0


def rating(review: Review, *, first_ever: bool, timed: bool = True) -> fsrs.Rating:
    if review.verdict == Verdict.WRONG:
        return fsrs.Rating.Again
    if review.rating not in (0, fsrs.Rating.Good):
        return fsrs.Rating(review.rating)
    thinking = review.thinking if timed else None
    if review.verdict == Verdict.PARTIAL or review.hinted or (thinking or 0) > STEADY:
        return fsrs.Rating.Hard
    # A first answer comes hours after the card was read, so being quick proves little.
    effortless = thinking is not None and thinking <= EASY and not first_ever
    return fsrs.Rating.Easy if effortless else fsrs.Rating.Good


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _recalled(progress: Progress, review: Review, model: MemoryModel) -> fsrs.Card:
    last = progress.graded_day
    state = fsrs.Card(
        card_id=progress.card_id,
        state=fsrs.State.Review if last else fsrs.State.Learning,
        stability=progress.stability,
        difficulty=progress.difficulty,
        last_review=_midnight(last) if last else None,
    )
    # FSRS counts whole 24-hour spans, so it is given study days and not the time of the answer.
    rated = rating(review, first_ever=last is None, timed=model.timed)
    return model.scheduler.review_card(state, rated, _midnight(review.day))[0]


def is_held_near(review: Review) -> bool:
    return review.verdict == Verdict.PARTIAL and review.slip_days > 0


def _reschedule(progress: Progress, review: Review, model: MemoryModel) -> Progress:
    state = _recalled(progress, review, model)
    mastery = min(5.0, max(1.0, progress.mastery + mastery_change(review.verdict, review.thinking)))
    if review.verdict == Verdict.WRONG:
        due = review.day + ONE_DAY
    elif review.scheduler == BY_LADDER:
        due = review.day + timedelta(LADDER[rounded(mastery) - 1])
    else:
        due = state.due.date()
    if is_held_near(review):
        due = min(due, review.day + timedelta(review.slip_days))
    return replace(
        progress,
        mastery=mastery,
        stability=state.stability,
        difficulty=state.difficulty,
        graded_day=review.day,
        due_day=due + timedelta(review.shift),
        weights=model.digest,
        failed=review.verdict != Verdict.CORRECT,
        misses_in_a_row=0 if review.verdict == Verdict.CORRECT else progress.misses_in_a_row + 1,
    )


def _under(progress: Progress, review: Review, earlier: Iterable[Review]) -> Progress:
    """The card's memory, worked out afresh with this review's parameters."""
    again = replay(progress, (replace(old, scheduler=review.scheduler) for old in earlier))
    return replace(progress, stability=again.stability, difficulty=again.difficulty, weights=again.weights)


def apply(
    progress: Progress, review: Review, earlier: Callable[[], Iterable[Review]] | None = None
) -> Progress:
    if review.verdict == Verdict.UNSURE:
        return progress
    model = memory_model(review.scheduler)
    if earlier and progress.graded_day and progress.weights != model.digest:
        progress = _under(progress, review, earlier())
    if progress.graded_day is None or review.day > progress.graded_day:
        progress = _reschedule(progress, review, model)
    elif model.is_fitted and review.day == progress.graded_day:
        state = _recalled(progress, review, model)
        progress = replace(progress, stability=state.stability, difficulty=state.difficulty)
    timed = progress.timed_attempts
    latency = progress.mean_latency
    if review.latency is not None:
        latency = (latency * timed + review.latency) / (timed + 1)
        timed += 1
    vouched = (review.vouched,) if review.vouched else ()
    is_meaning = review.prompt in ("meaning", "problem", "mend")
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
    progress = Progress(
        progress.learner_id,
        progress.card_id,
        due_day=introduced + ONE_DAY if introduced else None,
        **{name: getattr(progress, name) for name in _CHOICES},
    )
    counted = standing(log)
    for place, review in enumerate(counted):
        progress = apply(progress, review, partial(islice, counted, place))
    return progress
