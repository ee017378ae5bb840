"""From rows of cells to cards."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from adapters.decks import columns as layout
from adapters.decks import headwords, readings, word_list
from adapters.decks.cells import Cells, cells_in, decode
from adapters.decks.choosing import Choices, chosen_columns
from adapters.decks.columns import Columns, Header
from adapters.decks.export import unguarded
from adapters.decks.markup import Field
from core.cards.model import CLOZE, LONGEST_ANSWER, LONGEST_SIDE, PROBLEM, Card, tidy, tidy_lines
from core.collection.editing import new_card, parse_languages, split_list, split_tags
from core.collection.importing import MOST_ROWS, Guess, Row
from core.errors import Refusal
from core.language import entries
from core.language.normalise import fold, has_han
from core.learners.preferences import whole_number

_MAY_BE_LONG = ("meaning", "solution")
_OTHER_FORMS = re.compile(
    r"(?m)(?<=\n) *(?:时 ?态|名 ?词|形容词|副 ?词|比较级|最高级|复 ?数) ?[:：] ?[A-Za-z ,]+$"
)


def _plain(cell: str) -> str:
    """A dictionary's export breaks its lines with `<br>` or a written `\\n`. A card about either keeps it."""
    if not has_han(cell):
        return cell
    if entries.is_an_entry(cell) or "[" in cell:
        cell = re.sub(
            r"(?<=[^\x00-\x7f])[)\]]?(\\r)?\\n|(\\r)?\\n(?=[a-z]+\.|\[| *[^\x00-\x7f])", _break_of, cell
        )
    is_broken = re.search(r"(?i)\S\s*<br ?/?>\s*\S", cell) or (entries.is_an_entry(cell) and "<br" in cell)
    return Field(re.sub(r"<(?![/a-z])", "&lt;", cell)).lines if is_broken else cell


def _break_of(found: re.Match[str]) -> str:
    return found[0].partition("\\")[0] + "\n"


def _as_one_meaning(cell: str) -> str:
    """Lines that are senses need something between them when they are put on one."""
    lines = [line.strip().removeprefix("- ") for line in cell.splitlines() if line.strip()]
    if not entries.is_an_entry(cell):
        return cell
    joined = (
        line if entries.PART_OF_SPEECH.match(headwords.without_leader(line)) else f"；{line}"
        for line in lines
    )
    return entries.laid_out(" ".join(map(headwords.without_leader, joined))) if len(lines) > 1 else lines[0]


def _card(text: str, meaning: str, details: dict[str, Any]) -> Card:
    """Phonetics, a part of speech and a star may share a cell with the word or its meaning."""
    head = headwords.entry_in(f"{text} 词") if has_han(meaning) and not has_han(text) else None
    in_meaning, rest = readings.taken_from_start(meaning)
    if readings.has_ipa(in_meaning) and rest:
        meaning, details = rest, {"reading": in_meaning} | details
    if head and head.word and (head.reading or (head.is_marked and entries.is_a_term(head.word))):
        meaning = f"{head.meaning.removesuffix('词')} {meaning}"
        return headwords.card_of(replace(head, meaning=meaning), **details)
    if head and entries.is_an_entry(meaning):
        text = text.strip("*★☆△▲ ") or text
    return new_card(text, meaning, **details)


def _row(line: int, cells: Sequence[str], header: Header, width: int) -> Row:
    try:
        if any(cell.strip() for cell in cells[width:]):
            raise Refusal("extra-cells", found=len(cells), expected=width)
        given = {
            name: unguarded(cells[column].strip())
            for name, column in header.columns.items()
            if column < len(cells)
        }
        for name, value in given.items():
            if len(value) > (LONGEST_ANSWER if name in _MAY_BE_LONG else 5 * LONGEST_SIDE):
                raise Refusal("too-long", limit=LONGEST_ANSWER if name in _MAY_BE_LONG else LONGEST_SIDE)
        text, part, definition = (given.pop(name, "") for name in ("text", "part", "definition"))
        meaning = _plain(given.pop("meaning", ""))
        if entries.is_an_entry(meaning) and (forms := _OTHER_FORMS.findall(meaning)):
            meaning = _OTHER_FORMS.sub("", meaning)
            given["solution"] = "\n".join([*forms, given.get("solution", "")])
        meaning = _as_one_meaning(meaning) or definition.partition("\\n")[0]
        if meaning and layout.is_a_part_of_speech(part) and not entries.is_an_entry(meaning):
            meaning = f"{part.rstrip('.')}. {meaning}"
        details = header.languages | _details({name: value for name, value in given.items() if value})
        if "reading" in header.columns and not entries.is_a_term(text) and "\\n" in text:
            raise Refusal("broken-row")
        if not meaning and entries.is_a_term(text) and ("reading" in header.columns and text.isascii()):
            return Row(line, new_card(text, headwords.UNGLOSSED, **details), guess=Guess.DICTIONARY)
        return Row(line, _card(text, meaning, details), names_language="text_language" in details)
    except Refusal as problem:
        return Row(line, problem=problem.with_traceback(None))


