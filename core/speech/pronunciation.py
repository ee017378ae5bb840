"""A pronunciation score: from the sound where that was heard, and otherwise roughly, from the recogniser."""

import math
from dataclasses import dataclass
from string import punctuation

from rapidfuzz.distance import Indel

from core.language.normalise import UNSPACED
from core.speech.fluency import LONG_PAUSE as LONG_PAUSE
from core.speech.fluency import long_pauses, speaking_seconds
from core.speech.model import Hearing, SoundedWord
from core.speech.recognised import log_chances, units_of

WEAK_SCORE = 75
WEAK_BELOW = -2.0
_USUAL_CONFIDENCE = -0.4  # An endpoint reports none.
# For the rough score: a least-squares fit to experts' scores of 161 clips.
WEIGHTS = (43.3, 32.0, 7.6, 13.3, -11.0, -10.7)


@dataclass(frozen=True)
class Pronunciation:
    score: int
    weak_words: tuple[str, ...]
    pace: int  # Words a minute; characters, in Chinese.
    pauses: int
    words: tuple[SoundedWord, ...] = ()  # One for each space-separated word of the text.
    is_rough: bool = True

    @property
    def weakest(self) -> SoundedWord | None:
        """One whose sound can be named goes first, since there is a tip for it."""
        weak = [word for word in self.words if is_weak(word)]
        return min(weak, key=lambda word: (word.slip is None, word.score), default=None)


def is_weak(word: SoundedWord) -> bool:
    return word.score < WEAK_SCORE


def _word_scores(heard: Hearing, text: str, language: str) -> list[tuple[str, float]]:
    if fit := next((fit for fit in heard.fits if fit.text == text), None) or next(iter(heard.fits), None):
        return [(word.text, word.score) for word in fit.words if any(map(str.isalnum, word.text))]
    # With a transcript alone, a word was either heard or not.
    said = set(units_of(heard.transcript, language))
    return [(word, -0.2 if word in said else -5.0) for word in units_of(text, language)]


def features(heard: Hearing, text: str, language: str) -> tuple[float, ...]:
    """Likeness to the card, clarity, speed, length (short sentences are said slower) and choppiness."""
    meant, said = (units_of(side, language) for side in (text, heard.transcript))
    unspaced = language in UNSPACED
    letters = len(" ".join(meant)) * (1.7 if unspaced else 1)
    words = len(meant) / (1.5 if unspaced else 1)
    return (
        1.0,
        Indel.normalized_similarity(" ".join(meant), " ".join(said)),
        max(-1.5, heard.confidence or _USUAL_CONFIDENCE),
        math.log(min(18.0, max(2.0, letters / speaking_seconds(heard)))),
        math.log(min(12.0, max(4.0, words))),
        min(1.0, len(heard.speech) / max(4.0, words)),
    )


def _rough_words(heard: Hearing, text: str, language: str) -> tuple[SoundedWord, ...]:
    chances = zip(text.split(), log_chances(heard, text, language), strict=True)
    return tuple(SoundedWord(word, round(100 * math.exp(chance / 7))) for word, chance in chances)


def _rough(heard: Hearing, text: str, language: str) -> tuple[float, list[str]]:
    score = sum(
        weight * value for weight, value in zip(WEIGHTS, features(heard, text, language), strict=True)
    )
    weakest = sorted(_word_scores(heard, text, language), key=lambda word: word[1])
    return score, [word for word, logp in weakest if logp < WEAK_BELOW]


def assess(heard: Hearing, text: str, language: str) -> Pronunciation:
    if sounding := heard.sounding_of(text):
        score: float = sounding.score
        words = sounding.words
        weak = [
            word.text.strip(punctuation) for word in sorted(words, key=lambda w: w.score) if is_weak(word)
        ]
    else:
        score, weak = _rough(heard, text, language)
        words = _rough_words(heard, text, language)
    # The experts scored only attempts at the right sentence; another sentence, however fluent, earns little.
    score *= min(1.0, (features(heard, text, language)[1] / 0.4) ** 2)
    return Pronunciation(
        score=round(min(100.0, max(0.0, score))),
        weak_words=tuple(dict.fromkeys(weak[:3])),
        pace=round(60 * len(units_of(heard.transcript, language)) / speaking_seconds(heard)),
        pauses=long_pauses(heard),
        words=words,
        is_rough=sounding is None,
    )
