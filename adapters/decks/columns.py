"""Which row of a table is its header, and which column holds what."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import mean

from adapters.decks import readings
from adapters.decks.cells import Cells
from adapters.decks.choosing import Ambiguous
from adapters.decks.headings import field_of
from core.errors import Refusal
from core.language import entries, tongues
from core.language.normalise import fold, has_han, language_of

Columns = dict[str, int]
_HEADER_WITHIN = 20


@dataclass(frozen=True)
class Header:
    index: int
    columns: Columns
    languages: dict[str, str] = field(default_factory=dict)


def _is_bilingual(cells: Sequence[str]) -> bool:
    return {has_han(cell) for cell in cells if re.search(r"[^\W\d_]", cell)} == {True, False}


def _named(cells: Sequence[str]) -> Columns:
    named = {name: column for column, cell in reversed(list(enumerate(cells))) if (name := field_of(cell))}
    written = list(map(fold, cells))
    # A bilingual dictionary defines a word in its own language too.
    if {"definition", "translation"} <= set(written) and "reading" in named:
        named |= {"meaning": written.index("translation"), "definition": written.index("definition")}
    return named


def _by_languages(index: int, cells: Sequence[str]) -> Header | None:
    """`Spanish,English`. The language that is being learnt is the one that Mynah does not speak."""
    columns = {code: column for column, cell in enumerate(cells) if (code := tongues.named(cell))}
    if len(columns) != 2 or columns.keys() == {"en", "zh"}:
        return None
    text, meaning = sorted(columns, key=lambda code: (code == "zh", code == "en"))
    sides = {"text": columns[text], "meaning": columns[meaning]}
    return Header(index, _named(cells) | sides, {"text_language": text, "meaning_language": meaning})


def _by_one_language(index: int, cells: Sequence[str]) -> Header | None:
    """`Japanese,reading,meaning`."""
    named = _named(cells)
    for column, cell in enumerate(cells):
        if (code := tongues.named(cell)) and column not in named.values() and "meaning" in named:
            return Header(index, named | {"text": column}, {"text_language": code})
    return None


def header_in(rows: Sequence[Cells]) -> Header | None:
    past_a_card = False
    for index, (line, cells) in enumerate(rows[:_HEADER_WITHIN]):
        named = _named(cells)
        if not past_a_card and (header := _by_languages(index, cells)):
            return header
        # Below a row that looks like a card, `question, 答案` is only another card.
        if {"text", "meaning"} <= named.keys() and not (past_a_card and _is_bilingual(cells)):
            is_english = tongues.named(cells[named["text"]]) == "en"
            return Header(index, named, {"text_language": "en"} if is_english else {})
        if not (past_a_card or _is_bilingual(cells)):
            if header := _by_one_language(index, cells):
                return header
            if {"text", "reading"} <= named.keys():
                return Header(index, named)
            if len(named) == len(cells) > 1:
                raise Refusal("missing-column", line=line, name="meaning" if "text" in named else "text")
        past_a_card |= _is_bilingual(cells) or sum(bool(cell.strip()) for cell in cells) > 1 < index
    return None


def _has_rival(sample: Sequence[list[str]], candidates: Sequence[int]) -> bool:
    """An example or a credit is far longer than the column before it, and tags repeat."""
    columns = [[cells[column] for cells in sample if column < len(cells)] for column in candidates]
    lengths = [mean(map(len, column)) for column in columns]
    return any(
        length < 1.6 * lengths[0] and len(set(column)) > 0.7 * len(column)
        for column, length in zip(columns[1:], lengths[1:], strict=True)
    )


def is_a_part_of_speech(cell: str) -> bool:
    return bool(entries.PART_OF_SPEECH.fullmatch(f"{cell.strip().rstrip('.')}."))


def _filled(sample: Sequence[list[str]], column: int) -> list[str]:
    return [cells[column].strip() for cells in sample if column < len(cells) and cells[column].strip()]


def _column_of(sample: Sequence[list[str]], holds: Callable[[str], bool], least: float = 0.8) -> int | None:
    for column in range(1, max(map(len, sample), default=0)):
        if (cells := _filled(sample, column)) and sum(map(holds, cells)) >= least * len(cells):
            return column
    return None


def _asides(sample: Sequence[list[str]]) -> Columns:
    """Columns that go with a word, in a table that has two more besides."""
    if max(map(len, sample), default=0) < 3:
        return {}
    found = {
        "reading": _column_of(sample, readings.is_a_reading, 0.6),
        "part": _column_of(sample, is_a_part_of_speech),
    }
    return {name: column for name, column in found.items() if column is not None}


def _is_japanese(sample: Sequence[list[str]], column: int, asides: Columns) -> bool:
    has_kana = "reading" in asides and any(map(readings.is_kana, _filled(sample, asides["reading"])))
    return has_kana or tongues.of_side(_filled(sample, column)).code == "ja"


def guess_columns(rows: Sequence[Cells], subject: str) -> Columns:
    """The Chinese side is the meaning, unless it has a reading. In other pairs, the first is the text."""
    sample = [cells for _, cells in rows[:: max(1, len(rows) // 200)] if len(cells) > 1]
    asides = _asides(sample)
    worded, chinese = Counter[int](), Counter[int]()
    for cells in sample:
        for column, cell in enumerate(cells):
            if re.search(r"[^\W\d_]", cell) and not re.fullmatch(r"\s*([/\[].*[/\]]|[a-z]{1,4}\.)\s*", cell):
                worded[column] += column not in asides.values()
                chinese[column] += language_of(cell) == "zh"
    usable = sorted(column for column in +worded if worded[column] * 2 >= max(worded.values()))
    if len(usable) == 1 and (kana := asides.pop("reading", None)):
        usable = sorted([*usable, kana])
    if len(usable) == 2 and has_han("".join(_filled(sample, usable[0]))):
        has_a_reading = "reading" in asides and not any(
            map(readings.is_phonetic, _filled(sample, asides["reading"]))
        )
        if has_a_reading or _is_japanese(sample, usable[0], asides):
            return {"text": usable[0], "meaning": usable[1]} | asides
    meanings = [column for column in usable if chinese[column] * 2 > worded[column]]
    texts = [column for column in usable if column not in meanings]
    if any(_has_rival(sample, side) for side in (texts, meanings)) if texts and meanings else len(usable) > 2:
        raise Ambiguous(subject, [""] * max(map(len, sample)), [cells for _, cells in rows if len(cells) > 2])
    if texts and meanings:
        return {"text": texts[0], "meaning": meanings[0]} | asides
    if len(usable) < 2:
        words = [cell for _, cells in rows[:200] for cell in cells if cell.strip()]
        language = tongues.of_side(words).code if words and all(map(entries.is_a_term, words)) else "en"
        if language not in ("en", "zh"):
            raise Refusal("only-foreign-words")
        raise Refusal("one-column")
    return {"text": usable[0], "meaning": usable[1]} | asides


def is_an_unknown_header(cells: Sequence[str], columns: Columns, body: Sequence[Cells]) -> bool:
    """It shows itself by not being in its columns' languages."""

    def scripts(row: Sequence[str]) -> tuple[bool, ...]:
        return tuple(has_han(row[columns[side]]) for side in ("text", "meaning") if columns[side] < len(row))

    usual = {scripts(row) for _, row in body[:50] if len(scripts(row)) == 2}
    return len(body) >= 2 and usual == {(False, True)} and scripts(cells) in ((False, False), (True, True))


def side_by_side(rows: Sequence[Cells]) -> list[Cells] | None:
    """To save paper, a list goes on in further columns: word, meaning, word, meaning. This restacks it."""
    sample = [cells for _, cells in rows[1:200] if len(cells) > 3]
    width = max(map(len, sample), default=0)

    def sort_of(column: int) -> str:
        cells = _filled(sample, column)
        tests = {
            "zh": has_han,
            "reading": readings.is_phonetic,
            "number": str.isdecimal,
            "term": entries.is_a_term,
        }
        return next((sort for sort, holds in tests.items() if sum(map(holds, cells)) > 0.8 * len(cells)), "")

    sorts = list(map(sort_of, range(width)))
    names = list(map(field_of, rows[0][1]))
    for step in range(2, width // 2 + 1):
        is_headed_otherwise = any(names) and names[:step] != names[step : 2 * step]
        if (
            {"term", "zh"} <= set(sorts[:step])
            and sorts == sorts[:step] * (width // step)
            and not is_headed_otherwise
        ):
            parts = ((line, cells[at : at + step]) for line, cells in rows for at in range(0, width, step))
            return [(line, cells) for line, cells in parts if "".join(cells).strip()]
    return None
