"""From a recording's frames to scores for a wording and its words, and the slips that they show."""

import math
from collections.abc import Sequence

import numpy as np

from core.language import lexicon, phonetics
from core.speech import variants
from core.speech.contractions import scored_as_said
from core.speech.model import Hearing, SoundedWord, Sounding
from core.speech.reading import Frames, Reading, Table, as_tokens
from core.speech.recognised import log_chances, units_of
from core.speech.slips import slip_in
from core.speech.variants import Rescore
from core.speech.weights import Weights, applied

# The experts forgive nearly any accent, and never met a fluent reader who said another word.
MOST_WITH_A_SLIP = 70
COST_OF_A_WEAK_WORD = 5
_MOST_WORDS = 80
# Nats for each sound. From the first a word starts to count as not said, and at the second it was not.
_UNSAID = (5.0, 12.0)
# Nats by which the transcript fits better. Past this a wording is not taken, so no slip is looked for.
_OUT_OF_THE_RUNNING = 16.0
# A word that the recogniser gives less than this, and did not write, is weak if the sounds miss it by this.
_DOUBTED = -2.0
_LEAST_MISFIT = 2.0
_FILLERS = (("AH",), ("AH", "M"), ("ER",), ("ER", "M"), ("EH", "M"))
_FILLER_GAIN = 7.0


def _is_spoken(word: str) -> bool:
    return any(map(str.isalnum, word))


def _recognised(reading: Reading, heard: Hearing) -> list[float]:
    chances = zip(reading.text.split(), log_chances(heard, reading.text), strict=True)
    return [max(-15.0, chance) for word, chance in chances if _is_spoken(word)]


def word_inputs(reading: Reading, heard: Hearing) -> Table:
    whole = reading.sentence_measures()
    rows = [
        [chance, math.log1p(-chance), *reading.word_measures(place), *whole, *reading.word_state(place)]
        for place, chance in enumerate(_recognised(reading, heard))
    ]
    return np.array(rows, np.float32)


def sentence_inputs(reading: Reading) -> Table:
    return np.concatenate([reading.sentence_measures(), reading.frames.states.mean(axis=0)], dtype=np.float32)


def _share_said(reading: Reading, place: int) -> float:
    """By whichever of sounds and letters is kinder."""
    length = len(reading.phones[place]) or 4
    misfit = min(reading.by_sound.misfit(place), reading.by_letter.misfit(place)) / max(3, length)
    return float(np.interp(misfit, _UNSAID, (1.0, 0.2)))


def sounded_words(reading: Reading, heard: Hearing, weights: Weights) -> list[SoundedWord]:
    fitted = np.clip(applied(weights.word, word_inputs(reading, heard))[:, 0], 0, 100).tolist()
    recognised = _recognised(reading, heard)
    written = set(units_of(heard.transcript, "en"))
    words = []
    for place, text in enumerate(reading.words):
        is_misheard = recognised[place] < _DOUBTED and not written.issuperset(units_of(text, "en"))
        slip = slip_in(reading, place, is_misheard=is_misheard)
        is_small = text.lower().strip(".,?!") in lexicon.FUNCTION_WORDS
        if slip and is_small and slip.sound not in phonetics.IN_SMALL_WORDS:
            slip = None
        is_weak = slip or (is_misheard and reading.by_sound.misfit(place) > _LEAST_MISFIT)
        score = min(fitted[place] * _share_said(reading, place), MOST_WITH_A_SLIP if is_weak else 100)
        words.append(SoundedWord(text, round(score), reading.phones[place], slip))
    return words


def cost_of(words: Sequence[SoundedWord]) -> int:
    return COST_OF_A_WEAK_WORD * sum(word.score <= MOST_WITH_A_SLIP for word in words)


def _fillers(reading: Reading) -> int:
    ways = list(map(as_tokens, _FILLERS))
    return sum(
        reading.by_sound.gain(gap, gap, [ways]) > _FILLER_GAIN for gap in range(len(reading.words) + 1)
    )


def _may_be_taken(heard: Hearing, text: str) -> bool:
    return text == heard.transcript or any(
        f.text == text and f.gap <= _OUT_OF_THE_RUNNING for f in heard.fits
    )


def _sounding_of(
    reading: Reading, words: Sequence[SoundedWord], heard: Hearing, weights: Weights, rescore: Rescore | None
) -> Sounding:
    text = reading.text
    score = min(100.0, float(applied(weights.sentence, sentence_inputs(reading))[0])) - cost_of(words)
    scored = iter(words)
    # A dash has no sound to get wrong.
    every = [next(scored) if _is_spoken(word) else SoundedWord(word, 100) for word in text.split()]
    variant = (
        variants.likeliest(reading, rescore, weights.change)
        if rescore and _may_be_taken(heard, text)
        else None
    )
    return Sounding(
        text, max(0, round(score)), tuple(every), -reading.by_sound.score, variant, _fillers(reading)
    )


def soundings_of(
    heard: Hearing, wordings: Sequence[str], frames: Frames, weights: Weights, rescore: Rescore | None
) -> tuple[Sounding, ...]:
    texts = dict.fromkeys((heard.transcript, *wordings[:1], *(fit.text for fit in heard.fits)))
    readings = (Reading(frames, text) for text in texts if len(text.split()) <= _MOST_WORDS)
    sounded = {reading: sounded_words(reading, heard, weights) for reading in readings if reading.is_possible}
    said = next((words for reading, words in sounded.items() if reading.text == heard.transcript), [])
    return tuple(
        _sounding_of(reading, scored_as_said(words, said), heard, weights, rescore)
        for reading, words in sounded.items()
    )
