"""Lists as people type or paste them, and Quizlet's export with its own separators."""

import re

from core.cards.model import LONGEST_SIDE
from core.language import cedict
from core.language.normalise import has_han

_BULLET = re.compile(r"^\s*(?:\d{1,5}(?:[.)] |[、）]|\.(?=\D))|[-*•·] )\s*")
_BETWEEN = re.compile(r"\s*[\t|｜]\s*|\s+(?:-+|[–—=]|->|=>|→)\s+|\s*(?:——|：|::)\s*|:\s+")
_HAN = "\u3400-\u9fff"
_BY_SCRIPT = re.compile(
    rf"([^{_HAN}]*[A-Za-z][^{_HAN}]*?)(?:\s+|\s*[-–—=:：]+\s*|(?<=[a-z.?!]))((?:(?<=\s)[a-z]{{1,4}}\.\s*)?[（(“]?[{_HAN}].*)"
    rf"|([^A-Za-z]*[{_HAN}][^A-Za-z]*?)(?:\s*[-–—=:：]+\s*|\s*)([A-Za-z][^{_HAN}]*)"
)
_CAPITALS_FIRST = re.compile(rf"([^{_HAN}]*[A-Za-z])\s+(([A-Z\d]{{1,4}})[{_HAN}].*)")
_CAPITALS_LAST = re.compile(
    rf"((?=[^a-z\s]*[A-Z])[A-Z\d]{{0,4}}[{_HAN}][A-Z\d{_HAN}]*)\s+(\d?[A-Za-z][^{_HAN}]*)"
)


def _around_mixed_word(line: str) -> list[str]:
    """Chinese has capitals in some of its words: T恤, 卡拉OK."""
    if found := _CAPITALS_LAST.fullmatch(line):
        return list(found.groups())
    if not (found := _CAPITALS_FIRST.fullmatch(line)):
        return []
    text, meaning, capitals = found.groups()
    is_theirs = capitals in re.findall(r"\w+", text) or meaning[: len(capitals) + 1] in cedict.mixed_starts()
    return [text, meaning] if is_theirs else []


def sides_of(line: str) -> list[str]:
    """Two cells, or one if the line shows no place to cut."""
    line = _BULLET.sub("", line).strip()
    if len(line) > 2 * LONGEST_SIDE:
        return [line]
    cuts = [(line[: cut.start()], line[cut.end() :]) for cut in _BETWEEN.finditer(line)]
    if between_languages := [cut for cut in cuts if has_han(cut[0]) != has_han(cut[1])]:
        return list(between_languages[0 if has_han(between_languages[0][0]) else -1])
    if sides := _around_mixed_word(line):
        return sides
    if found := _BY_SCRIPT.fullmatch(line):
        return [side for side in found.groups() if side]
    return list(cuts[0]) if cuts else [line]


def is_a_list(text: str) -> bool:
    """Three or more lines, each with English on one side and Chinese on the other."""
    cut = [sides_of(line) for line in text.splitlines() if line.strip()]
    return len(cut) >= 3 and all(len(sides) == 2 and has_han(sides[0]) != has_han(sides[1]) for sides in cut)


def unfolded(lines: list[str]) -> list[str]:
    """Quizlet can put every card on one line, with semicolons between them."""
    filled = [line for line in lines[:3] if line.strip()]
    pieces = (
        [piece for piece in filled[0].split(";") if piece.strip()]
        if len(filled) == 1 and len(lines) <= 2
        else []
    )
    is_folded = len(pieces) > 1 and any(all(mark in piece for piece in pieces) for mark in ("\t", ",", " - "))
    return pieces if is_folded else lines