def _details(given: dict[str, str]) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for name, value in given.items():
        if name in ("alternatives", "other_meanings", "examples", "concepts"):
            details[name] = split_list(_plain(value))
        elif name == "kind":
            details[name] = value if value in (PROBLEM, CLOZE) else ""
        elif name == "tags":
            details[name] = split_tags(value)
        elif name == "reading":
            details[name] = readings.bare(Field(value).text if "<" in value else value)
        elif name == "solution":
            details[name] = tidy_lines(value)
        elif name == "utility":
            details[name] = whole_number(re.sub(r"^\+|([.,]0+)?([eE]\+?0+)?$", "", value), 1, 5)
        elif name in ("private", "one_way"):
            details[name] = fold(value) not in ("false", "no", "n", "0", "否")
        elif name.endswith("_language"):
            details[name] = parse_languages(f"{value} {value}")[name]
        else:
            details[name] = tidy(value)
    return details


def read_rows(content: bytes) -> list[Row]:
    return rows_from(cells_in(decode(content)), {})


def _body(
    rows: Sequence[Cells], start: int, header: Header, heading: list[str] | None, width: int
) -> list[Row]:
    if len(rows) - start > MOST_ROWS:
        raise Refusal("too-many-rows", limit=MOST_ROWS)
    titles = [Row(line, problem=Refusal("title-row")) for line, cells in rows[:start] if cells is not heading]
    body = [_row(line, cells, header, width) for line, cells in rows[start:] if cells != heading]
    if not body:
        raise Refusal("only-a-header")
    return titles + body


def _chosen(choices: Choices, subject: str, headings: Sequence[str]) -> Columns | None:
    chosen = chosen_columns(choices, subject, headings)
    return {"text": chosen[0], "meaning": chosen[1]} if chosen else None


def _with_no_header(rows: Sequence[Cells], choices: Choices, subject: str) -> list[Row]:
    widest = [""] * max(len(cells) for _, cells in rows[:200])
    columns = _chosen(choices, subject, widest) or layout.guess_columns(rows, subject)
    filled = (sum(bool(cell.strip()) for cell in cells) for _, cells in rows)
    start = next((index for index, count in enumerate(filled) if count > 1), 0)
    is_headed = layout.is_an_unknown_header(rows[start][1], columns, rows[start + 1 :])
    start += is_headed
    widths = Counter(len(cells) for _, cells in rows[start:] if len(cells) > 1)
    width = max(min(widths, key=lambda w: (-widths[w], w), default=0), max(columns.values()) + 1)
    found = _body(rows, start, Header(0, columns), None, width)
    if is_headed:
        found[start] = replace(found[start], guess=Guess.HEADER)
    return found


def rows_from(rows: Sequence[Cells], choices: Choices, subject: str = "") -> list[Row]:
    if not rows:
        raise Refusal("empty-file")
    if not choices and (stacked := layout.side_by_side(rows)):
        return [
            replace(row, guess=row.guess or Guess.SIDE_BY_SIDE) for row in rows_from(stacked, {}, subject)
        ]
    if header := layout.header_in(rows):
        heading = rows[header.index][1]
        if columns := _chosen(choices, subject, heading):
            header = Header(header.index, columns)
        return _body(rows, header.index + 1, header, heading, len(heading))
    return _with_no_header(rows, choices, subject)


def rows_of_sheet(rows: Sequence[Cells], choices: Choices, subject: str = "") -> list[Row]:
    """Cells that are known to be cells. One column of them may hold a whole word list."""
    written = [
        (line, [cell for cell in cells if cell.strip() and not cell.strip().isdecimal()])
        for line, cells in rows
    ]
    if sum(len(cells) > 1 for _, cells in written) < 0.1 * len(rows):
        by_line = {line: tidy(" ".join(cells)) for line, cells in written}
        text = "\n".join(by_line.get(line, "") for line in range(1, max(by_line) + 1))
        if len(by_line) == len(rows) and (word_list.has_entries(text) or word_list.is_bare(text)):
            return word_list.read_word_list(text)
    return rows_from(rows, choices, subject)
