"""A question on each row, under headings in English or Chinese."""

import re
from collections.abc import Sequence

from adapters.banks.entries import LETTERS, Written, split_options
from adapters.decks.cells import Cells
from adapters.decks.export import unguarded
from core.cards.model import key_of, tidy
from core.language.normalise import simplified

_ROWS_SEARCHED = 10
_HEADINGS = {
    "text": "questions?|questiontext|text|prompt|stem|题目|题干|问题|试题|题目内容",
    "answer": "(?:right|correct)?answers?|correct(?:option)?|(?:answer)?key|(?:正确|参考|标准)?答案|正确选项",
    "options": "options|choices|选项",
    "wrong": r"(?:wrong|incorrect)(?:answers?|options?)?\d?|distractors?\d?|(?:干扰项|错误选项|错误答案)\d?",
    "rubric": "rubric|评分(?:要点|标准)",
    "concepts": "concepts?|topics?|tags?|skills?|知识点|考点|标签",
    "explanation": "explanation|(?:答案|试题)?解析|详解",
    "level": "level|difficulty|难度|难易度?",
    "kind": "format|type|kind|questiontype|题型|类型",
}
_ONE_OPTION = re.compile(r"(?:option|choice|answer|选项|答案)([a-h1-8])|([a-h])(?:选项|项)?")


def _field_of(heading: str) -> str:
    """A letter, for the column of one option. Empty if it is not known."""
    name = re.sub(r"\(.*\)|[\W_]", "", simplified(key_of(tidy(heading))))
    if option := _ONE_OPTION.fullmatch(name):
        mark = option[1] or option[2]
        return LETTERS[int(mark) - 1] if mark.isdecimal() else mark.upper()
    return next((field for field, names in _HEADINGS.items() if re.fullmatch(names, name)), "")


def _written(line: int, cells: Sequence[str], fields: Sequence[str]) -> Written:
    written = Written(line)
    lettered = {}
    for field, cell in zip(fields, map(unguarded, cells), strict=False):
        if field in list(LETTERS):
            _, marked = split_options(cell.strip(), LETTERS.index(field))
            lettered[field] = marked[0] if len(marked) == 1 else tidy(cell)
        elif field == "options":
            written.options = split_options(cell)[1] or list(map(tidy, re.split("[|｜;；\n]", cell)))
        elif field == "wrong":
            written.wrong.append(cell)
        elif field:
            setattr(written, field, cell)
    if any(lettered.values()):
        written.options = [lettered.get(letter, "") for letter in LETTERS]
    return written


def read_table(rows: Sequence[Cells]) -> tuple[list[Written], list[str]] | None:
    """With the headings that were not used. None if no row heads a question and its answer."""
    for place, (_, headings) in enumerate(rows[:_ROWS_SEARCHED]):
        fields = list(map(_field_of, headings))
        if "text" in fields and ("answer" in fields or "rubric" in fields):
            unused = [tidy(heading) for heading, field in zip(headings, fields, strict=True) if not field]
            below = [_written(line, cells, fields) for line, cells in rows[place + 1 :] if cells != headings]
            return below, list(filter(None, unused))
    return None
