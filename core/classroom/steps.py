"""Choosing among review, new material, an explanation, a test and rest. Pure."""

import json
from collections.abc import Iterable, Mapping, Sequence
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


class Lead(NamedTuple):
    """A figure of simulated learners under the policy, less that of the same learners under the rules."""

    mean: float
    margin: float  # Half of the 95% interval.


def is_no_worse(leads: Mapping[str, Lead]) -> bool:
    """The whole of each interval must be on the right side, so that luck passes no policy."""
    skill, minutes, satisfaction = leads["skill"], leads["minutes"], leads["satisfaction"]
    return (
        skill.mean - skill.margin >= 0
        and minutes.mean + minutes.margin <= 0
        and satisfaction.mean - satisfaction.margin >= 0
    )


@cache
def _recorded(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_text(encoding="utf-8")))


def policy_is_offered() -> bool:
    """Only if training measured it as no worse than the rules for every kind of learner."""
    kinds = _recorded(POLICY_FILE).get("measured", {}).values()
    return bool(kinds) and all(
        is_no_worse({figure: Lead(**lead) for figure, lead in kind["leads"].items()}) for kind in kinds
    )


class Network:
    def __init__(self, layers: Iterable[Sequence[Any]]) -> None:
        import numpy as np

        self._layers = [(np.array(weights), np.array(bias)) for weights, bias in layers]

    def preferences(self, now: Sequence[float]) -> list[float]:
        import numpy as np

        signal = np.array(now)
        for number, (weights, bias) in enumerate(self._layers):
            signal = weights @ (np.tanh(signal) if number else signal) + bias
        odds = np.exp(signal - signal.max())
        return list(map(float, odds / odds.sum()))

    def wish(self, now: Situation) -> Move:
        return max(zip(self.preferences(now), Move, strict=True))[1]


@cache
def _policy() -> Network:
    return Network(_recorded(POLICY_FILE)["layers"])


def preferences_of_policy(now: Sequence[float]) -> list[float]:
    return _policy().preferences(now)


def wish_of_policy(now: Situation) -> Move:
    return _policy().wish(now)


def weightiest(now: Situation, move: Move) -> str:
    """The figure that the policy's choice rests on most: the one whose opposite would weaken it most."""
    place = list(Move).index(move)
    return min(
        now._fields,
        key=lambda name: preferences_of_policy(now._replace(**{name: 1 - getattr(now, name)}))[place],
    )
