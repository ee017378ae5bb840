"""Sorting short texts into kinds, by their words and their embedding. `training/classifiers.py` fits it."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from core.language.normalise import fold

Embed = Callable[[str], Any]

LONGEST = 400  # Characters. What a message asks for is said near one of its ends.
_SHARPNESS = 2.0
_MONTH = re.compile(
    r"jan(?:uary)?|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|sept?|oct|nov|dec|(?:septem|octo|novem|decem)ber"
)
_UNIT = re.compile(r"[a-z]+|[\u3400-\u9fff]|\d+|[?!:\"“]")


def gist(text: str) -> str:
    return fold(text if len(text) <= LONGEST else f"{text[: LONGEST * 3 // 4]} {text[-LONGEST // 4 :]}")


def _sort_of(unit: str) -> str:
    """Which number or month it is says nothing of what is asked."""
    if unit.isdecimal():
        return "2000" if len(unit) == 4 and unit.startswith("20") else "0"
    return "月" if _MONTH.fullmatch(unit) else unit


def features_of(text: str) -> set[str]:
    """Runs of up to two words or Chinese characters, and pieces of English words, which outlast a typo."""
    found = [_sort_of(unit) for unit in _UNIT.findall(gist(text).replace("'", ""))]
    units = ["^", *found, "$"]
    runs = {" ".join(units[start : start + n]) for n in (1, 2) for start in range(len(units) - n + 1)}
    words = (f"<{unit}>" for unit in found if len(unit) > 3)
    return runs | {f"#{word[start : start + 4]}" for word in words for start in range(len(word) - 3)}


def likeness(vectors: Any, examples: Any) -> Any:
    """A Gaussian kernel, for vectors of length 1."""
    return math.e ** (_SHARPNESS * (vectors @ examples.T - 1))


@dataclass(frozen=True)
class Classifier:
    """Kernel ridge regression. A table has a column for each kind, scaled to calibrate a softmax."""

    kinds: Any
    features: Any
    rarity: Any
    alone: Any  # A row for each feature, for a host with no embedding.
    together: Any
    examples: Any  # Their embeddings, in eight bits.
    votes: Any  # A row for each example.

    @cached_property
    def _places(self) -> dict[str, int]:
        return {feature: place for place, feature in enumerate(self.features.tolist())}

    @cached_property
    def vectors(self) -> Any:
        vectors = self.examples.astype("float32")
        return vectors / (vectors**2).sum(1, keepdims=True) ** 0.5

    def weighted(self, text: str) -> tuple[list[int], Any]:
        places = sorted(self._places[feature] for feature in features_of(text) if feature in self._places)
        rarity = self.rarity[places].astype(float)
        return places, rarity / (rarity @ rarity or 1) ** 0.5

    def chances(self, text: str, embed: Embed | None = None) -> dict[str, float]:
        """The likeliest first. Without `embed`, it is quick enough for a transaction."""
        places, values = self.weighted(text)
        scores = values @ (self.together if embed else self.alone)[places]
        if embed:
            scores += likeness(embed(gist(text)), self.vectors) @ self.votes
        odds = math.e ** (scores - scores.max())
        pairs = zip(self.kinds.tolist(), (odds / odds.sum()).tolist(), strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))


@cache
def stored_in(file: Path) -> Classifier:
    import numpy as np

    with np.load(file) as stored:
        return Classifier(**{name: stored[name] for name in stored.files})
