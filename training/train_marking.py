"""Fit the weights of core/marking/weights.json: whether an answer means what the card does, and is faulty.

Usage: python -m training.train_marking DATA_FOLDER

Run it again after changing the grammar adapter or core/marking/evidence.py.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from bot.services.text_models import TextModels
from bot.settings import Settings
from core.language.normalise import has_han
from core.marking import evidence, meaning, weighing
from core.marking.evidence import Evidence
from core.marking.grader import grade
from core.marking.readers import Readers
from training.marking import examples
from training.marking.examples import Example

SEED = 15
UNITS = 8
FITS = 5  # Averaged into one layer, since a single fit depends on its seed.
PENALTY = 8.0
# Tatoeba's pairs are short, and nobody checked them.
WEIGHT_OF = {"written": 1.0, "slips": 0.5, "tatoeba": 0.6}

Row = tuple[Evidence, bool, float]


def readers_of(models: TextModels) -> Readers:
    assert all(model.load() for model in models.switched_on)
    embed = cache(models.embedding.embed)
    return Readers(
        cache(models.entailment.judge), lambda a, b: float(embed(a) @ embed(b)), models.grammar.tag
    )


def rows_from(labelled: Iterable[Example], readers: Readers) -> dict[str, list[Row]]:
    """Only answers that the plain rules leave open."""
    rows = defaultdict(list)
    for example in labelled:
        rough = grade([example.card], example.answer)
        weight = WEIGHT_OF[example.source]
        if not meaning.deserves_a_look(rough, example.answer):
            continue
        if has_han(example.card):
            found = evidence.chinese_meaning(example.card, example.answer, example.cue, readers)
            rows["chinese meaning"].append((found, example.kind == "good", weight))
            continue
        reading = meaning.read_english([example.card], example.answer, rough, example.cue, readers)
        if example.source != "slips":
            rows["english meaning"].append((reading.meaning, example.kind != "wrong", weight))
        if example.kind != "wrong":
            rows["english form"].append((reading.form, example.kind == "faulty", weight))
    return rows


def _rounded(values: Any) -> Any:
    return np.round(values, 3).tolist()


def fit(rows: list[Row], names: list[str]) -> dict[str, Any]:
    """Both answers to the question weigh alike. The scaling of the measures is folded into the weights."""
    measures = np.array([[found[name] for name in names] for found, _, _ in rows], float)
    labels = np.array([label for _, label, _ in rows])
    weights = np.array([weight for _, _, weight in rows]) * compute_sample_weight("balanced", labels)
    scale = StandardScaler().fit(measures)
    models = [
        MLPClassifier((UNITS,), alpha=PENALTY, solver="lbfgs", max_iter=2000, tol=1e-3, random_state=SEED + n)
        for n in range(FITS)
    ]
    for model in models:
        model.fit(scale.transform(measures), labels, sample_weight=weights)
    inward = np.hstack([model.coefs_[0] for model in models]) / scale.scale_[:, None]
    biases = np.hstack([model.intercepts_[0] for model in models]) - scale.mean_ @ inward
    outward = np.hstack([model.coefs_[1][:, 0] for model in models]) / FITS
    return {
        "measures": dict(zip(names, _rounded(inward), strict=True)),
        "units": _rounded(np.column_stack([biases, outward])),
        "bias": _rounded(np.mean([model.intercepts_[1][0] for model in models])),
    }


def fit_all(rows_for: dict[str, list[Row]]) -> dict[str, Any]:
    """For each question, and each choice of the models that bear on it."""
    fitted: dict[str, Any] = defaultdict(dict)
    for question, rows in rows_for.items():
        names = list(rows[0][0])
        bearing = weighing.models_behind(names).split()
        for size in range(len(bearing) + 1):
            for chosen in combinations(bearing, size):
                kept = [name for name in names if weighing.models_behind([name]) in ("", *chosen)]
                fitted[question][" ".join(chosen)] = fit(rows, kept)
    return fitted


def main(data: Path, readers: Readers) -> None:
    random = Random(SEED)
    labelled = [*examples.written(), *examples.near_slips(random), *examples.from_tatoeba(data, random)]
    # A situation has no translation to compare with.
    labelled = [replace(example, cue="") if random.random() < 0.2 else example for example in labelled]
    assert readers.likeness
    probes = [round(readers.likeness(*texts), 3) for texts in weighing.PROBES]
    fitted = fit_all(rows_from(labelled, readers)) | {"probes": probes}
    weighing.WEIGHTS.write_text(json.dumps(fitted) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), readers_of(TextModels.of(Settings(_env_file=None))))
