"""English text as sentences and words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from core.language.normalise import compatible, with_apostrophes

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+")
_ABBREVIATIONS = (
    r"\b[A-Z]",
    r"[ap]\.m",
    r"\b(?:Mr|Ms|Dr|vs|Co)",
    r"\b(?:Mrs|e\.g|i\.e|Inc|Ltd)",
    r"\bProf",
    r"\bapprox",
)
SENTENCE_END = re.compile(
    "".join(rf"(?<!{short}\.)" for short in _ABBREVIATIONS) + r"(?<=[.?!…])\s+|(?<=[。？！])|\n"
)


@lru_cache(8192)
def words_in(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(with_apostrophes(compatible(text)).lower()))


def sentences_in(text: str) -> list[str]:
    return [part.strip() for part in SENTENCE_END.split(text) if any(map(str.isalnum, part))]


def holds(words: Sequence[str], run: Sequence[str]) -> bool:
    return f" {' '.join(run)} " in f" {' '.join(words)} "
