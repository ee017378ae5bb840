"""Cards as CSV or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@＝＋－＠].*|[\d\s.,:/%$eE-]*\d[\d\s.,:/%-]*|true|false)", re.I | re.S)


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell) else cell


def cell(value: Any) -> Any:
    if isinstance(value, tuple):
        value = " | ".join(value)
    return guarded(value) if isinstance(value, str) else value


def as_table(heading: Iterable[str], rows: Iterable[Iterable[Any]], separator: str = ",") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(heading)
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a BOM.


def as_csv(records: Sequence[Mapping[str, Any]], separator: str = ",") -> bytes:
    return as_table(records[0] if records else ("text", "meaning"), (r.values() for r in records), separator)


def as_json_lines(records: Iterable[Mapping[str, Any]]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()
