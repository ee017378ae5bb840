"""Turning text into a model's tokens."""

import json
import threading
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models

_SPECIAL_PIECES = 4  # They come first, and the file's template names them by number.


class Tokens(NamedTuple):
    ids: list[int]
    type_ids: list[int]


def _hashes(pieces: Iterable[str]) -> NDArray[np.int64]:
    """Of their UTF-8: as strings, "ck" and "正" are the same bytes in memory, and so have the same hash."""
    return np.fromiter((hash(piece.encode()) for piece in pieces), np.int64)


class LeanUnigram:
    """The library's tree of 250,000 pieces takes 285 MB. This gives it only those that are in the text."""

    def __init__(self, described: dict[str, Any]) -> None:
        pieces = described["model"]["vocab"]
        hashes = _hashes(piece for piece, _ in pieces)
        self._numbers = hashes.argsort()
        self._hashes = hashes[self._numbers]
        self._scores = np.fromiter((score for _, score in pieces), np.float64)
        self._longest = max(len(piece) for piece, _ in pieces)
        self._unknown: int = described["model"]["unk_id"]
        # An unknown character's cost is reckoned from the rarest piece.
        described["model"]["vocab"] = [*pieces[:_SPECIAL_PIECES], pieces[self._scores.argmin()]]
        self._always: dict[str, float] = dict(described["model"]["vocab"])
        self.library: Any = Tokenizer.from_str(json.dumps(described))
        self._one_at_a_time = threading.Lock()

    def _numbers_of(self, pieces: Sequence[str]) -> list[int]:
        wanted = _hashes(pieces)
        places = self._hashes.searchsorted(wanted) % len(self._hashes)
        return list(map(int, np.where(self._hashes[places] == wanted, self._numbers[places], self._unknown)))

    def _pieces_in(self, text: str) -> dict[str, float]:
        words = self.library.pre_tokenizer.pre_tokenize_str(self.library.normalizer.normalize_str(text))
        runs = [
            word[start:end]
            for word, _ in words
            for start in range(len(word))
            for end in range(start + 1, min(len(word), start + self._longest) + 1)
        ]
        found = zip(runs, self._numbers_of(runs), strict=True)
        return {run: float(self._scores[number]) for run, number in found if number != self._unknown}

    def encode(self, *texts: str) -> Tokens:
        with self._one_at_a_time:
            pieces = reduce(or_, map(self._pieces_in, texts), self._always)
            self.library.model = models.Unigram(list(pieces.items()), self._unknown)
            encoded = self.library.encode(*texts)
        return Tokens(self._numbers_of(encoded.tokens), encoded.type_ids)


def read_tokenizer(file: Path, most_tokens: int | None) -> Any:
    described = json.loads(file.read_bytes())
    model = described["model"]
    is_like_xlm = model.get("type") == "Unigram" and model["unk_id"] == _SPECIAL_PIECES - 1
    lean = LeanUnigram(described) if is_like_xlm and described["normalizer"] else None
    library: Any = lean.library if lean else Tokenizer.from_file(str(file))
    library.no_padding()
    if most_tokens:
        library.enable_truncation(most_tokens)
    return lean or library
