"""Choosing among review, new material, an explanation, a test and rest. Pure."""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

POLICY_FILE = Path(__file__).with_name("policy.json")
ENOUGH_MINUTES = 30
MOST_MINUTES = 60


class Move(StrEnum):
    REVIEW = "review"
    NEW = "new"
    EXPLAIN = "explain"
    TEST = "test"
    REST = "rest"


class Situation(NamedTuple):
    """Each from 0 to 1."""

    due: float  # As a share of the backlog at which new cards wait.
    mastery: float
    errors: float
    unexplained: float
    minutes: float  # As a share of the most in a day.
    unseen: float
    new_today: float
    untested: float


def allowed(now: Situation) -> set[Move]:
    """The rules' limits, which a policy cannot leave."""
    if now.minutes >= 1:
        return {Move.REST}
    limits = {
        Move.REVIEW: now.due > 0,
        Move.NEW: now.unseen > 0 and now.due < 1 and now.new_today < 1,
        Move.EXPLAIN: now.unexplained > 0,
        Move.TEST: not now.unexplained and now.untested > 0,
        Move.REST: now.minutes > 0 or not now.due,
    }
    return {move for move, is_open in limits.items() if is_open}


def by_rules(now: Situation) -> Move:
    order = [Move.REVIEW, Move.EXPLAIN, Move.NEW, Move.TEST, Move.REST]
    return (
        Move.REST
        if now.minutes * MOST_MINUTES >= ENOUGH_MINUTES
        else next(move for move in order if move in allowed(now))
    )


def within_limits(now: Situation, wish: Move) -> Move:
    return wish if wish in allowed(now) else by_rules(now)


@cache
def _layers() -> list[tuple[Any, Any]]:
    import numpy as np

    return [
        (np.array(weights), np.array(bias)) for weights, bias in json.loads(POLICY_FILE.read_text())["layers"]
    ]


def preferences_of_policy(now: Sequence[float]) -> list[float]:
    import numpy as np

    signal = np.array(now)
    for number, (weights, bias) in enumerate(_layers()):
        signal = weights @ (np.tanh(signal) if number else signal) + bias
    odds = np.exp(signal - signal.max())
    return list(map(float, odds / odds.sum()))


def wish_of_policy(now: Situation) -> Move:
    return max(zip(preferences_of_policy(now), Move, strict=True))[1]


def weightiest(now: Situation, move: Move) -> str:
    """The figure that the policy's choice rests on most: the one whose opposite would weaken it most."""
    place = list(Move).index(move)
    return min(
        now._fields,
        key=lambda name: preferences_of_policy(now._replace(**{name: 1 - getattr(now, name)}))[place],
    )


def policy_is_offered() -> bool:
    return True
