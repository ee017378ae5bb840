"""Fit the weights that tell which move a reply makes.

Usage: python -m training.train_scenes

It learns from training/scenes/replies.jsonl, and reports on those rows cross-validated by scene.
"""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from adapters.scene_files import built_in
from benchmarks.scenes import Row, move_for, report, rows_in, usual_likeness
from core.language.sentences import sentences_in, words_in
from core.marking.readers import Likeness
from core.scenes import matching
from core.scenes.matching import Fitted, Matcher

REPLIES = Path(__file__).with_name("scenes") / "replies.jsonl"
FOLDS, OWN_KINDS, PENALTY = 5, 90, 0.03
# The share of irrelevant replies that the threshold lets take a branch of any sort.
LET_THROUGH = 0.02

Order = Mapping[str, Mapping[str, float]]


def word_order() -> Order:
    """The commonest words stand for themselves, and the rest for their parts of speech."""
    texts = [text for scene in built_in().values() for text in scene.examples]
    texts += [beat.says for scene in built_in().values() for beat in scene.turns.values()]
    sentences = [words_in(sentence) for text in texts for sentence in sentences_in(text)]
    commonest = dict(Counter(word for words in sentences for word in words).most_common(OWN_KINDS))
    pairs = Counter(
        pair for words in sentences for pair in pairwise(matching.kind_of(w, commonest) for w in words)
    )
    firsts, seconds = Counter[str](), Counter[str]()
    for (first, second), count in pairs.items():
        firsts[first] += count
        seconds[second] += count

    def lift(first: str, second: str) -> float:
        by_chance = firsts[first] * seconds[second] / pairs.total()
        return round(math.log((pairs[first, second] + 0.5) / (by_chance + 0.5)), 1)

    return {
        first: {second: lift(first, second) for second in sorted(seconds)}
        for first in sorted({*firsts, *commonest})
    }


def fit(rows: Sequence[Row], tables: Sequence[np.ndarray]) -> Fitted:
    """A softmax over a turn's moves and a miss, whose score is 0."""
    width = max(map(len, tables))
    padded = np.array([np.pad(table, ((1, width - len(table)), (0, 0))) for table in tables])
    absent = np.array([[0.0] * (len(table) + 1) + [-1e3] * (width - len(table)) for table in tables])
    wanted = np.array([row.move or 0 for row in rows])

    def loss(weights: np.ndarray) -> float:
        scores = padded @ weights + absent
        misses = logsumexp(scores, axis=1) - scores[np.arange(len(rows)), wanted]
        return float(misses.sum() + PENALTY * weights[1:] @ weights[1:])

    weights = minimize(loss, np.zeros(padded.shape[2]), method="L-BFGS-B").x
    irrelevant = (padded @ weights + absent)[wanted == 0, 1:].max(axis=1)
    return Fitted(weights.round(3).tolist(), round(float(np.quantile(irrelevant, 1 - LET_THROUGH)), 3))


def fit_and_report(rows: Sequence[Row], likeness: Likeness | None, order: Order) -> Fitted:
    usable = [row for row in rows if row.own_words]
    tables = {
        row: np.array(
            [
                matching.measures(row.own_words, m.examples, row.beat.says, likeness, order)
                for m in row.beat.moves
            ]
        )
        for row in usable
    }
    fold_of = {key: number % FOLDS for number, key in enumerate(built_in())}
    matchers = []
    for fold in range(FOLDS):
        others = [row for row in usable if fold_of[row.scene] != fold]
        fitted = fit(others, [tables[row] for row in others])
        matchers.append(Matcher(fitted, fitted, order))
    print("With the embedding model:" if likeness else "By words alone:")
    report(rows, [move_for(row, likeness, matchers[fold_of[row.scene]]) for row in rows])
    return fit(usable, [tables[row] for row in usable])


if __name__ == "__main__":
    replies, usual_order = rows_in(REPLIES), word_order()
    trained = Matcher(
        fit_and_report(replies, usual_likeness(), usual_order),
        fit_and_report(replies, None, usual_order),
        usual_order,
    )
    matching.WEIGHTS.write_text(json.dumps(asdict(trained), separators=(",", ":")) + "\n")
