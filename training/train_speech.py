"""Fit what scores pronunciation and hears slips, on top of wav2vec2.

Usage: python -m training.train_speech DATA_FOLDER CACHE_FOLDER

It writes core/speech/weights.npz, and in the cache one set for each fold of speakers,
which benchmarks.speech reads.
"""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from benchmarks.hearings import FOLDS, SECOND_VOICE, TUNING_VOICE, Clip, Synthetic, clips_in, spoken_slips
from core.speech.weights import SHIPPED, Weights
from training.speech import scores, sounds
from training.speech.scores import Example


def network(name: object, clips: Sequence[Clip], native: Sequence[Synthetic], cache: Path) -> Weights:
    kept = cache / f"sounds-{name}.npz"
    if not kept.exists():
        np.savez(kept, **sounds.train(clips, native, cache))
    with np.load(kept) as stored:
        nothing = np.zeros(0, np.float32)
        return Weights(stored["hidden"].astype(np.float32), stored["sounds"], nothing, nothing, nothing)


def save(weights: Weights, file: Path) -> None:
    np.savez(file, **asdict(weights) | {"hidden": weights.hidden.astype(np.float16)})


def main(data: Path, cache: Path) -> None:
    cache.mkdir(exist_ok=True)
    clips, native = clips_in(data), sounds.native_speech(data)
    networks = [network(fold, [c for c in clips if c.fold != fold], native, cache) for fold in range(FOLDS)]
    whole = network("all", clips, native, cache)
    learners = [Example.of(clip, networks[clip.fold], cache) for clip in clips]
    voiced = [*spoken_slips(TUNING_VOICE), *spoken_slips(SECOND_VOICE), *scores.dropped_endings()]
    voices = [Example.of(clip, whole, cache) for clip in voiced]
    for fold in range(FOLDS):
        others = [example for example in learners if example.clip.fold != fold]
        save(scores.fit(others, voices, networks[fold]), cache / f"weights-{fold}.npz")
    save(scores.fit(learners, voices, whole), SHIPPED)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
