"""The linear weights: for a sentence's score, a word's, and whether a small change was what was said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.hearings import (
    TUNING_VOICE,
    WELL_SPOKEN,
    Clip,
    Synthetic,
    hearing_of,
    outputs_of,
    rescorer_of,
)
from benchmarks.speech import is_correct
from core.cards import starter
from core.speech import sounding, variants
from core.speech.model import Hearing
from core.speech.reading import Frames, Reading, Table
from core.speech.small_changes import applied as with_change
from core.speech.small_changes import small_changes
from core.speech.weights import Weights, applied

STATE_WIDTH = 768
# The measures are few and the states many, so the measures are held back less.
MEASURE_SCALE = 10
# The share of well-spoken clips that may lose their mark to a slip. Many of those do have one.
SLIPS_IN_GOOD_SPEECH = 0.015
# Only the voices have true slips against a right card.
WEIGHT_OF_A_VOICE = 10


def _ridge(inputs: Sequence[Table], wanted: Sequence[float], penalty: float) -> Table:
    table = np.array(inputs, float)
    scale = 1 / table.std(axis=0)
    scale[:-STATE_WIDTH] *= MEASURE_SCALE
    fitted = Ridge(penalty).fit(table * scale, wanted)
    return np.append(fitted.coef_ * scale, fitted.intercept_)[:, None].astype(np.float32)


def dropped_endings() -> Iterator[Synthetic]:
    """Learners' commonest slip is rare among those drawn at random. No card is the held-out voice's."""
    for number, card in enumerate(list(starter.read())[1::2]):
        words = card.text.split()
        if change := next((each for each in small_changes(words) if each.kind == "shortened"), None):
            yield Synthetic(f"ending-{number}-right", TUNING_VOICE, card.text, card.text)
            yield Synthetic(f"ending-{number}-dropped", TUNING_VOICE, with_change(words, change), card.text)


def _changes(
    clip: Clip | Synthetic, frames: Frames, card: str, cache: Path
) -> list[tuple[list[float], bool]]:
    """Only where Whisper alone would pass the card, since nothing else is left to catch."""
    if not is_correct(hearing_of(clip, cache), card):
        return []
    found = variants.measured(Reading(frames, card), rescorer_of(clip, cache))
    return [(measures, text == clip.text) for text, measures in found.items()]


@dataclass(frozen=True)
class Example:
    """One recording, as a network that was not trained on its speaker hears it, as in real use."""

    clip: Clip | Synthetic
    reading: Reading
    heard: Hearing
    changes: dict[str, list[tuple[list[float], bool]]]  # For each card that it is held against.

    @classmethod
    def of(cls, clip: Clip | Synthetic, network: Weights, cache: Path) -> "Example":
        """For a learner's clip, the slip is made by changing the card."""
        frames = network.frames(*outputs_of(clip, cache))
        changes = {card: _changes(clip, frames, card, cache) for card in clip.cards}
        return cls(clip, Reading(frames, clip.text), hearing_of(clip, cache), changes)


def _change_weights(learners: Sequence[Example], voices: Sequence[Example]) -> Table:
    rows = [
        (measures, label, weight)
        for examples, weight in ((learners, 1), (voices, WEIGHT_OF_A_VOICE))
        for example in examples
        for changes in example.changes.values()
        for measures, label in changes
    ]
    fitted = LogisticRegression(max_iter=2000).fit(*zip(*rows, strict=True))
    weights = np.append(fitted.coef_, fitted.intercept_)[:, None].astype(np.float32)
    likeliest = [
        max(
            (applied(weights, measures)[0] for measures, _ in example.changes[example.clip.text]), default=-99
        )
        for example in learners
        if example.clip.accuracy >= WELL_SPOKEN
    ]
    weights[-1] -= np.quantile(likeliest, 1 - SLIPS_IN_GOOD_SPEECH)
    return weights


def fit(learners: Sequence[Example], voices: Sequence[Example], network: Weights) -> Weights:
    inputs = np.vstack([sounding.word_inputs(example.reading, example.heard) for example in learners])
    accuracies = [10 * accuracy for example in learners for accuracy in example.clip.word_accuracy]
    weights = replace(network, word=_ridge(inputs, accuracies, 20_000))
    totals = [
        10 * example.clip.total
        + sounding.cost_of(sounding.sounded_words(example.reading, example.heard, weights))
        for example in learners
    ]
    sentences = [sounding.sentence_inputs(example.reading) for example in learners]
    return replace(
        weights, sentence=_ridge(sentences, totals, 3000), change=_change_weights(learners, voices)
    )
