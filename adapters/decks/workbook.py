"""Excel's .xlsx. Each sheet with cards on it becomes a deck."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from typing import Any

from adapters.decks.cells import Cells
from adapters.decks.choosing import Choices
from adapters.decks.table import rows_of_sheet
from adapters.decks.zipped import Zipped
from core.cards.model import tidy
from core.collection.importing import MOST_ROWS, Row
from core.errors import Refusal

_MOST_UNPACKED = 200 * 2**20
_MOST_COLUMNS = 1000


def _text(value: Any) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _sheets(content: bytes) -> Iterator[tuple[str, list[Cells]]]:
    import openpyxl

    with (
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as book,
    ):
        total = 0
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # Many programs declare them wrongly.
            rows = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if "".join(cells := list(map(_text, values[:_MOST_COLUMNS]))).strip():
                    rows.append((line, cells))
                    if (total := total + 1) > MOST_ROWS + 20:
                        raise Refusal("too-many-rows", limit=MOST_ROWS)
            if rows:
                width = max(len(cells) for _, cells in rows)
                yield sheet.title, [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def sheets_in(content: bytes, package: Zipped) -> list[tuple[str, list[Cells]]]:
    if package.declared > _MOST_UNPACKED:
        raise Refusal("unpacks-too-big", limit=_MOST_UNPACKED // 2**20)
    try:
        return list(_sheets(content))
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise Refusal("package-broken") from None


def read_workbook(content: bytes, package: Zipped, choices: Choices) -> list[Row]:
    sheets = sheets_in(content, package)
    found: dict[str, list[Row]] = {}
    problems = []
    for title, cells in sheets:
        try:
            found[title] = rows_of_sheet(cells, choices, title)
        except Refusal as problem:
            problems.append((title, problem))
    if not found:
        raise problems[0][1] if problems else Refusal("empty-file")
    rows = [
        replace(row, deck=tidy(title) if len(found) > 1 else "")
        for title, held in found.items()
        for row in held
    ]
    return rows + [Row(1, problem=Refusal("sheet-skipped", name=title)) for title, _ in problems]
