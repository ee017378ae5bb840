"""From a file's bytes to rows of cells, whatever its encoding and separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import chardet

from adapters.decks.lines import lines_of
from adapters.decks.lists import sides_of, unfolded
from core.collection.importing import MOST_BYTES
from core.errors import Refusal
from core.language.normalise import has_han

Cells = tuple[int, list[str]]  # The line that the row starts on, and its cells.

_SEPARATORS = "\t,;|，；｜"
# What Windows and phones save in the languages that Mynah knows. Each further one causes more misreadings.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "gb18030", "big5hkscs", "cp932", "cp949", "cp1251", "cp1252",
)  # fmt: skip
_PLAIN_STRETCH = re.compile(rb"([ -~]{3})[ -~]{4,}([ -~]{3})")
_BINARY = (
    b"PK\x03\x04",
    b"%PDF",
    b"\xd0\xcf\x11\xe0",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"SQLite format",
    b"\x1f\x8b",
)
_LONGEST_RECORD = 50  # Lines. A quote that is still open after so many was never meant as one.


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("file-too-big", limit=MOST_BYTES // 2**20)


def encoding_of(content: bytes) -> str:
    # Long stretches of English would outvote the few Chinese words in a deck.
    found = chardet.detect(
        _PLAIN_STRETCH.sub(rb"\1 \2", content), max_bytes=MOST_BYTES, include_encodings=_ENCODINGS
    )
    return found["encoding"] or "utf-8"


def decode(content: bytes) -> str:
    check_size(len(content))
    if content.startswith(_BINARY):
        raise Refusal("not-a-table")
    try:
        text = content.decode(encoding_of(content)).rstrip("\0\x1a")
    except UnicodeDecodeError as failure:
        raise Refusal("bad-encoding", line=content.count(b"\n", 0, failure.start) + 1) from None
    if binary := re.search(r"[\x00-\x08]", text):
        raise Refusal("bad-encoding", line=text.count("\n", 0, binary.start()) + 1)
    text = text.lstrip("\ufeff")
    if text.startswith("```") and text.rstrip().endswith("```"):  # Copied from a chat.
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    return text


def records_in(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str], bool]]:
    """Each record, and whether its quotes follow the CSV rules. If not, they are part of the text."""
    index = 0
    while index < len(lines):
        cells, used, well_quoted = lines[index].split(separator), 1, True
        if '"' in lines[index]:
            following = (f"{line}\n" for line in lines[index : index + _LONGEST_RECORD])
            reader = csv.reader(following, delimiter=separator, strict=True, skipinitialspace=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                well_quoted = False
        yield index + 1, cells, well_quoted
        index += used


def _fit(lines: Sequence[str], separator: str) -> tuple[float, float, float]:
    """How well a separator splits the first rows: at all, between the languages, and evenly."""
    rows = [cells for _, cells, _ in islice(records_in(lines, separator), 300) if "".join(cells).strip()]
    split = [[cell for cell in cells if cell.strip()] for cells in rows if len(cells) > 1]
    if not split:
        return 0, 0, 0
    apart = sum(any(map(has_han, cells)) and not all(map(has_han, cells)) for cells in split)
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    share = len(split) / len(rows)
    # A tab is hardly ever part of a sentence, while full-width commas nearly always are.
    trust = 2.0 if separator == "\t" and share > 0.4 else 1.0 if separator.isascii() else 0.6
    return round(share * trust, 1), round(apart / len(rows), 1), max(widths.values()) / len(rows)


def split_lines(text: str) -> list[str]:
    """Every line, however many are empty. The readers use `lines_of`, which does not keep them all."""
    lines_of(text)  # It refuses what is past the limits.
    return re.split(r"\r\n|\r|\n", text)


def _is_typed_list(lines: Sequence[str], separator: str) -> bool:
    """Sentences hold commas, but a table has its separator in nearly every row, between the languages."""
    sample = [line for line in lines[:300] if line.strip()]
    cut = [sides for sides in map(sides_of, sample) if len(sides) == 2]
    at_the_cut = sum(
        sides[0].rstrip('" ').endswith(separator) or sides[1].lstrip('" ').startswith(separator)
        for sides in cut
    )
    tabled = sum(separator in line for line in sample)
    is_unlikely = tabled < 0.5 * len(cut) or (
        separator in ",，" and at_the_cut < 0.2 * len(cut) and sum(" - " in line for line in sample) >= tabled
    )
    return len(cut) >= 0.6 * len(sample) > 0 and is_unlikely


def cells_in(text: str, *, as_typed: bool = True) -> list[Cells]:
    """The rows that are not empty. A typed list is cut in two, or without `as_typed` has no rows."""
    numbers, texts = lines_of(text)
    if (lines := unfolded(texts)) is not texts:
        numbers = list(range(1, len(lines) + 1))
    if declared := re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], ""
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(lines, candidate))
        if _is_typed_list(lines, separator):
            typed = zip(numbers, lines, strict=True) if as_typed else ()
            return [(number, sides_of(line)) for number, line in typed if line.strip()]
    records = list(records_in(lines, separator))
    if separator == "\t" and not all(well_quoted for _, _, well_quoted in records):
        # One literal quote shows that this file does not quote at all.
        records = [(place, line.split("\t"), True) for place, line in enumerate(lines, 1)]
    return [(numbers[place - 1], cells) for place, cells, _ in records if "".join(cells).strip()]
