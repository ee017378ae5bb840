"""DINA one answer at a time. The cost follows the item's own concepts, however many there are in all."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

UNKNOWN = 0.4
GAP = 0.4
MASTERED = 0.7
# People learn and forget, so no belief is ever so firm that a few answers cannot turn it.
_LEAST = 0.03
_MOST = 0.97


class Noise(NamedTuple):
    slip: float = 0.15
    guess: float = 0.15


def readiness(mastery: Mapping[str, float], concepts: Iterable[str]) -> float:
    return math.prod(mastery.get(concept, UNKNOWN) for concept in concepts)


def update(mastery: dict[str, float], concepts: Sequence[str], score: float, noise: Noise) -> None:
    lift = (
        math.pow((1 - noise.slip) / noise.guess, score) * math.pow(noise.slip / (1 - noise.guess), 1 - score)
        - 1
    )
    ready = readiness(mastery, concepts)
    for concept in concepts:
        belief = (mastery.get(concept, UNKNOWN) + lift * ready) / (1 + lift * ready)
        mastery[concept] = min(_MOST, max(_LEAST, belief))


def _entropy(chance: float) -> float:
    return -sum(share * math.log(share) for share in (chance, 1 - chance) if share > 0)


def information(ready: float, noise: Noise) -> float:
    """How much an answer is expected to tell about the pupil."""
    right = ready * (1 - noise.slip) + (1 - ready) * noise.guess
    return _entropy(right) - ready * _entropy(noise.slip) - (1 - ready) * _entropy(noise.guess)


def band_of(belief: float | None) -> str:
    if belief is None:
        return "untested"
    if belief < GAP:
        return "gaps"
    return "shaky" if belief < MASTERED else "strong"
