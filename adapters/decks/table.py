"""From rows of cells to cards: which row is the header, and which column is what."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import Any

from adapters.decks.cells import Cells, cells_in, decode
from adapters.decks.choosing import Ambiguous, Choices, chosen_columns
from adapters.decks.export import unguarded
from core.cards.model import CLOZE, LONGEST_SIDE, PROBLEM, tidy
from core.collection.editing import new_card, parse_languages, split_list, split_tags
from core.collection.importing import MOST_ROWS, Row
from core.errors import Refusal
from core.language.normalise import fold, has_han, language_of
from core.learners.preferences import whole_number

_HEADINGS = {
    "text": "text english en eng front word words sentence phrase term question expression vocabulary "
    "英文 英语 单词 句子 原文 正面 短语 词汇 词语 问题 文本",
    "meaning": "meaning chinese zh cn cmn back translation definition answer mandarin "
    "中文 汉语 释义 意思 含义 翻译 译文 背面 答案 解释 词义",
    "alternatives": "alternatives alternative 其他说法",
    "other_meanings": "othermeanings",
    "tags": "tags tag theme topic category 标签 主题 分类",
    "examples": "examples example examplesentence 例句",
    "situation": "situation scenario 场景 情境",
    "slot": "slot",
    "concepts": "concepts concept 知识点",
    "kind": "kind",
    "utility": "utility 实用度",
    "private": "private 私密",
    "text_language": "textlanguage",
    "meaning_language": "meaninglanguage",
}
_FIELD_OF = {heading: name for name, headings in _HEADINGS.items() for heading in headings.split()}
_HEADER_WITHIN = 20
Columns = dict[str, int]


def field_of(cell: str) -> str | None:
    """`Meaning`, `meaning (中文)` and `中文释义` all head the same column."""
    words = re.findall(r"[a-z]+|[\u4e00-\u9fff]{1,2}", fold(cell[:40]))
    if not words or re.search(r"[.!?。！？]", cell):
        return None
    return _FIELD_OF.get("".join(words)) or (
        _FIELD_OF[words[0]] if all(w in _FIELD_OF for w in words) else None
    )


def _header(rows: Sequence[Cells]) -> tuple[int, Columns] | None:
    past_a_card = False
    for index, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
        named = {
            name: column for column, cell in reversed(list(enumerate(cells))) if (name := field_of(cell))
        }
        # Below a row that looks like a card, `question, 答案` is only another card.
        if {"text", "meaning"} <= named.keys() and not (past_a_card and _is_bilingual(cells)):
            return index, named
        if not past_a_card and len(named) == len(cells) > 1 and not _is_bilingual(cells):
            raise Refusal(
                "missing-column", line=rows[index][0], name="meaning" if "text" in named else "text"
            )
        past_a_card |= _is_bilingual(cells)
    return None


def _is_bilingual(cells: Sequence[str]) -> bool:
    return {has_han(cell) for cell in cells if re.search(r"[^\W\d_]", cell)} == {True, False}


def _has_rival(sample: Sequence[list[str]], candidates: Sequence[int]) -> bool:
    """An example or a credit is far longer than the column before it, and tags repeat."""
    columns = [[cells[column] for cells in sample if column < len(cells)] for column in candidates]
    lengths = [mean(map(len, column)) for column in columns]
    return any(
        length < 1.6 * lengths[0] and len(set(column)) > 0.7 * len(column)
        for column, length in zip(columns[1:], lengths[1:], strict=True)
    )


def _guess_columns(rows: Sequence[Cells], subject: str) -> Columns:
    """The English side is the text and the Chinese its meaning; in other pairs, the first is the text."""
    sample = [cells for _, cells in rows[:: max(1, len(rows) // 200)] if len(cells) > 1]
    worded, chinese = Counter[int](), Counter[int]()
    for cells in sample:
        for column, cell in enumerate(cells):
            if re.search(r"[^\W\d_]", cell) and not re.fullmatch(r"\s*([/\[].*[/\]]|[a-z]{1,4}\.)\s*", cell):
                worded[column] += 1
                chinese[column] += language_of(cell) == "zh"
    usable = sorted(column for column in worded if worded[column] * 2 >= max(worded.values()))
    meanings = [column for column in usable if chinese[column] * 2 > worded[column]]
    texts = [column for column in usable if column not in meanings]
    if any(_has_rival(sample, side) for side in (texts, meanings)) if texts and meanings else len(usable) > 2:
        raise Ambiguous(subject, [""] * max(map(len, sample)), [cells for _, cells in rows if len(cells) > 2])
    if texts and meanings:
        return {"text": texts[0], "meaning": meanings[0]}
    if len(usable) < 2:
        raise Refusal("one-column")
    return {"text": usable[0], "meaning": usable[1]}


def _row(line: int, cells: Sequence[str], columns: Columns, width: int) -> Row:
    try:
        if any(cell.strip() for cell in cells[width:]):
            raise Refusal("extra-cells", found=len(cells), expected=width)
        given = {
            name: unguarded(cells[column].strip()) for name, column in columns.items() if column < len(cells)
        }
        if any(len(value) > 5 * LONGEST_SIDE for value in given.values()):
            raise Refusal("too-long", limit=LONGEST_SIDE)
        text, meaning = given.pop("text", ""), given.pop("meaning", "")
        return Row(line, new_card(text, meaning, **_details({name: v for name, v in given.items() if v})))
    except Refusal as problem:
        return Row(line, problem=problem.with_traceback(None))


def _details(given: dict[str, str]) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for name, value in given.items():
        if name in ("alternatives", "other_meanings", "examples", "concepts"):
            details[name] = split_list(value)
        elif name == "kind":
            details[name] = value if value in (PROBLEM, CLOZE) else ""
        elif name == "tags":
            details[name] = split_tags(value)
        elif name == "utility":
            details[name] = whole_number(re.sub(r"^\+|([.,]0+)?([eE]\+?0+)?$", "", value), 1, 5)
        elif name == "private":
            details[name] = fold(value) not in ("false", "no", "n", "0", "否")
        elif name.endswith("_language"):
            details[name] = parse_languages(f"{value} {value}")[name]
        else:
            details[name] = tidy(value)
    return details


def _is_heading(cells: Sequence[str], columns: Columns, body: Sequence[Cells]) -> bool:
    """A header in unknown words shows itself by not being in its columns' languages."""

    def scripts(row: Sequence[str]) -> tuple[bool, ...]:
        return tuple(has_han(row[column]) for column in columns.values() if column < len(row))

    usual = {scripts(row) for _, row in body[:50] if len(scripts(row)) == 2}
    return len(body) >= 2 and usual == {(False, True)} and scripts(cells) in ((False, False), (True, True))


