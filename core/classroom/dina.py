"""DINA, fitted by EM: a pupil who has every concept that an item needs may slip, and any other may guess.

Scores run from 0 to 1, and NaN is no answer. Partial credit counts as that share of a right answer.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]

EXACT_UP_TO = 12  # Concepts. Past this there are too many profiles to list, and beliefs are propagated.
USUAL_SLIP = 0.15
USUAL_GUESS = 0.15
_PRIOR_ANSWERS = 1.0  # Keeps an item with few answers near the usual values.
_ROUNDS = 200
_SETTLED = 1e-4


@dataclass(frozen=True)
class Diagnosis:
    slip: Table
    guess: Table
    mastery: Table  # Pupils × concepts.
    ready: Table  # Pupils × items: the chance of having all that the item needs.
    prior: Table

    @property
    def expected(self) -> Table:
        return self.ready * (1 - self.slip) + (1 - self.ready) * self.guess


def _evidence(scores: Table, slip: Table, guess: Table) -> Table:
    """The log-odds that each answer lends to being ready for its item."""
    odds = scores * np.log((1 - slip) / guess) + (1 - scores) * np.log(slip / (1 - guess))
    return np.asarray(np.nan_to_num(odds))


def _exactly(evidence: Table, needs: Table, prior: Table) -> tuple[Table, Table, Table]:
    count = needs.shape[1]
    profiles = (np.arange(2**count)[:, None] >> np.arange(count) & 1).astype(float)
    ready = ((1 - profiles) @ needs.T == 0).astype(float)
    weights = evidence @ ready.T + np.log(prior)
    weights = np.exp(weights - weights.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights @ profiles, weights @ ready, (weights.sum(axis=0) + 1 / len(prior)) / (len(weights) + 1)


def _by_propagation(
    evidence: Table, needs: Table, prior: Table, messages: Table
) -> tuple[Table, Table, Table]:
    """Items and concepts pass log-odds along each need. `messages` is updated in place."""
    items, concepts = np.nonzero(needs)
    by_item = np.eye(needs.shape[0])[items]
    by_concept = np.eye(needs.shape[1])[concepts]
    lift = np.expm1(evidence)
    for _ in range(3):
        belief = np.log(prior / (1 - prior)) + messages @ by_concept
        held = -np.logaddexp(0, messages - belief[:, concepts])  # Leaving out what this item said.
        all_held = held @ by_item
        messages += 0.5 * (np.log1p(lift[:, items] * np.exp(all_held[:, items] - held)) - messages)
    mastery = 1 / (1 + np.exp(-np.clip(belief, -30, 30)))
    before = np.exp(all_held)
    return mastery, before * (1 + lift) / (1 + before * lift), (mastery.sum(axis=0) + 1) / (len(mastery) + 2)


def _inference(
    scores: Table, needs: Table
) -> tuple[Callable[[Table, Table, Table], tuple[Table, Table, Table]], Table]:
    if (count := needs.shape[1]) <= EXACT_UP_TO:
        return _exactly, np.full(2**count, 0.5**count)
    return partial(_by_propagation, messages=np.zeros((len(scores), np.count_nonzero(needs)))), np.full(
        count, 0.5
    )


def fit_dina(scores: Table, needs: Table, prior_answers: float = _PRIOR_ANSWERS) -> Diagnosis:
    """`scores` is pupils × items, and `needs` items × concepts."""
    infer, prior = _inference(scores, needs)
    slip = np.full(len(needs), USUAL_SLIP)
    guess = np.full(len(needs), USUAL_GUESS)
    right = np.nan_to_num(scores)
    wrong = np.nan_to_num(1 - scores)
    for _ in range(_ROUNDS):
        mastery, ready, prior = infer(_evidence(scores, slip, guess), needs, prior)
        before = np.concatenate([slip, guess])
        slip, guess = (
            np.clip(
                ((share * odd).sum(0) + prior_answers * usual)
                / ((share * (right + wrong)).sum(0) + prior_answers),
                0.001,
                0.9,
            )
            for share, odd, usual in ((ready, wrong, USUAL_SLIP), (1 - ready, right, USUAL_GUESS))
        )
        guess = np.minimum(guess, 0.99 - slip)  # Knowing never makes a right answer less likely.
        if np.abs(np.concatenate([slip, guess]) - before).max() < _SETTLED:
            break
    return Diagnosis(slip, guess, mastery, ready, prior)


def diagnose_with(fitted: Diagnosis, scores: Table, needs: Table) -> Diagnosis:
    """Other pupils, under parameters that are fitted already."""
    infer = _inference(scores, needs)[0]
    evidence = _evidence(scores, fitted.slip, fitted.guess)
    for _ in range(1 if infer is _exactly else 10):
        mastery, ready, _prior = infer(evidence, needs, fitted.prior)
    return replace(fitted, mastery=mastery, ready=ready)
