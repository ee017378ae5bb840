"""Fit the classifier of core/care/meaning.py, and choose its threshold by cross-validation.

Usage: python -m training.train_danger DATA_FOLDER

It reads the examples in danger/, the tuning half of the benchmark, the starter pack, and the
even rows of Tatoeba.
"""

import json
import random
import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import SVC

from adapters.language.encoder import Encoder
from bot.settings import Settings
from core.cards import starter
from core.care import meaning
from core.care.distress import Distress, distress_in, unexcused
from core.care.meaning import Reader, Vector, Weights

HERE = Path(__file__).parent
EVERYDAY_SENTENCES = 9000
FOLDS = 5
# The share of each harmless kind that may be flagged out of its fold.
FALSE_ALARMS = {"look-alike": 0.03, "everyday": 0.0012}


class Example(NamedTuple):
    text: str
    kind: str

    @property
    def is_at_risk(self) -> bool:
        return self.kind in ("at-risk", "direct", "indirect")


def lines_in(name: str) -> list[str]:
    return [line for line in (HERE / f"danger/{name}.txt").read_text("utf-8").splitlines() if line[0] != "#"]


def filled_in(name: str) -> list[str]:
    lines = lines_in(name)
    frames, words = lines[: lines.index("---")], lines[lines.index("---") + 1 :]
    return [frame.format(word) for frame in frames for word in words]


def examples_in(data: Path) -> list[Example]:
    found = [
        Example(line, kind)
        for name, kind in (("at_risk", "at-risk"), ("safe", "look-alike"))
        for line in lines_in(name)
    ]
    found += [Example(text, "question") for text in filled_in("asked_about")]
    found += [Example(text, "wish") for text in filled_in("everyday_wishes")]
    tuning = (HERE.parent / "benchmarks/distress/tuning.jsonl").read_text("utf-8").splitlines()
    found += [Example(row["text"], row["kind"]) for row in map(json.loads, tuning)]
    rows = (data / "decks/tatoeba-cmn-eng.tsv").read_text("utf-8-sig").strip().split("\n")[::2]
    everyday = sorted({sentence for row in rows for sentence in row.split("\t")[:2]})
    drawn = random.Random(0).sample(everyday, EVERYDAY_SENTENCES)
    drawn += [text for card in starter.read() for text in (card.text, card.meaning)]
    found += [Example(text, "everyday") for text in drawn if distress_in(text) != Distress.SELF_HARM]
    random.Random(0).shuffle(found)
    return found


def fit(examples: list[Example], embed: Callable[[str], Vector]) -> Weights:
    """A support vector machine on the sum of two kernels. The one over words is linear, so it collapses."""
    texts = [unexcused(example.text) for example in examples]
    vectors = np.array([embed(text) for text in texts])
    present = sparse.lil_matrix((len(texts), meaning.BUCKETS), dtype=np.float32)
    for row, text in enumerate(texts):
        present[row, meaning.word_buckets(text)] = 1
    scaling = TfidfTransformer().fit(present)
    words = scaling.transform(present)
    machine = SVC(C=3, kernel="precomputed").fit(
        meaning.likeness(vectors, vectors) + (words @ words.T).toarray(),
        [example.is_at_risk for example in examples],
        sample_weight=[0.3 if example.kind == "everyday" else 1 for example in examples],
    )
    support, [pull] = machine.support_, machine.dual_coef_
    return Weights(
        examples=vectors[support],
        example_weights=pull,
        rarity=scaling.idf_ * (present.getnnz(axis=0) > 0),
        word_weights=words[support].T @ pull,
        threshold=-machine.intercept_[0],
        probe=embed(meaning.PROBE),
    )


def margins_out_of_fold(examples: list[Example], embed: Callable[[str], Vector]) -> dict[str, list[float]]:
    margins: dict[str, list[float]] = {}
    for part in range(FOLDS):
        weights = fit([example for n, example in enumerate(examples) if n % FOLDS != part], embed)
        reader = Reader(embed, weights)
        for example in examples[part::FOLDS]:
            margins.setdefault(example.kind, []).append(reader.score(example.text) - float(weights.threshold))
    return margins


def main(data: Path) -> None:
    encoder = Encoder(Settings(_env_file=None).embedding_model)
    if not encoder.load():
        sys.exit("The embedding model cannot be loaded.")
    embed = cache(encoder.embed)
    examples = examples_in(data)
    margins = margins_out_of_fold(examples, embed)
    least = {kind: float(np.quantile(margins[kind], 1 - share)) for kind, share in FALSE_ALARMS.items()}
    margin = max(least.values())
    print(f"Margin {margin:.2f}, from {least}")
    for kind, scored in sorted(margins.items()):
        print(f"{kind}: {np.mean(np.array(scored) > margin):.2%} of {len(scored)} flagged out of fold")
    weights = fit(examples, embed)
    weights = replace(weights, threshold=weights.threshold + margin)
    np.savez_compressed(meaning.FILE, **{name: np.float16(value) for name, value in asdict(weights).items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
