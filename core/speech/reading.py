"""A wording laid against a recording, sound by sound and letter by letter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.language import phonetics
from core.language.phonetics import Phones
from core.speech.alignment import ANYTHING, Alignment, Scores, Way
from core.speech.small_changes import Change

Table = NDArray[np.float32]

SOUNDS = ("", *phonetics.SYMBOLS)
# wav2vec2-base-960h's own alphabet. `|` ends a word.
LETTERS = "____|ETAONIHSRDLUMWCFGYPBVK'XJQZ"
FRAMES_A_SECOND = 50


@dataclass(frozen=True)
class Frames:
    """A row for each 20 ms."""

    letters: Table  # Log-probabilities.
    sounds: Table
    states: Table


def as_tokens(phones: Phones) -> Way:
    return tuple(map(SOUNDS.index, phonetics.unstressed(phones)))


def _sounds_of(word: str) -> list[Way]:
    return [as_tokens(phones) for phones in phonetics.ways_to_say(word)] or [ANYTHING]


def _letters_of(word: str) -> list[Way]:
    spelt = "|".join(phonetics.spoken_words(word)).upper()
    way = tuple(map(LETTERS.index, spelt))
    is_an_acronym = word.isupper() and len(spelt) > 1
    # The gap between two words is often not written.
    return [(*way, LETTERS.index("|")), way] if way and not is_an_acronym else [ANYTHING]


def _joined_up(words: Sequence[str]) -> list[list[Way]]:
    """A sound that ends one word and begins the next is made once."""
    own = [_sounds_of(word) for word in words]
    firsts = [*({way[0] for way in ways} for ways in own), set()]
    return [
        [*ways, *(way[:-1] for way in ways if len(way) > 1 and way[-1] in following)]
        for ways, following in zip(own, firsts[1:], strict=True)
    ]


class Reading:
    def __init__(self, frames: Frames, text: str) -> None:
        self.frames = frames
        self.text = text
        self.words = [word for word in text.split() if any(map(str.isalnum, word))]
        self._ways = _joined_up(self.words)
        self.by_sound = Alignment(frames.sounds, self._ways)
        self.by_letter = Alignment(frames.letters, [_letters_of(word) for word in self.words])

    @property
    def is_possible(self) -> bool:
        return bool(self.words) and self.by_sound.is_possible and self.by_letter.is_possible

    @property
    def is_spelt_out(self) -> bool:
        return all(_letters_of(word) != [ANYTHING] for word in self.words)

    @cached_property
    def phones(self) -> list[Phones]:
        """For each word, the way that fits best. It is empty if none is known."""
        chosen = []
        for place, word in enumerate(self.words):
            ways = phonetics.ways_to_say(word)
            gains = [self.by_sound.gain(place, place + 1, [[as_tokens(way)]]) for way in ways]
            chosen.append(ways[int(np.argmax(gains))] if ways else ())
        return chosen

    @cached_property
    def rivals(self) -> list[Scores]:
        return [
            self.by_sound.rivals(place, as_tokens(phones)) if phones else np.zeros((0, len(SOUNDS)))
            for place, phones in enumerate(self.phones)
        ]

    @cached_property
    def length(self) -> int:
        """In sounds."""
        return sum(len(phones) or 4 for phones in self.phones)

    @property
    def misfit(self) -> float:
        return -self.by_sound.score / self.length

    def gains(self, change: Change) -> tuple[float, float]:
        """By sound, and by letter."""
        start = max(0, change.start - 1)
        changed = [*self.words[start : change.start], *change.words]
        ways = _joined_up([*changed, *self.words[change.end : change.end + 1]])[: len(changed)]
        return (
            self.by_sound.gain(start, change.end, ways),
            self.by_letter.gain(change.start, change.end, [_letters_of(word) for word in change.words]),
        )

    def sentence_measures(self) -> list[float]:
        """Speed, length (short sentences are said slower) and the two misfits."""
        spans = self.by_sound.spans
        seconds = max(0.3, (spans[-1][1] - spans[0][0]) / FRAMES_A_SECOND)
        return [
            math.log(min(13.0, max(1.5, self.length / seconds))),
            math.log(min(12, max(4, len(self.words)))),
            math.log1p(self.misfit),
            math.log1p(-self.by_letter.score / self.length),
        ]

    def word_measures(self, place: int) -> list[float]:
        length = len(self.phones[place]) or 4
        rivals = self.rivals[place]
        # For each sound, minus the log of its chance against all that could have stood there.
        doubts = np.logaddexp.reduce(rivals, axis=1) if len(rivals) else np.zeros(1)
        by_sound = self.by_sound.misfit(place)
        by_letter = self.by_letter.misfit(place)
        start, end = self.by_sound.spans[place]
        return [
            math.log1p(by_sound),
            math.log1p(by_letter),
            min(8.0, by_sound / length),
            min(12.0, by_letter / length),
            min(12.0, float(doubts.max())),
            min(8.0, float(doubts.mean())),
            float(np.mean(-np.expm1(-doubts))),
            math.log(length),
            math.log((end - start) / length),
        ]

    def word_state(self, place: int) -> Table:
        start, end = self.by_sound.spans[place]
        return np.asarray(self.frames.states[min(start, len(self.frames.states) - 1) : end].mean(axis=0))
