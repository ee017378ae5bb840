"""Telling one kind of question bank from another, by what is in it."""

from typing import NamedTuple

from adapters.banks.entries import Entry, Written, entry_of
from adapters.banks.paper import read_paper
from adapters.banks.table import read_table
from adapters.decks import pages
from adapters.decks.cells import cells_in, check_size, decode
from adapters.decks.workbook import sheets_in
from adapters.decks.zipped import Zipped
from core.classroom.syllabus import MOST_QUESTIONS
from core.errors import Refusal

_LONGEST = 2_000_000  # Characters. The most questions that a class can have fit in far fewer.


class Bank(NamedTuple):
    entries: list[Entry]
    unused: list[str]  # Columns and sheets.


def _of_workbook(content: bytes, package: Zipped) -> tuple[list[Written], list[str]]:
    written: list[Written] = []
    unused: list[str] = []
    for title, rows in sheets_in(content, package):
        below, headings = read_table(rows) or ([], [title])
        written += below
        unused += headings
    return written, unused


def _of_text(text: str) -> tuple[list[Written], list[str]]:
    if len(text) > _LONGEST:
        raise Refusal("too-many-questions", limit=MOST_QUESTIONS)
    return read_table(cells_in(text, as_typed=False)) or (read_paper(text), [])


def _read(content: bytes) -> tuple[list[Written], list[str]]:
    if pages.is_pdf(content):
        return _of_text(pages.lines_of_pdf(content))
    if not content.startswith(b"PK\x03\x04"):
        return _of_text(decode(content))
    package = Zipped(content)
    if pages.WORD_BODY in package.names:
        blocks = pages.blocks_of_docx(content)
        rows = [(line, cells) for line, cells in enumerate(blocks, 1) if len(cells) > 1 and any(cells)]
        return read_table(rows) or (read_paper(pages.as_lines(blocks)), [])
    if "xl/workbook.xml" not in package.names:
        raise Refusal("not-a-bank")
    return _of_workbook(content, package)


def read_bank(content: bytes, usual_concept: str) -> Bank:
    """`usual_concept` is for questions that name none."""
    check_size(len(content))
    written, unused = _read(content)
    if not written:
        raise Refusal("not-a-bank")
    if len(written) > MOST_QUESTIONS:
        raise Refusal("too-many-questions", limit=MOST_QUESTIONS)
    return Bank([entry_of(each, usual_concept) for each in written], list(dict.fromkeys(unused)))
