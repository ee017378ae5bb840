"""A teacher's own tables: pupils by items, and items by skills."""

import math
from collections import Counter
from dataclasses import dataclass

from adapters.decks.cells import Cells, decode, records_in
from adapters.decks.lines import lines_of
from adapters.decks.workbook import sheets_in
from adapters.decks.zipped import Zipped
from core.cards.model import tidy
from core.chat import shorten
from core.errors import Refusal
from core.language.normalise import fold

MOST_CELLS = 5_000_000
MOST_SKILLS = 200
_MISSING = {"", "na", "n/a", "nan", "-", "?", ".", "null", "缺考"}
_WORDS = {
    "true": 1.0,
    "false": 0.0,
    "yes": 1.0,
    "no": 0.0,
    "对": 1.0,
    "错": 0.0,
    "√": 1.0,
    "✓": 1.0,
    "×": 0.0,
}


@dataclass(frozen=True)
class Grid:
    rows: list[str]
    columns: list[str]
    values: list[list[float]]


def _score(cell: str) -> float | None:
    """None for what is no score, and NaN for no answer."""
    if (plain := cell if cell in ("0", "1") else fold(cell).lstrip("'")) in _MISSING:
        return math.nan
    try:
        value = (
            _WORDS[plain]
            if plain in _WORDS
            else float(plain.rstrip("%").replace(",", ".")) / (100 if "%" in plain else 1)
        )
    except ValueError:
        return None
    return value if 0 <= value <= 1 else None


def _is_words(cell: str) -> bool:
    return _score(cell) is None and any(map(str.isalpha, cell))


def _cells(content: bytes) -> list[Cells]:
    if content.startswith(b"PK\x03\x04"):
        return next((rows for _, rows in sheets_in(content, Zipped(content))), [])
    numbers, lines = lines_of(decode(content))
    sample = [line for line in lines[:200] if line.strip()]
    if separator := next(
        (mark for mark in "\t;,|，" if 2 * sum(mark in line for line in sample) > len(sample)), None
    ):
        return [
            (numbers[place - 1], cells)
            for place, cells, _ in records_in(lines, separator)
            if "".join(cells).strip() and not cells[0].startswith("sep=")
        ]
    return [(number, line.split()) for number, line in zip(numbers, lines, strict=True) if line.strip()]


def read_grid(name: str, content: bytes) -> Grid:
    """Title rows, a header and leading columns of names are each optional."""
    rows = _cells(content)
    if sum(len(cells) for _, cells in rows) > MOST_CELLS:
        raise Refusal("too-many-cells", name=name, limit=MOST_CELLS)

    def is_data(cells: list[str]) -> bool:
        scores = [score for cell in cells if cell.strip() and (score := _score(cell)) is not None]
        is_numbering = [cell.strip() for cell in cells[-2:]] == [str(len(cells) - n) for n in (1, 0)] and len(
            cells
        ) > 1
        is_numbering |= len(cells) > 2 and [cell.strip() for cell in cells[-2:]] == [
            str(len(cells) - n) for n in (2, 1)
        ]
        return (
            not all(map(math.isnan, scores))
            and not is_numbering
            and 2 * len(scores) >= sum(bool(c.strip()) for c in cells) - 1
        )

    if (start := next((n for n, (_, cells) in enumerate(rows) if is_data(cells)), None)) is None:
        raise Refusal("no-scores", name=name)
    heading, body = rows[start - 1][1] if start else [], rows[start:]
    body = [(line, cells) for line, cells in body if cells != heading]
    width = max(
        max((n + 1 for n, cell in enumerate(cells) if cell.strip()), default=0)
        for cells in (heading, *(cells for _, cells in body))
        if len(cells) <= len(body[0][1]) or cells is not heading
    )

    def is_label(column: int) -> bool:
        held = [cells[column].strip() for _, cells in body if column < len(cells)]
        counts = held in ([str(n + first) for n in range(len(held))] for first in (0, 1)) and len(held) > 2
        return counts or not any(held) or 2 * sum(_score(cell) is None for cell in held) > len(held)

    first = next((column for column in range(width) if not is_label(column)), width)
    # Names or remarks may also stand further along. A column of totals is not passed over, but refused.
    kept = [
        c
        for c in range(first, width)
        if 2 * sum(c < len(cells) and _is_words(cells[c]) for _, cells in body) <= len(body)
    ]
    values = []
    usual = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    for line, cells in body:
        if len(cells) < min(width, usual) or any(cell.strip() for cell in cells[usual:]):
            raise Refusal("ragged-row", name=name, line=line, found=len(cells), expected=usual)
        scored = [cells[column] if column < len(cells) else "" for column in kept]
        if (bad := next((cell for cell in scored if _score(cell) is None), None)) is not None:
            raise Refusal("bad-score", name=name, line=line, value=shorten(bad, 30))
        values.append([score for cell in scored if (score := _score(cell)) is not None])
    names = [
        tidy(" ".join(c for n, c in enumerate(cells) if n not in kept)) or str(number)
        for number, (_, cells) in enumerate(body, 1)
    ]
    titles = (
        [heading[column] for column in kept]
        if len(heading) >= width
        else heading
        if len(heading) == len(kept)
        else []
    )
    return Grid(names, [tidy(title) for title in titles] or [str(n + 1) for n in range(len(kept))], values)


def paired(answers: Grid, skills: Grid) -> Grid:
    """The skills, with one row for each column of the answers, in that order."""
    count = len(answers.columns)
    if len(skills.rows) != count == len(skills.columns):
        skills = Grid(
            skills.columns, skills.rows, [list(column) for column in zip(*skills.values, strict=True)]
        )
    if len(skills.rows) != count:
        raise Refusal("tables-differ", items=count, rows=len(skills.rows))
    if len(skills.columns) > MOST_SKILLS:
        raise Refusal("too-many-cells", name="SKILLS", limit=MOST_SKILLS * count)
    needs = [[0.0 if math.isnan(value) else value for value in row] for row in skills.values]
    if sorted(skills.rows) == sorted(answers.columns) and len(set(skills.rows)) == count:
        needs = [needs[skills.rows.index(name)] for name in answers.columns]
    for item, row in zip(answers.columns, needs, strict=True):
        if not any(row) or set(row) - {0, 1}:
            raise Refusal("item-needs-skills", item=item)
    return Grid(answers.columns, skills.columns, needs)
