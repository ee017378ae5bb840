"""A pronunciation score: how readily the recogniser hears the card's words and how fluently they come."""

import math
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Indel

from core.language.normalise import UNSPACED, characters, readings
from core.speech.model import Hearing

LONG_PAUSE = 0.4
WEAK_BELOW = -2.0
_USUAL_CONFIDENCE = -0.4  # An endpoint reports none.
# A least-squares fit to experts' scores; benchmarks/speech.py prints it.
WEIGHTS = (43.3, 32.0, 7.6, 13.3, -11.0, -10.7)


@dataclass(frozen=True)
class Pronunciation:
    score: int
    weak_words: tuple[str, ...]
    pace: int  # Words a minute; characters, in Chinese.
    pauses: int


def _units(text: str, language: str) -> tuple[str, ...]:
    return characters(text) if language in UNSPACED else readings(text)[0]


def _word_scores(heard: Hearing, text: str, language: str) -> list[tuple[str, float]]:
    if fit := next((fit for fit in heard.fits if fit.text == text), None) or next(iter(heard.fits), None):
        return [(word.text, word.score) for word in fit.words if any(map(str.isalnum, word.text))]
    # With a transcript alone, a word was either heard or not.
    said = set(_units(heard.transcript, language))
    return [(word, -0.2 if word in said else -5.0) for word in _units(text, language)]


def _speaking_seconds(heard: Hearing) -> float:
    return max(0.3, heard.speech[-1][1] - heard.speech[0][0] if heard.speech else heard.seconds)


def features(heard: Hearing, text: str, language: str) -> tuple[float, ...]:
    """Likeness to the card, clarity, speed, length (short sentences are said slower) and choppiness."""
    meant, said = (_units(side, language) for side in (text, heard.transcript))
    unspaced = language in UNSPACED
    letters = len(" ".join(meant)) * (1.7 if unspaced else 1)
    words = len(meant) / (1.5 if unspaced else 1)
    return (
        1.0,
        Indel.normalized_similarity(" ".join(meant), " ".join(said)),
        max(-1.5, heard.confidence or _USUAL_CONFIDENCE),
        math.log(min(18.0, max(2.0, letters / _speaking_seconds(heard)))),
        math.log(min(12.0, max(4.0, words))),
        min(1.0, len(heard.speech) / max(4.0, words)),
    )


def assess(heard: Hearing, text: str, language: str) -> Pronunciation:
    measured = features(heard, text, language)
    score = sum(weight * value for weight, value in zip(WEIGHTS, measured, strict=True))
    # The experts scored only attempts at the right sentence; another sentence, however fluent, earns little.
    score *= min(1.0, (measured[1] / 0.5) ** 2)
    weakest = sorted(_word_scores(heard, text, language), key=lambda word: word[1])
    return Pronunciation(
        score=round(min(100.0, max(0.0, score))),
        weak_words=tuple(dict.fromkeys(word for word, logp in weakest[:3] if logp < WEAK_BELOW)),
        pace=round(60 * len(_units(heard.transcript, language)) / _speaking_seconds(heard)),
        pauses=sum(later[0] - earlier[1] >= LONG_PAUSE for earlier, later in pairwise(heard.speech)),
    )
