"""`mynah grade`: the quiz's grader, over JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any

from adapters.decks.cells import decode
from core.grading.grader import UNSPACED, grade
from core.grading.normalise import language_of


def _text(row: dict[str, Any], name: str) -> str:
    value = row.get(name)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f'"{name}" is missing, or is not text')
    return str(value)


def _grade_row(row: Any) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise ValueError("expected a JSON object")
    expected, others = _text(row, "expected"), row.get("alternatives") or []
    if not expected.strip():
        raise ValueError('"expected" is empty')
    if not isinstance(others, list) or not all(isinstance(other, str) for other in others):
        raise ValueError('"alternatives" must be a list of text')
    # A Chinese answer is the meaning of an English card.
    result = grade([expected, *others], _text(row, "answer"), loose=language_of(expected) in UNSPACED)
    return {"verdict": result.verdict, "errors": result.errors}


def grade_lines(content: bytes) -> Iterator[dict[str, Any]]:
    """One result for each line that is not empty. A bad line gives an `error`, and the rest go on."""
    for number, line in enumerate(decode(content).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            try:
                yield _grade_row(json.loads(line))
            except json.JSONDecodeError as failure:
                yield {"verdict": None, "errors": [], "error": f"line {number}: not JSON ({failure.msg})"}
            except (ValueError, RecursionError) as failure:
                yield {"verdict": None, "errors": [], "error": f"line {number}: {failure}"}
