"""A text's lines, at a cost that does not grow with how many of them are empty."""

import re
from typing import NamedTuple

from core.collection.importing import MOST_ROWS
from core.errors import Refusal

LONGEST_LINE = 1_000_000
_FILLER = ' \t,;|，；｜"\xa0\u3000'
_CONTENT = re.compile(f"[^\n{_FILLER}]")
# Of a run of empty rows, those at each end are kept: one may close a quoted cell.
_EMPTY_KEPT = 2


class Lines(NamedTuple):
    numbers: list[int]
    texts: list[str]

    def add(self, number: int, text: str) -> None:
        if len(text) > LONGEST_LINE and len(text := text.rstrip(_FILLER)) > LONGEST_LINE:
            raise Refusal("line-too-long", line=number, limit=LONGEST_LINE)
        self.numbers.append(number)
        self.texts.append(text)


def _add_empty(lines: Lines, number: int, gap: str) -> int:
    """`gap` is whole rows with nothing but separators. Returns the number of the line after it."""
    count = gap.count("\n")
    first = gap.split("\n", _EMPTY_KEPT)[:-1]
    last = gap.rsplit("\n", _EMPTY_KEPT + 1)[-_EMPTY_KEPT - 1 : -1]
    kept = dict(enumerate(first)) | dict(enumerate(last, count - len(last)))
    for offset, text in kept.items():
        lines.add(number + offset, text)
    return number + count


def lines_of(text: str) -> Lines:
    """Every line with content and its number. Most of a long run of empty rows is left out."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    lines, number, position, filled = Lines([], []), 1, 0, 0
    while found := _CONTENT.search(text, position):
        start, end = text.rfind("\n", 0, found.start()) + 1, text.index("\n", found.start())
        if start > position:
            number = _add_empty(lines, number, text[position:start])
        if (filled := filled + 1) > MOST_ROWS + 20:
            raise Refusal("too-many-rows", limit=MOST_ROWS)
        lines.add(number, text[start:end])
        number += 1
        position = end + 1
    _add_empty(lines, number, text[position:])
    return lines
