"""What training/train_speech.py fits on top of wav2vec2."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from core.speech.reading import Frames, Table

SHIPPED = Path(__file__).with_name("weights.npz")
_ACCENT_LAYER = slice(768)


@dataclass(frozen=True)
class Weights:
    """Each ends in its bias."""

    hidden: Table
    sounds: Table
    sentence: Table
    word: Table
    change: Table

    @classmethod
    def read(cls, file: Path) -> "Weights":
        with np.load(file) as stored:
            return cls(**{name: stored[name].astype(np.float32) for name in stored})

    def frames(self, letters: Table, states: Table) -> Frames:
        sounds = applied(self.sounds, np.maximum(applied(self.hidden, states), 0))
        return Frames(letters, sounds, states[:, _ACCENT_LAYER])


def applied(weights: Table, inputs: ArrayLike) -> Table:
    return np.asarray(np.asarray(inputs, np.float32) @ weights[:-1] + weights[-1])


@cache
def shipped() -> Weights:
    return Weights.read(SHIPPED)
