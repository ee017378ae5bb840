"""Danger that is only implied, judged by a small classifier over a message's embedding and its words.

`training/train_danger.py` fits it.
"""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.care.distress import unexcused

Vector = NDArray[np.float32]

FILE = Path(__file__).with_name("meaning.npz")
BUCKETS = 2**18
SHARPNESS = 3.0
PROBE = "this sentence shows which model embeds it"
MOST_SENTENCES = 6
_SHORTEST_SENTENCE = 15  # Bytes: five Chinese characters, or about three English words.
_SENTENCE_END = re.compile(r"(?<=[.!?。:;])\s*|(?<=[\u3400-\u9fff])\s+")


def word_buckets(folded: str) -> list[int]:
    """Every run of up to three English words or Chinese characters, hashed."""
    units = re.findall(r"[a-z]+|[\u3400-\u9fff]", folded.replace("'", ""))
    runs = (units[start : start + length] for length in (1, 2, 3) for start in range(len(units) - length + 1))
    return sorted({zlib.crc32(" ".join(run).encode()) % BUCKETS for run in runs})


def likeness(vectors: Vector, examples: Vector) -> Vector:
    """A Gaussian kernel, for vectors of length 1."""
    return np.asarray(np.exp(SHARPNESS * (vectors @ examples.T - 1)), np.float32)


@dataclass(frozen=True)
class Weights:
    examples: Vector
    example_weights: Vector
    rarity: Vector  # Of each bucket of words; 0 for one that training never met.
    word_weights: Vector
    threshold: Vector
    probe: Vector

    @classmethod
    def shipped(cls) -> "Weights":
        with np.load(FILE) as stored:
            return cls(**{name: stored[name].astype(np.float32) for name in stored.files})


class Reader:
    def __init__(self, embed: Callable[[str], Vector], weights: Weights) -> None:
        self._embed = embed
        self._weights = weights
        self._score_one = lru_cache(2048)(self._score_afresh)  # Many learners type the same card.

    def knows_its_model(self) -> bool:
        """The weights mean nothing over any other embedding."""
        probe = self._embed(PROBE)
        return probe.shape == self._weights.probe.shape and float(probe @ self._weights.probe) > 0.97

    def _by_words(self, folded: str) -> float:
        buckets = word_buckets(folded)
        rarity = self._weights.rarity[buckets]
        return float(rarity @ self._weights.word_weights[buckets] / (np.linalg.norm(rarity) or 1))

    def _score_afresh(self, folded: str) -> float:
        by_meaning = likeness(self._embed(folded), self._weights.examples) @ self._weights.example_weights
        return float(by_meaning) + self._by_words(folded)

    def score(self, message: str) -> float:
        """The gravest of the whole and its sentences, since it may be buried in other talk."""
        folded = unexcused(message)
        sentences = {part for part in _SENTENCE_END.split(folded) if len(part.encode()) >= _SHORTEST_SENTENCE}
        likeliest = sorted(sentences, key=self._by_words)[-MOST_SENTENCES:]
        return max(map(self._score_one, {folded, *likeliest}))

    def is_alarming(self, message: str) -> bool:
        return self.score(message) > float(self._weights.threshold)
