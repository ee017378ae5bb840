"""Diagnosis on real pupils' answers, its speed, and the rules against the learned policy in simulation.

Usage: python -m benchmarks.classes DATA_FOLDER
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

from core.classroom import beliefs, dina, steps
from training import comparison


def judged(expected, truth) -> tuple[float, float]:
    right, wrong = np.sort(expected[truth == 1]), np.sort(expected[truth == 0])
    below = (np.searchsorted(wrong, right, "left") + np.searchsorted(wrong, right, "right")) / 2
    return float(((expected > 0.5) == truth).mean()), float(below.mean() / len(wrong))


def hidden_answers(scores, needs, seed):
    hidden = np.random.default_rng(seed).random(scores.shape) < 0.2
    return judged(dina.fit_dina(np.where(hidden, np.nan, scores), needs).expected[hidden], scores[hidden])


def ten_items(scores, needs, seed, adaptive):
    """Fitted on half of the pupils, and tried on the other half."""
    chance = np.random.default_rng(seed)
    known, tried = np.array_split(chance.permutation(scores), 2)
    fitted, seen = dina.fit_dina(known, needs), np.full(tried.shape, np.nan)
    noises = [beliefs.Noise(*pair) for pair in zip(fitted.slip, fitted.guess, strict=True)]
    for _ in range(10):
        ready = dina.diagnose_with(fitted, seen, needs).ready
        worth = (
            np.array([list(map(beliefs.information, row, noises)) for row in ready])
            if adaptive
            else chance.random(seen.shape)
        )
        asked = np.arange(len(tried)), np.where(np.isnan(seen), worth, -1).argmax(axis=1)
        seen[asked] = tried[asked]
    return judged(dina.diagnose_with(fitted, seen, needs).expected[np.isnan(seen)], tried[np.isnan(seen)])


def simulated_class(pupils, items, concepts):
    chance = np.random.default_rng(0)
    needs = np.eye(concepts)[np.arange(items) % concepts].astype(bool) | (
        chance.random((items, concepts)) < 0.5 / concepts
    )
    held = chance.random((pupils, concepts)) < chance.uniform(0.3, 0.9, (pupils, 1))
    ready = (~held).astype(int) @ needs.T == 0
    return (chance.random(ready.shape) < np.where(ready, 0.9, 0.15)).astype(float), needs.astype(float), held


def main(data: Path) -> None:
    scores, needs = (np.loadtxt(data / "diagnosis/FrcSub" / name) for name in ("data.txt", "q.txt"))
    runs = {
        "20% hidden": hidden_answers,
        "10 adaptive items": partial(ten_items, adaptive=True),
        "10 random items": partial(ten_items, adaptive=False),
    }
    for name, run in runs.items():
        accuracy, area = np.mean([run(scores, needs, seed) for seed in range(10)], axis=0)
        print(f"{name}: accuracy {accuracy:.3f}, AUC {area:.3f}")
    scores, needs, held = simulated_class(200, 300, 50)
    started = time.perf_counter()
    recovered = ((dina.fit_dina(scores, needs).mastery > 0.5) == held).mean()
    print(
        f"200 simulated pupils, 300 items, 50 concepts: {time.perf_counter() - started:.1f} s, "
        f"{recovered:.1%} recovered"
    )
    mastery, started = {}, time.perf_counter()
    for score, row in zip(scores[0], needs, strict=True):
        beliefs.update(mastery, [str(n) for n in np.flatnonzero(row)], score, beliefs.Noise())
    print(f"An update after one answer: {(time.perf_counter() - started) / len(needs) * 1000:.3f} ms")
    print(comparison.report(comparison.measure(steps.wish_of_policy)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
