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


class Slip(NamedTuple):
    """A sound of CMUdict's, and the one that took its place. That is empty if it was left out."""

    sound: str
    heard: str


@dataclass(frozen=True)
class SoundedWord:
    text: str
    score: int
    phones: tuple[str, ...] = ()  # Of the ways to say it, the one that they aimed at.
    slip: Slip | None = None


@dataclass(frozen=True)
class Variant:
    """A wording with one small word or ending changed."""

    text: str
    chance: float  # That this is what was said.


@dataclass(frozen=True)
class Sounding:
    """How one wording was said, by a model that knows sounds and no grammar."""

    text: str
    score: int
    words: tuple[SoundedWord, ...]
    misfit: float  # Nats that the wording leaves unexplained.
    variant: Variant | None = None  # The likeliest.
    fillers: int = 0

    @property
    def slipped_to(self) -> str:
        """What was more likely said than this wording, if anything was."""
        return self.variant.text if self.variant and self.variant.chance >= 0.5 else ""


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
    # Of the transcript, the card and each fit, in English and where that model is on.
    soundings: tuple[Sounding, ...] = ()

    def sounding_of(self, text: str) -> Sounding | None:
        return next((sounding for sounding in self.soundings if sounding.text == text), None)
