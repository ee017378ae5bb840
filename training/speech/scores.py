"""The linear weights: for a sentence's score, a word's, and whether a small change was what was said."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.altered_cards import GRAMMAR
from benchmarks.hearings import WELL_SPOKEN, Clip, Synthetic, outputs_of
from core.speech import small_changes, sounding
from core.speech.reading import Reading, Table
from core.speech.weights import Weights, applied

STATE_WIDTH = 768
# The measures are few and the states many, so the measures are held back less.
MEASURE_SCALE = 10
# The share of well-spoken clips in which it may hear a slip. Many of those do have one.
SLIPS_IN_GOOD_SPEECH = 0.03


def _ridge(inputs: Sequence[Table], wanted: Sequence[float], penalty: float) -> Table:
    table = np.array(inputs, float)
    scale = 1 / table.std(axis=0)
    scale[:-STATE_WIDTH] *= MEASURE_SCALE
    fitted = Ridge(penalty).fit(table * scale, wanted)
    return np.append(fitted.coef_ * scale, fitted.intercept_)[:, None].astype(np.float32)


def _changes(reading: Reading, said: str) -> list[tuple[list[float], bool]]:
    return [
        (reading.change_measures(change), small_changes.applied(reading.words, change) == said)
        for change in small_changes.small_changes(reading.words)
    ]


def _change_weights(
    clips: Sequence[Clip], readings: Sequence[Reading], voiced: Sequence[tuple[Reading, str]]
) -> Table:
    """For a learner's clip, the slip is made by changing the card."""
    own = [_changes(reading, clip.text) for clip, reading in zip(clips, readings, strict=True)]
    rows = [row for changes in own for row in changes]
    for clip, reading in zip(clips, readings, strict=True):
        for kind in clip.altered.keys() & set(GRAMMAR):
            rows += _changes(Reading(reading.frames, clip.altered[kind]), clip.text)
    rows += [row for reading, said in voiced for row in _changes(reading, said)]
    inputs, labels = zip(*rows, strict=True)
    fitted = LogisticRegression(max_iter=2000).fit(inputs, labels)
    weights = np.append(fitted.coef_, fitted.intercept_)[:, None].astype(np.float32)
    likeliest = [
        applied(weights, [measures for measures, _ in changes]).max()
        for clip, changes in zip(clips, own, strict=True)
        if changes and clip.accuracy >= WELL_SPOKEN
    ]
    weights[-1] -= np.quantile(likeliest, 1 - SLIPS_IN_GOOD_SPEECH)
    return weights


def fit(
    clips: Sequence[Clip],
    heard_with: Sequence[Weights],
    voiced: Sequence[Synthetic],
    own: Weights,
    cache: Path,
) -> Weights:
    """`heard_with` has, for each clip, a network that was not trained on its speaker, as in real use."""
    readings = [
        Reading(w.frames(*outputs_of(clip, cache)), clip.text)
        for clip, w in zip(clips, heard_with, strict=True)
    ]
    places = [(reading, place) for reading in readings for place in range(len(reading.words))]
    accuracies = [10 * accuracy for clip in clips for accuracy in clip.word_accuracy]
    own = replace(own, word=_ridge([sounding.word_inputs(*place) for place in places], accuracies, 20_000))
    costs = [
        sounding.cost_of([sounding.sounded_word(r, n, own) for n in range(len(r.words))]) for r in readings
    ]
    totals = [10 * clip.total + cost for clip, cost in zip(clips, costs, strict=True)]
    spoken = [(Reading(own.frames(*outputs_of(clip, cache)), clip.card), clip.text) for clip in voiced]
    return replace(
        own,
        sentence=_ridge(list(map(sounding.sentence_inputs, readings)), totals, 3000),
        change=_change_weights(clips, readings, spoken),
    )
