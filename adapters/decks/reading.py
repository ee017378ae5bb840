"""Telling one kind of deck file from another, by what is in it and not by its name."""

import json
import re

from adapters.decks.anki import COLLECTIONS, read_package
from adapters.decks.anki_text import is_anki_text, read_anki_text
from adapters.decks.cells import cells_in, check_size, decode
from adapters.decks.choosing import Choices
from adapters.decks.lines import lines_of
from adapters.decks.table import rows_from
from adapters.decks.workbook import read_workbook
from adapters.decks.zipped import Zipped
from core.accounts.archive import model as archives
from core.collection.importing import MOST_BYTES, Row
from core.errors import Refusal

BIGGEST_PACKAGE = 300 * 2**20  # On the command line. A chat carries 20 MB.
_COMMENTS = ("#", "//")
_JSON_LINES = re.compile(r'(?:(?:#|//).*\n){0,20}\s*\{\s*"')


def is_archive(content: bytes) -> bool:
    plain = content.replace(b"\0", b"") if b"\0" in content[:4] else content
    return (
        b"{" in plain[:20]
        and re.search(rb'"format"\s*:\s*"%b"' % archives.FORMAT.encode(), plain) is not None
    )


def size_limit(start: bytes) -> int:
    """Packages and archives hold media, so they may be bigger than a table."""
    return BIGGEST_PACKAGE if start.startswith(b"PK\x03\x04") or is_archive(start) else MOST_BYTES


def _json_lines(text: str) -> list[Row]:
    """What `mynah export -` writes."""
    records = []
    for number, line in zip(*lines_of(text), strict=True):
        try:
            records += (
                [(number, dict(json.loads(line)))] if line.strip() and not line.startswith(_COMMENTS) else []
            )
        except (ValueError, TypeError, RecursionError):
            raise Refusal("not-json", line=number) from None
    names = list(dict.fromkeys(name for _, record in records[:100] for name in record))
    listed = [
        (n, [" | ".join(map(str, v)) if isinstance(v, list) else str(v or "") for v in map(r.get, names)])
        for n, r in records
    ]
    return rows_from([(0, names), *listed], {})


def read_deck(content: bytes, choices: Choices) -> list[Row] | archives.Archive:
    """Raises Refusal, or Ambiguous for a question that `choices` does not answer."""
    if content.startswith(b"PK\x03\x04"):
        package = Zipped(content)
        if package.names.intersection(COLLECTIONS):
            return read_package(package, choices)
        if "xl/workbook.xml" not in package.names:
            raise Refusal("not-a-table")
        check_size(len(content))
        return read_workbook(content, package, choices)
    if is_archive(content):
        return archives.parse(content.decode(json.detect_encoding(content), "replace"))
    text = decode(content)
    if is_anki_text(text):
        return read_anki_text(text, choices)
    return _json_lines(text) if _JSON_LINES.match(text) else rows_from(cells_in(text), choices)
