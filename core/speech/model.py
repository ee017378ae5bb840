"""What a recogniser makes of a recording."""

from dataclasses import dataclass
from typing import NamedTuple

LONGEST_NOTE = 60


class Word(NamedTuple):
    text: str
    # Log-probabilities: with the audio, and with none, which is what the recogniser expects anyway.
    score: float
    expected: float = 0.0


@dataclass(frozen=True)
class Fit:
    """How well one wording explains the audio."""

    text: str
    # Nats by which the free transcript explains it better.
    gap: float
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Hearing:
    transcript: str
    seconds: float
    # The start and end of each stretch of speech.
    speech: tuple[tuple[float, float], ...] = ()
    # Mean log-probability of the transcript's tokens.
    confidence: float = 0.0
    fits: tuple[Fit, ...] = ()
    # The transcript's own words, scored as those of a fit are.
    words: tuple[Word, ...] = ()
