"""Fitting FSRS to one learner's answers."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from fsrs.scheduler import LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS

from core.language.verdicts import Verdict
from core.learners.model import Intervals, Learner
from core.review import rules
from core.review.model import Review

ENOUGH = 400  # Answers given a day or more after the one before.
REFIT_AT = 1.25  # Times as many reviews as at the last try.
_HELD_OUT = 0.2
_EPOCHS = (5, 20)

History = tuple[tuple[int, int], ...]  # Each answer's rating, and the days since the one before.


def histories(log: Sequence[Review], model: rules.MemoryModel) -> list[History]:
    """One for each answer that came a day or more after the last, ending with that answer, oldest first."""
    so_far: dict[int, History] = {}
    last_day: dict[int, date] = {}
    found = []
    for review in (review for review in log if review.verdict != Verdict.UNSURE):
        earlier = so_far.get(review.card_id, ())
        gap = max(0, (review.day - last_day.get(review.card_id, review.day)).days)
        if gap or not earlier or model.is_fitted:
            rated = rules.rating(review, first_ever=not earlier, timed=model.timed)
            so_far[review.card_id] = (*earlier, (int(rated), gap))
            last_day[review.card_id] = review.day
            if gap:
                found.append(so_far[review.card_id])
    return found


def _items(listed: Iterable[History]) -> list[Any]:
    from fsrs_rs_python import FSRSItem, FSRSReview

    return [FSRSItem([FSRSReview(*answer) for answer in history]) for history in listed]


def log_loss(weights: Sequence[float], listed: Sequence[History]) -> float:
    from fsrs_rs_python import FSRS

    states = FSRS(list(weights)).memory_state_batch(_items(h[:-1] for h in listed))
    decay = -weights[20]
    total = 0.0
    for state, (*_, (rated, gap)) in zip(states, listed, strict=True):
        recall = (1 + (0.9 ** (1 / decay) - 1) * gap / state.stability) ** decay
        total -= math.log(max(1e-6, recall if rated > 1 else 1 - recall))
    return total / len(listed)


def trained(listed: Sequence[History], epochs: int) -> list[float]:
    from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, TrainingConfig

    weights = FSRS(DEFAULT_PARAMETERS).compute_parameters(
        _items(listed), training_config=TrainingConfig(num_epochs=epochs)
    )
    # The two libraries keep to the same bounds, but for rounding.
    return [
        min(max(round(w, 4), low), high)
        for w, low, high in zip(weights, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS, strict=True)
    ]


def better_fit(log: Sequence[Review], present: str) -> str | None:
    """Parameters that predict the latest answers better than the present ones, having seen only the earlier.

    Thinking time is tried as a signal, and kept only if it helps.
    """
    now = rules.memory_model(present)
    listed = histories(log, now)
    if len(listed) < ENOUGH:
        return None
    cut = round(len(listed) * (1 - _HELD_OUT))
    by_signal = {timed: histories(log, replace(now, timed=timed, is_fitted=True)) for timed in (False, True)}
    loss, timed, epochs = min(
        (log_loss(trained(each[:cut], epochs), each[cut:]), timed, epochs)
        for timed, each in by_signal.items()
        for epochs in _EPOCHS
    )
    if loss >= log_loss(now.weights, listed[cut:]):
        return None
    return rules.fitted_name(trained(by_signal[timed], epochs), timed)


def is_worth_trying(learner: Learner, review_count: int) -> bool:
    uses_fsrs = learner.preferences.intervals == Intervals.FSRS
    return uses_fsrs and review_count >= max(ENOUGH, REFIT_AT * learner.fitted_on)
