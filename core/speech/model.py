"""What a recogniser makes of a recording."""

from dataclasses import dataclass

LONGEST_NOTE = 60


@dataclass(frozen=True)
class Fit:
    """How well one wording explains the audio."""

    text: str
    # Nats by which the free transcript explains it better.
    gap: float
    # Each word with its log-probability.
    words: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Hearing:
    transcript: str
    seconds: float
    # The start and end of each stretch of speech.
    speech: tuple[tuple[float, float], ...] = ()
    # Mean log-probability of the transcript's tokens.
    confidence: float = 0.0
    fits: tuple[Fit, ...] = ()
