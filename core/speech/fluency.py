"""Pace, pauses and fillers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.speech.model import Hearing

LONG_PAUSE = 0.4
_FILLER = re.compile(
    r"\b(?:u+[mh]+|om+|e+r+m*|e+m+|a+h+|h+m+|m{2,})\b[,.…]*|\b(?:you know|i mean),|那个|嗯|呃", re.I
)


@dataclass(frozen=True)
class Fluency:
    words: int
    seconds: float
    pauses: int
    fillers: int

    @property
    def pace(self) -> int:
        return round(60 * self.words / self.seconds)


def speaking_seconds(heard: Hearing) -> float:
    return max(0.3, heard.speech[-1][1] - heard.speech[0][0] if heard.speech else heard.seconds)


def long_pauses(heard: Hearing) -> int:
    return sum(later[0] - earlier[1] >= LONG_PAUSE for earlier, later in pairwise(heard.speech))


def without_fillers(text: str) -> str:
    return " ".join(_FILLER.sub("", text).split())


def fluency_of(heard: Hearing) -> Fluency:
    """Whisper leaves most fillers out, so those that only the sound shows are counted too."""
    sounding = heard.sounding_of(heard.transcript)
    fillers = len(_FILLER.findall(heard.transcript)) + (sounding.fillers if sounding else 0)
    words = len(without_fillers(heard.transcript).split())
    return Fluency(words, speaking_seconds(heard), long_pauses(heard), fillers)


def overall(notes: Sequence[Fluency]) -> Fluency:
    return Fluency(
        sum(note.words for note in notes),
        sum(note.seconds for note in notes),
        sum(note.pauses for note in notes),
        sum(note.fillers for note in notes),
    )
