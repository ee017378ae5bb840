"""A text model's row for each token. It stays in a file, since a sentence needs only a few."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

FILE = "words.bin"


@dataclass(frozen=True)
class WordTable:
    path: Path
    width: int

    def rows(self, tokens: Iterable[int]) -> bytes:
        """Read, not mapped: a mapping brings in each row's neighbours, and in time the whole table."""
        found = []
        with self.path.open("rb", buffering=0) as file:
            for token in tokens:
                file.seek(int(token) * self.width)
                found.append(file.read(self.width))
        return b"".join(found)