def read_rows(content: bytes) -> list[Row]:
    return rows_from(cells_in(decode(content)), {})


def rows_from(rows: Sequence[Cells], choices: Choices, subject: str = "") -> list[Row]:
    if not rows:
        raise Refusal("empty-file")
    header = _header(rows)
    if header:
        (index, columns), start = header, header[0] + 1
        heading, width = rows[index][1], len(rows[index][1])
        if chosen := chosen_columns(choices, subject, heading):
            columns = {"text": chosen[0], "meaning": chosen[1]}
    else:
        widest = [""] * max(len(cells) for _, cells in rows[:200])
        chosen = chosen_columns(choices, subject, widest)
        columns = {"text": chosen[0], "meaning": chosen[1]} if chosen else _guess_columns(rows, subject)
        filled = (sum(bool(cell.strip()) for cell in cells) for _, cells in rows)
        start = next((index for index, count in enumerate(filled) if count > 1), 0)
        start += _is_heading(rows[start][1], columns, rows[start + 1 :])
        widths = Counter(len(cells) for _, cells in rows[start:] if len(cells) > 1)
        heading, width = (
            None,
            max(min(widths, key=lambda w: (-widths[w], w), default=0), max(columns.values()) + 1),
        )
    if len(rows) - start > MOST_ROWS:
        raise Refusal("too-many-rows", limit=MOST_ROWS)
    titles = [Row(line, problem=Refusal("title-row")) for line, cells in rows[:start] if cells is not heading]
    body = [_row(line, cells, columns, width) for line, cells in rows[start:] if cells != heading]
    if not body:
        raise Refusal("only-a-header")
    return titles + body
