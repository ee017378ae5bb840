"""Fit the weights that put CC-CEDICT's usual word first, on Tatoeba's translations.

python -m training.senses ../shared/data
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.language import cedict, chinese_words, lexicon, usual_senses
from core.language.normalise import simplified
from core.language.usual_senses import Usage

# Most words that are looked up are not in Tatoeba at all, so usage is counted on little of it too.
_SHARES_COUNTED = (0.03, 0.15, 0.6)
_STEPS = 400
Sentence = tuple[set[str], set[str]]


def _sentences(data: Path) -> list[Sentence]:
    found = []
    for line in (data / "decks/tatoeba-cmn-eng.tsv").read_text(encoding="utf-8-sig").strip().split("\n"):
        english, chinese, _ = line.split("\t")
        words = {lemma for word in re.findall("[a-z]+", english.lower()) for lemma in lexicon.lemmas(word)}
        found.append((words, set(chinese_words.words_in(simplified(chinese)))))
    return found


def _usage(sentences: Sequence[Sentence]) -> Usage:
    words, pairs = Counter[str](), Counter[str]()
    for english, chinese in sentences:
        words.update(chinese)
        for word in english:
            used = chinese.intersection(option.chinese for option in cedict.renderings(word))
            pairs.update(f"{cedict.key_of(word)}|{each}" for each in used)
    return Usage(dict(sorted(words.items())), dict(sorted(pairs.items())))


def _choices(counted: Usage, asked: Usage) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each English word, its options' features and the share of sentences that chose each."""
    chosen = defaultdict[str, dict[str, int]](dict)
    for pair, count in asked.pairs.items():
        english, chinese = pair.split("|")
        chosen[english][chinese] = count
    found = []
    for english, counts in chosen.items():
        options = cedict.renderings(english)
        shares = np.array([counts.get(option.chinese, 0) for option in options], float)
        if len(options) > 1 and shares.any():
            rows = np.array([usual_senses.features(english, option, counted) for option in options], float)
            found.append((rows, shares / shares.sum()))
    return found


def _weights(choices: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Multinomial logistic regression, by gradient descent."""
    rows, shares = (np.concatenate(part) for part in zip(*choices, strict=True))
    owner = np.repeat(np.arange(len(choices)), [len(each) for _, each in choices])
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):
        odds = np.exp(rows @ weights)
        weights += 0.5 * (shares - odds / np.bincount(owner, odds)[owner]) @ rows / len(choices)
    return weights


def main(data: Path) -> None:
    sentences = _sentences(data)
    random.Random(0).shuffle(sentences)
    cuts = [int(share * len(sentences)) for share in _SHARES_COUNTED]
    choices = [each for cut in cuts for each in _choices(_usage(sentences[:cut]), _usage(sentences[cut:]))]
    whole = _usage(sentences)
    fitted = {"weights": _weights(choices).round(3).tolist(), "words": whole.words, "pairs": whole.pairs}
    usual_senses.FILE.write_text(
        json.dumps(fitted, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8"
    )
    print(fitted["weights"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
