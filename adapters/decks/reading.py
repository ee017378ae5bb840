"""Telling one kind of deck file from another, by what is in it and not by its name."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from adapters.decks import columns, kana_list, markdown, pages, questions, running_text, word_books, word_list
from adapters.decks.anki import COLLECTIONS, read_package
from adapters.decks.anki_text import is_anki_text, read_anki_text
from adapters.decks.cells import cells_in, check_size, decode
from adapters.decks.choosing import Choices
from adapters.decks.headwords import UNGLOSSED, entry_in
from adapters.decks.lists import is_a_list
from adapters.decks.running_text import RunningText
from adapters.decks.table import rows_from, rows_of_sheet
from adapters.decks.workbook import read_workbook
from adapters.decks.zipped import Zipped
from core.accounts.archive import model as archives
from core.cards.model import LONGEST_SIDE
from core.chat import shorten
from core.collection.importing import MOST_BYTES, Guess, Row
from core.errors import Refusal
from core.language import entries, tongues
from core.language.bilingual import LookUp, built_in
from core.language.normalise import has_han, language_of

BIGGEST_PACKAGE = 300 * 2**20  # On the command line. A chat carries 20 MB.
_SAMPLE = 60_000


def is_archive(content: bytes) -> bool:
    plain = content.replace(b"\0", b"") if b"\0" in content[:4] else content
    return (
        b"{" in plain[:20]
        and re.search(rb'"format"\s*:\s*"%b"' % archives.FORMAT.encode(), plain) is not None
    )


def is_text(content: bytes) -> bool:
    return not content.startswith((b"PK\x03\x04", b"%PDF-", word_books.KINDLE))


def size_limit(start: bytes) -> int:
    """Packages and archives hold media, so they may be bigger than a table."""
    return BIGGEST_PACKAGE if start.startswith(b"PK\x03\x04") or is_archive(start) else MOST_BYTES


def _is_a_table(text: str) -> bool:
    """Its separator comes between a word and its meaning, and not only between senses."""
    rows = cells_in(text[:_SAMPLE].rpartition("\n")[0] if len(text) > _SAMPLE else text, as_typed=False)
    if not (split := [cells for _, cells in rows if len(cells) > 1]):
        return False
    if columns.header_in(rows):
        return True
    firsts = (next((cell for cell in cells if re.search(r"[^\W\d_]", cell)), "") for cells in split)
    is_cut_late = sum(has_han(cell) and bool(re.search("[A-Za-z]", cell)) for cell in firsts) > 0.3 * len(
        split
    )
    width, count = Counter(map(len, split)).most_common(1)[0]
    is_even = (
        count >= 0.97 * len(split)
        or '"' in text[:_SAMPLE]
        or (count >= 0.5 * len(split) and "\t" in text[:_SAMPLE] and width > 2)
    )
    start = next(place for place, (_, cells) in enumerate(rows) if len(cells) > 1)
    is_unbroken = len(split) == len(rows) - start or (width > 2 and len(split) > 0.7 * len(rows))
    return is_even and is_unbroken and not is_cut_late


def _is_a_word_list(text: str) -> bool:
    return word_list.is_bare(text) or (word_list.has_entries(text) and not _is_a_table(text))


def _is_in_two_languages(text: str) -> bool:
    """Nearly every line has two sides, and just one of them is English."""
    rows = [cells for _, cells in cells_in(text[:_SAMPLE])[:100]]
    pairs = [cells for cells in rows if len(cells) == 2 and all(map(str.strip, cells))]
    if len(pairs) < max(2, 0.8 * len(rows)):
        return False
    one, other = (" ".join(side) for side in zip(*pairs, strict=True))
    return tongues.looks_english(one) != tongues.looks_english(other)


def _plain(text: str) -> str:
    """With one kind of line end, and none of the colours that a copy from a terminal has."""
    return re.sub(r"\x1b\[[\d;]*m", "", text).replace("\r\n", "\n").replace("\r", "\n")


def is_plainly_a_deck(text: str) -> bool:
    text = _plain(text[: 2 * _SAMPLE])
    if running_text.is_subtitles(text):
        return False
    is_exported = is_anki_text(text) or word_books.is_a_wordbook(text) or word_books.is_json(text)
    is_markdown = markdown.has_table(text) or markdown.has_flashcards(text)
    return (
        is_exported
        or is_markdown
        or word_list.is_bare(text)
        or word_list.is_mostly_entries(text)
        or kana_list.has_kana_entries(text)
        or questions.has_questions(text)
        or _is_in_two_languages(text)
    )


def is_a_pasted_list(text: str) -> bool:
    """In a message that asks for nothing."""
    lines = [line for line in text.splitlines() if line.strip()]
    is_bare = len(lines) >= 5 and word_list.is_bare(text)
    is_marked = sum(entry_in(line).is_marked for line in lines[:20]) >= 3 and word_list.is_mostly_entries(
        text
    )
    return is_a_list(text) or is_bare or is_marked


def _is_mostly_a_table(blocks: Sequence[list[str]]) -> bool:
    written = [cells for cells in blocks if "".join(cells).strip()]
    return sum(len(cells) > 1 for cells in written) > 0.6 * len(written)


def is_a_word_file_of_cards(blocks: Sequence[list[str]]) -> bool:
    if not _is_mostly_a_table(blocks):
        text = pages.as_lines(blocks)
        return is_plainly_a_deck(text) or is_a_list(text)
    rows = [cells for cells in blocks if len(cells) > 1]
    is_of_terms = sum(any(map(entries.is_a_term, cells[:2])) or has_han("".join(cells)) for cells in rows)
    return is_of_terms >= 0.7 * len(rows)


def _read_word_file(content: bytes, choices: Choices) -> list[Row]:
    blocks = pages.blocks_of_docx(content)
    if not is_a_word_file_of_cards(blocks):
        raise RunningText
    if not _is_mostly_a_table(blocks):
        return read_text(pages.as_lines(blocks), choices)
    return rows_of_sheet(
        [(line, cells) for line, cells in enumerate(blocks, 1) if "".join(cells).strip()], choices
    )


def read_text(text: str, choices: Choices) -> list[Row]:
    text = _plain(text)
    if is_anki_text(text):
        return read_anki_text(text, choices)
    if word_books.is_a_wordbook(text):
        return word_books.read_wordbook(text)
    if word_books.is_json(text):
        return word_books.read_json(text)
    if running_text.is_subtitles(text) or running_text.is_clippings(text):
        raise RunningText
    if markdown.has_table(text):
        return markdown.read_tables(text, choices)
    if not choices and markdown.has_flashcards(text):
        return markdown.read_flashcards(text)
    if not choices and questions.has_questions(text) and not _is_a_table(text):
        return questions.read_questions(text)
    if not choices and kana_list.has_kana_entries(text) and not _is_a_table(text):
        return kana_list.read_kana_list(text)
    if not choices and _is_a_word_list(listed := word_list.in_one_column(text)):
        return word_list.read_word_list(listed)
    cells = cells_in(text)
    is_cut_at_commas = not choices and running_text.is_cut_at_commas(text, cells)
    rows = rows_of_sheet(cells, choices) if cells else rows_from(cells, choices)
    return [replace(row, guess=Guess.COMMAS) for row in rows] if is_cut_at_commas else rows


def _read(content: bytes, choices: Choices) -> list[Row] | archives.Archive:
    if content.startswith(b"PK\x03\x04"):
        package = Zipped(content)
        if package.names.intersection(COLLECTIONS):
            return read_package(package, choices)
        check_size(len(content))
        if pages.WORD_BODY in package.names:
            return _read_word_file(content, choices)
        if "xl/workbook.xml" not in package.names:
            raise Refusal("not-a-table")
        return read_workbook(content, package, choices)
    if is_archive(content):
        return archives.parse(content.decode(json.detect_encoding(content), "replace"))
    check_size(len(content))
    if content.startswith(word_books.KINDLE):
        return word_books.read_kindle(content)
    if not content.startswith(b"%PDF-"):
        return read_text(decode(content), choices)
    if not is_plainly_a_deck(text := pages.lines_of_pdf(content)):
        raise RunningText
    return [replace(row, guess=row.guess or Guess.ENTRIES) for row in read_text(text, choices)]


def _glossed(row: Row, look_up: LookUp) -> Row:
    if (
        row.card is None
        or row.card.meaning != UNGLOSSED
        or row.guess not in (Guess.DICTIONARY, Guess.SIDE_BY_SIDE)
    ):
        return row
    if (entry := look_up(row.card.text)) is None:
        return Row(row.line, problem=Refusal("no-entry", word=row.card.text))
    found = {"meaning_language": language_of(entry.meaning), "reading": row.card.reading or entry.reading}
    return replace(row, card=replace(row.card, meaning=shorten(entry.meaning, LONGEST_SIDE), **found))  # type: ignore[arg-type]


def read_deck(content: bytes, choices: Choices, look_up: LookUp = built_in) -> list[Row] | archives.Archive:
    """Raises Refusal, or Ambiguous for a question that `choices` does not answer."""
    found = _read(content, choices)
    return found if isinstance(found, archives.Archive) else [_glossed(row, look_up) for row in found]
