"""Telling sentences from a table: a comma in them is no separator."""

import re
from collections.abc import Sequence

from adapters.decks.cells import Cells
from adapters.decks.columns import header_in
from core.errors import Refusal
from core.language.normalise import has_han, language_of
from core.work import prose

CLIPPING_END = re.compile(r"(?m)^={10}\s*$")
_CUE = re.compile(r"(?m)^[\d:.,]+ *--> *[\d:.,]+|^\[Script Info\]|^\[\d\d:\d\d\.\d+\]")
_END_OF_A_SENTENCE = re.compile(r"[.!?。！？…][\"”’')]?\s*$")
_SAMPLE = 300


class RunningText(Refusal):
    """No deck. Its phrases can be picked instead."""

    def __init__(self) -> None:
        super().__init__("is-running-text")


def is_subtitles(text: str) -> bool:
    return bool(_CUE.search(text[:2000]))


def is_clippings(text: str) -> bool:
    return bool(CLIPPING_END.search(text) and re.search(r"(?m)^- .*\|", text))


def _runs_on(cells: Sequence[str], line: str) -> bool:
    """The cut falls inside a sentence: at a comma with its space, and the same language goes on."""
    if len(cells) < 2 or len({language_of(cell) for cell in cells if cell.strip()}) > 1:
        return False
    first, second = cells[0].strip(), cells[1].strip()
    between = re.escape(first[-20:]) + r"(?:[,;:] | [-–—]+ |[，；：])\s*" + re.escape(second[:20])
    is_worded = len(line.split()) > 3 or (language_of(line) == "zh" and len(line) > 8)
    return is_worded and bool(re.search(between, line)) and not _END_OF_A_SENTENCE.search(first)


def _is_a_definition(cells: Sequence[str], line: str) -> bool:
    """`deadline, the time by which it is due`, or `Scope: What the work covers.`"""
    is_short = len(cells[0]) <= 5 if has_han(cells[0]) else len(cells[0].split()) <= 3
    is_after_a_comma = line.partition(cells[0].strip())[2].startswith((",", "，"))
    is_a_sentence = not cells[0].strip()[:1].islower() and _END_OF_A_SENTENCE.search(line)
    return is_short and not (is_after_a_comma and is_a_sentence)


def is_cut_at_commas(text: str, rows: Sequence[Cells]) -> bool:
    """Whether the rows may be sentences. Raises RunningText where they surely are."""
    if not rows or "\t" in text[:20_000].strip() or header_in(rows):
        return False
    lines = re.split(r"\r\n|\r|\n", text[:200_000])
    sample = [
        ([cell for cell in cells if cell.strip()], lines[line - 1])
        for line, cells in rows[:_SAMPLE]
        if line <= len(lines)
    ]
    cut = sum(_runs_on(*row) and not _is_a_definition(*row) for row in sample)
    whole = [cells[0] for cells, _ in sample if len(cells) == 1]
    sentences = cut + sum(len(cell.split()) > 3 or bool(_END_OF_A_SENTENCE.search(cell)) for cell in whole)
    if not sentences or cut + len(whole) < 0.6 * len(sample):
        return False
    if prose.is_english(text):
        raise RunningText
    return cut > 0
