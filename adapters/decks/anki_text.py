"""Anki's "Notes in Plain Text", which declares its layout in `#` lines."""

import html
import itertools
import re
from dataclasses import replace

from adapters.decks import notes
from adapters.decks.cells import records_in
from adapters.decks.choosing import Choices, chosen_columns
from adapters.decks.headings import field_of
from adapters.decks.lines import lines_of
from adapters.decks.markup import Field
from core.cards.model import tidy
from core.collection.importing import Row
from core.errors import Refusal

_HEADER = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|(?:tags|deck|notetype|guid) column):(.*)", re.I
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " ", "colon": ":"}


def is_anki_text(text: str) -> bool:
    return any(
        map(
            _HEADER.match,
            itertools.takewhile(lambda line: line.startswith("#"), text[:2000].lstrip().splitlines()),
        )
    )


def read_anki_text(text: str, choices: Choices) -> list[Row]:
    numbers, lines = lines_of(text)
    start = next(
        (number for number, line in enumerate(lines) if line and not line.startswith("#")), len(lines)
    )
    declared = {
        found[1].lower(): re.sub(r"(?<=\w)[,;\t]+$", "", found[2].strip(" "))
        for line in lines[:start]
        if (found := _HEADER.match(line))
    }
    separator = (
        _SEPARATORS.get(declared.get("separator", "").strip().lower())
        or declared.get("separator", "")[:1]
        or "\t"
    )
    # A spreadsheet that saved the file again may have used another.
    separator = next(
        (mark for mark in (separator, "\t", ";", ",") if mark in "".join(lines[start : start + 3])), separator
    )
    special = {
        key.split()[0]: int(value) - 1
        for key, value in declared.items()
        if key.endswith(" column") and value.strip().isdecimal()
    }
    records = [
        (numbers[start + place - 1], cells)
        for place, cells, _ in records_in(lines[start:], separator)
        if "".join(cells).strip()
    ]
    if not records:
        raise Refusal("only-a-header")

    def ordinary(cells: list[str]) -> list[str]:
        return [cell for column, cell in enumerate(cells) if column not in special.values()]

    headings = ordinary(declared["columns"].split(separator)) if "columns" in declared else []
    named = {field_of(heading): column for column, heading in enumerate(headings)}
    columns = (named["text"], named["meaning"]) if {"text", "meaning"} <= named.keys() else (0, 1)
    columns = chosen_columns(choices, "", headings or [""] * len(ordinary(records[0][1]))) or columns
    is_html = declared.get("html", "true").strip().lower() != "false"
    rows = []
    for line, cells in records:
        given = {name: tidy(cells[column]) for name, column in special.items() if 0 <= column < len(cells)}
        tags = tuple(tidy(f"{declared.get('tags', '')} {given.get('tags', '')}").split())
        try:
            made = notes.cards_of(
                [Field(cell if is_html else html.escape(cell)) for cell in ordinary(cells)], columns, tags
            )
        except Refusal as problem:
            rows.append(Row(line, problem=problem.with_traceback(None)))
            continue
        for number, card in made:
            if given.get("guid"):
                card = replace(
                    card,
                    source_key=f"anki:{given['guid']}:{number}",
                    source_version=notes.fingerprint(0, *cells),
                )
            deck = given.get("deck") or tidy(declared.get("deck", ""))
            rows.append(Row(line, card, deck="" if deck == "Default" else deck))
    return rows
