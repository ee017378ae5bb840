"""Fit the classifiers of requests and of tone, and print their figures with each example left out in turn.

Usage: python -m training.classifiers [requests] [tone]
"""

import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from adapters.language.encoder import Encoder
from bot.settings import Settings
from core.cards import starter
from core.language.classifier import Classifier, features_of, gist, likeness
from core.requests import meaning
from core.work import tone

HERE = Path(__file__).parent
PENALTY = 0.2
PENALTY_ALONE = 1.0
WORDS_WEIGHT = 0.4


def sections(file: Path) -> list[tuple[str, str]]:
    rows = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("[") and line.endswith("]") and line.isascii():
            kind = line.strip("[]")
        elif line and not line.startswith("# "):
            rows.append((line.replace("\\n", "\n"), kind))
    return rows


def _ridge(kernel: np.ndarray, wanted: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
    """Each example's votes, and its own chances with it left out. One factor calibrates both."""
    inverse = np.linalg.inv(kernel + penalty * np.eye(len(kernel)))
    votes = inverse @ wanted
    left_out = wanted - votes / np.diag(inverse)[:, None]

    def chances(factor: float) -> np.ndarray:
        odds = np.exp(factor * left_out)
        return odds / odds.sum(1, keepdims=True)

    factor = max(np.arange(1, 30, 0.25), key=lambda each: np.log(chances(each)[wanted == 1]).sum())
    return factor * votes, chances(factor)


def _small(weights: np.ndarray) -> np.ndarray:
    return (np.round(weights * 32) / 32).astype(np.float16)  # Few values, so the file packs well.


def _report(name: str, chances: np.ndarray, right: np.ndarray, rest: int) -> None:
    """For each threshold: of the examples not of the kind `rest`, those found; and of all, those mistaken."""
    guessed = chances.argmax(1)
    for least in (0.0, 0.3, 0.5, 0.7, 0.9):
        is_sure = chances.max(1) >= least
        found = np.mean((is_sure & (guessed == right))[right != rest])
        mistaken = np.mean(is_sure & (guessed != right) & (guessed != rest))
        print(f"  {name}, at {least}: {found:.1%} found, {mistaken:.1%} mistaken")


def fit(rows: list[tuple[str, str]], encoder: Encoder, rest: str) -> Classifier:
    texts = [text for text, _ in rows]
    kinds = sorted({kind for _, kind in rows})
    right = np.array([kinds.index(kind) for _, kind in rows])
    counts = Counter(feature for text in texts for feature in features_of(text))
    features = sorted(feature for feature, count in counts.items() if count > 1)
    rarity = np.log(len(texts) / np.array([counts[feature] for feature in features])) + 1
    embedded = np.array([encoder.embed(gist(text)) for text in texts])
    examples = np.round(63 * embedded / np.abs(embedded).max(1, keepdims=True)).astype(np.int8)
    blank = Classifier(
        np.array(kinds), np.array(features), rarity.astype(np.float16), None, None, examples, None
    )
    words = np.zeros((len(texts), len(features)), np.float32)
    for number, text in enumerate(texts):
        places, values = blank.weighted(text)
        words[number, places] = values
    wanted = np.eye(len(kinds))[right]
    shared = words @ words.T
    alone, by_words = _ridge(shared, wanted, PENALTY_ALONE)
    votes, by_both = _ridge(likeness(blank.vectors, blank.vectors) + WORDS_WEIGHT * shared, wanted, PENALTY)
    _report("By words", by_words, right, kinds.index(rest))
    _report("With the embedding", by_both, right, kinds.index(rest))
    together = WORDS_WEIGHT * words.T @ votes
    return replace(
        blank, alone=_small(words.T @ alone), together=_small(together), votes=votes.astype(np.float16)
    )


def main(names: list[str]) -> None:
    encoder = Encoder(Settings(_env_file=None).embedding_model)
    assert encoder.load()
    for name in names or ["requests", "tone"]:
        rows = [row for file in sorted((HERE / name).glob("*.txt")) for row in sections(file)]
        if name == "tone":
            rows += [(card.text, tone.FINE) for card in starter.read()]
        else:  # What a learner pastes is often a sentence like those of the pack.
            rows += [(card.text, "draft") for card in starter.read() if card.text.endswith(".")][::4]
        print(f"{name}: {len(rows)} examples")
        fitted = fit(rows, encoder, tone.FINE if name == "tone" else meaning.OTHER)
        np.savez_compressed(tone.FILE if name == "tone" else meaning.FILE, **asdict(fitted))


if __name__ == "__main__":
    main(sys.argv[1:])
