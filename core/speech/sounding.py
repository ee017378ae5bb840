"""From a recording's frames to scores for a wording and its words, and the slips that they show."""

import math
from collections.abc import Sequence

import numpy as np

from core.language import lexicon, phonetics
from core.speech.model import Hearing, SoundedWord, Sounding, Variant
from core.speech.reading import Frames, Reading, Table, as_tokens
from core.speech.slips import slip_in
from core.speech.small_changes import applied as with_change
from core.speech.small_changes import small_changes
from core.speech.weights import Weights, applied

# The experts forgive nearly any accent, and never met a fluent reader who said another word.
MOST_WITH_A_SLIP = 70
COST_OF_A_WEAK_WORD = 6
_MOST_WORDS = 80
# Nats for each sound. From the first a word starts to count as not said, and at the second it was not.
_UNSAID = (5.0, 12.0)
_FILLERS = (("AH",), ("AH", "M"), ("ER",), ("ER", "M"), ("EH", "M"))
_FILLER_GAIN = 7.0


def sentence_inputs(reading: Reading) -> Table:
    return np.concatenate([reading.sentence_measures(), reading.frames.states.mean(axis=0)], dtype=np.float32)


def word_inputs(reading: Reading, place: int) -> Table:
    parts = (reading.word_measures(place), reading.sentence_measures(), reading.word_state(place))
    return np.concatenate(parts, dtype=np.float32)


def _share_said(reading: Reading, place: int) -> float:
    """By whichever of sounds and letters is kinder."""
    length = len(reading.phones[place]) or 4
    misfit = min(reading.by_sound.misfit(place), reading.by_letter.misfit(place)) / max(3, length)
    return float(np.interp(misfit, _UNSAID, (1.0, 0.2)))


def sounded_word(reading: Reading, place: int, weights: Weights) -> SoundedWord:
    score = min(100.0, max(0.0, float(applied(weights.word, word_inputs(reading, place))[0])))
    text = reading.words[place]
    slip = slip_in(reading, place)
    if (
        slip
        and text.lower().strip(".,?!") in lexicon.FUNCTION_WORDS
        and slip.sound not in phonetics.IN_SMALL_WORDS
    ):
        slip = None
    score *= min(_share_said(reading, place), MOST_WITH_A_SLIP / 100 if slip else 1.0)
    return SoundedWord(text, round(score), reading.phones[place], slip)


def cost_of(words: Sequence[SoundedWord]) -> int:
    return COST_OF_A_WEAK_WORD * sum(word.score <= MOST_WITH_A_SLIP for word in words)


def _likeliest_variant(reading: Reading, weights: Weights) -> Variant | None:
    changes = list(small_changes(reading.words))
    if not changes:
        return None
    odds = applied(weights.change, [reading.change_measures(change) for change in changes])[:, 0]
    best = int(odds.argmax())
    return Variant(with_change(reading.words, changes[best]), 1 / (1 + math.exp(-float(odds[best]))))


def _fillers(reading: Reading) -> int:
    ways = list(map(as_tokens, _FILLERS))
    return sum(
        reading.by_sound.gain(gap, gap, [ways]) > _FILLER_GAIN for gap in range(len(reading.words) + 1)
    )


def sounding_of(frames: Frames, text: str, weights: Weights) -> Sounding | None:
    if len(text.split()) > _MOST_WORDS or not (reading := Reading(frames, text)).is_possible:
        return None
    words = [sounded_word(reading, place, weights) for place in range(len(reading.words))]
    score = min(100.0, float(applied(weights.sentence, sentence_inputs(reading))[0])) - cost_of(words)
    scored = iter(words)
    # A dash has no sound to get wrong.
    every = [next(scored) if any(map(str.isalnum, word)) else SoundedWord(word, 100) for word in text.split()]
    variant = _likeliest_variant(reading, weights)
    return Sounding(
        text, max(0, round(score)), tuple(every), -reading.by_sound.score, variant, _fillers(reading)
    )


def soundings_of(
    heard: Hearing, wordings: Sequence[str], frames: Frames, weights: Weights
) -> tuple[Sounding, ...]:
    texts = dict.fromkeys((heard.transcript, *wordings[:1], *(fit.text for fit in heard.fits)))
    return tuple(sounding for text in texts if (sounding := sounding_of(frames, text, weights)))
