"""How often a draft mark is right about a rubric's point, with the local models and no language model.

Usage: python -m benchmarks.rubrics [--fit | SET ...]
"""

import json
import sys
from pathlib import Path
from statistics import mean

import numpy as np

from bot.services.text_models import TextModels
from bot.settings import Settings
from core.classroom import point_meaning, rubrics
from core.classroom.store import Basis, Piece
from core.language.sentences import sentences_in

FOLDER = Path(__file__).with_suffix("")
TUNING = ("tuning", "tuning_second")
_RIDGE = 0.02


def rows_of(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines() if line]


def fit(likeness):
    signs = [
        (point_meaning.signs_of(point.text, sentences_in(row["essay"]), likeness), met)
        for name in TUNING
        for row in rows_of(name)
        for point, met in zip(rubrics.blank_points(row["rubric"], is_spoken=False), row["met"], strict=True)
        if point.basis == Basis.MEANING
    ]
    for is_an_act in (True, False):
        values = np.array([each.values for each, _ in signs if each.is_an_act == is_an_act], float)
        truth = np.array([met for each, met in signs if each.is_an_act == is_an_act])
        weights = np.zeros(values.shape[1])
        for _ in range(50):
            chances = 1 / (1 + np.exp(-values @ weights))
            curve = values.T * (chances * (1 - chances)) @ values + _RIDGE * np.eye(len(weights))
            weights -= np.linalg.solve(curve, values.T @ (chances - truth) + _RIDGE * weights)
        print("An act" if is_an_act else "A topic", weights.round(1))


def is_decided(point):
    return point.basis != Basis.TEACHER and (point.basis, point.score) != (Basis.MEANING, 0.5)


def measure(name, likeness):
    judged, gaps, constant = [], [], []
    rows = rows_of(name)
    usual = mean(met for row in rows for met in row["met"])
    for row in rows:
        points = rubrics.drafted(row["rubric"], [Piece(0, 0, 0, row["essay"])], None, likeness)
        pairs = zip(points, row["met"], strict=True)
        judged += [(point.score == 1) == met if is_decided(point) else None for point, met in pairs]
        if any(point.basis != Basis.TEACHER for point in points):
            truth = np.average(row["met"], weights=[point.weight for point in points])
            gaps.append(abs(rubrics.mark_of(points) - truth))
            constant.append(abs(usual - truth))
    decided = [is_right for is_right in judged if is_right is not None]
    print(
        f"{name}: {len(rows)} essays, {len(judged)} points, {usual:.0%} met."
        f" Judged {len(decided) / len(judged):.0%},"
        f" {mean(decided):.0%} of them rightly. {len(gaps)} drafts, off by {100 * mean(gaps):.0f} points"
        f" on average; the same mark for all would be off by {100 * mean(constant):.0f}."
    )


def main():
    likeness = TextModels.of(Settings(_env_file=None)).fetched("en").likeness
    if "--fit" in sys.argv:
        fit(likeness)
        return
    for name in sys.argv[1:] or (*TUNING, "held_out"):
        measure(name, likeness)


if __name__ == "__main__":
    main()
