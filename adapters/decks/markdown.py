"""Cards in Markdown: tables, and the flashcards of Obsidian's Spaced Repetition plugin."""

import re
from collections.abc import Iterator
from itertools import groupby

from adapters.decks import headwords
from adapters.decks.cells import Cells
from adapters.decks.choosing import Choices
from adapters.decks.headings import name_both_sides
from adapters.decks.lines import lines_of
from adapters.decks.table import rows_of_sheet
from core.collection.editing import new_card
from core.collection.importing import Row
from core.errors import Refusal
from core.language.normalise import has_han

_RULE = re.compile(r"(?m)^ *\|? *:?-+:? *(?:\| *:?-+:? *)*\|(?: *:?-+:? *)? *\r?$")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|__|==|`|(?<![\w*])\*)(?=\S)(.+?)(?<=[^\s_])\1(?![\w*])")
_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]+)\]\((?:https?:|#|\.)[^)]*\)")
_NO_CARD = re.compile(r"(?s)\A---\r?\n.*?\n---|<!--.*?-->")
_DECK_TAG = re.compile(r"(?:^|\s)#(?:flashcards?|card)\b\S*")
_COLONS = re.compile(r"(:{2,3})(?![^`]*`[^`]*$)")
_INLINE = re.compile(r"\s:{2,3}\s|[^\x00-\x7f]::|::[^\x00-\x7f]|^[\w ]+:{2,3}[\w ]+$")
_BULLET = re.compile(r"^\s*(?:[-*+]|\d+\.)\s+")
_SAMPLE = 60_000


def _plain(text: str) -> str:
    return _LINK.sub(lambda found: found[1] or found[2], _EMPHASIS.sub(r"\2", text)).strip()


def _written_lines(text: str) -> list[str]:
    return [line for line in text[:_SAMPLE].splitlines() if line.strip() and not line.startswith("#")]


def has_table(text: str) -> bool:
    """An article that has a table in it is still an article, unless the table is of words."""
    if not (rule := _RULE.search(text[:_SAMPLE])):
        return False
    lines = _written_lines(text)
    header = text[: rule.start()].rstrip().rpartition("\n")[2]
    is_of_words = name_both_sides(_cells(header))
    return is_of_words or sum("|" in line for line in lines) >= 0.6 * len(lines)


def _cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    return [_plain(cell).replace("\\|", "|") for cell in _BAR.split(re.sub(r"(?<!\\)\|$", "", line))]


def read_tables(text: str, choices: Choices) -> list[Row]:
    """Each table may have its own columns. Its first row is a header, whatever that says."""
    rows: list[Row] = []
    problems = []
    for in_table, run in groupby(zip(*lines_of(text), strict=True), key=lambda line: "|" in line[1]):
        lines = list(run)
        if not in_table:
            rows += [Row(number, problem=Refusal("outside-table")) for number, line in lines if line.strip()]
            continue
        cells: list[Cells] = [(number, _cells(line)) for number, line in lines if not _RULE.match(line)]
        cells = [row for row in cells if "".join(row[1])]
        try:
            rows += rows_of_sheet(cells, choices) if cells else []
        except Refusal as problem:
            problems.append(problem)
            rows += [Row(number, problem=problem) for number, _ in cells]
    if problems and not any(row.card for row in rows):
        raise problems[0]
    return rows


def _without_notes(text: str) -> str:
    return _NO_CARD.sub(lambda found: "\n" * found[0].count("\n"), text)


def has_flashcards(text: str) -> bool:
    """`std::vector` in a table of terms, or in an article, makes no card."""
    lines = _written_lines(_without_notes(text[:_SAMPLE]))
    carded = sum(bool(_COLONS.search(line)) and "\t" not in line.strip() for line in lines)
    is_tagged = re.search(r"#flashcards?\b|(?m:^(?:tags:.*|[ \t]*- )flashcards?\b)", text[:_SAMPLE])
    if is_tagged:
        return bool(carded or {"?", "??"} & set(map(str.strip, lines)))
    in_cells = sum(bool(re.match(r"[\w:]+::\w+[^,|:]*[,|]", line, re.ASCII)) for line in lines)
    return carded >= 0.5 * len(lines) and carded > 2 * in_cells


def _flashcard(line: int, front: str, back: str, is_one_way: bool) -> Row:
    front, back = _plain(_BULLET.sub("", front)), _plain(back)
    if not is_one_way and has_han(front) and not has_han(back):
        front, back = back, front
    entry = headwords.entry_in(f"{front} {back}") if has_han(back) and not has_han(front) else None
    try:
        if entry and entry.word and entry.reading:
            return Row(line, headwords.card_of(entry, one_way=is_one_way))
        return Row(line, new_card(front, back, one_way=is_one_way))
    except Refusal as problem:
        return Row(line, problem=problem.with_traceback(None))


def _in_paragraph(lines: list[tuple[int, str]]) -> Iterator[Row]:
    texts = [line.strip() for _, line in lines]
    if mark := next((each for each in texts if each in ("?", "??")), None):
        cut = texts.index(mark)
        # Cards of one line may stand right above the question, and right below the answer's first line.
        inline = [place for place, text in enumerate(texts) if _INLINE.search(text) and abs(place - cut) > 1]
        start = max((place + 1 for place in inline if place < cut), default=0)
        end = min((place for place in inline if place > cut), default=len(texts))
        front, back = "\n".join(texts[start:cut]), "\n".join(texts[cut + 1 : end])
        yield from _in_paragraph(lines[:start])
        yield _flashcard(lines[start][0], front, back, mark == "?")
        yield from _in_paragraph(lines[end:])
        return
    for number, line in lines:
        if found := _COLONS.search(line):
            spaced = re.search(r"\s(:{2,3})\s", line) or found
            yield _flashcard(number, line[: spaced.start()], line[spaced.end() :], spaced[1] == "::")
        else:
            yield Row(number, problem=Refusal("no-colons"))


def read_flashcards(text: str) -> list[Row]:
    """`::` and `?` ask one way, and `:::` and `??` both."""
    numbers, lines = lines_of(_without_notes(text))
    kept = (
        "" if re.match(r"#{1,6} ", line) and "::" not in line else _DECK_TAG.sub("", line) for line in lines
    )
    paragraphs = groupby(zip(numbers, kept, strict=True), key=lambda line: bool(line[1].strip()))
    return [row for is_written, run in paragraphs if is_written for row in _in_paragraph(list(run))]
