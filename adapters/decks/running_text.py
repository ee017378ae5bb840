"""Telling sentences from a table: a comma in them is no separator."""

import re
from collections.abc import Sequence

from adapters.decks.cells import Cells
from adapters.decks.columns import header_in
from core.errors import Refusal
from core.language.normalise import language_of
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


def is_cut_at_commas(text: str, rows: Sequence[Cells]) -> bool:
    """Whether the rows may be sentences. Raises RunningText where they surely are."""
    sample = rows[:_SAMPLE]
    if not sample or "\t" in text[:20_000].strip() or header_in(sample):
        return False
    lines = re.split(r"\r\n|\r|\n", text[:200_000])
    cut = [
        (cells, lines[line - 1])
        for line, cells in sample
        if line <= len(lines) and _runs_on(cells, lines[line - 1])
    ]
    whole = [cells[0] for _, cells in sample if len(cells) == 1]
    sentences = sum(len(cell.split()) > 3 or bool(_END_OF_A_SENTENCE.search(cell)) for cell in whole)
    if len(cut) + len(whole) < 0.7 * len(sample) or len(cut) + sentences < 0.5 * len(sample):
        return False
    # A term and its definition: `deadline, the time by which it is due`.
    defined = sum(len(cells[0].split()) <= 3 and not _END_OF_A_SENTENCE.search(line) for cells, line in cut)
    is_even = len({len(cells) for _, cells in sample[1:]}) <= 1
    if defined >= 0.6 * len(sample) or (is_even and cut and all(cells[0][:1].islower() for cells, _ in cut)):
        return False
    is_a_glossary = (
        is_even
        and all(len(cells[0].split()) <= 3 and "," not in line[: len(cells[0]) + 1] for cells, line in cut)
        and cut
    )
    if prose.is_english(text) and not is_a_glossary:
        raise RunningText
    return bool(cut) and not is_a_glossary
