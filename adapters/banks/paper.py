"""Numbered questions, with their answers beside them or in a key at the end."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from adapters.banks.answer_key import EXPLAINED, SECTION, read_key, start_of_key
from adapters.banks.entries import Written, mended, split_options
from adapters.decks.lines import lines_of
from core.cards.model import tidy
from core.language.normalise import has_han

_NUMBERED = re.compile(
    r"(?:[(（]\s*([A-H]?)\s*[)）]\s*)?(?:Q|第)?(\d{1,4})\s*(?:题[:：]?|[.．、:：)）](?!\d))\s*(.*)"
)
_LABELS = {
    "answer": "(?:参考|正确)?答案?|(?:correct )?answer|key",
    "concepts": "知识点|知識點|考点|考點|concepts?|topic",
    "level": "难度|難度|level|difficulty",
    "explanation": EXPLAINED,
}
_LABEL = "|".join(f"(?P<{field}>{names})" for field, names in _LABELS.items())
_LABELLED = re.compile(rf"(?i)(?:^|(?<=\s)|(?=【))【?(?:{_LABEL})\s*(?:】[:：]?|[:：])\s*")
_PASSAGE = re.compile(r"(?i)[(（]?(?:[A-F]|(?:passage|text) ?\w+)[)）]?")
_MARKS = re.compile(r"[(（][^()（）]*(?:分|marks?|points?)[^()（）]*[)）]")
_PROSE_WORDS = 12
_BRACKETED = re.compile(r"[(（]\s*([A-H])\s*[)）]")


@dataclass
class _Setting:
    """What stands above a run of questions, and is needed to answer them."""

    instruction: str = ""
    passage: list[str] = field(default_factory=list)


def _is_prose(line: str) -> bool:
    return not has_han(line) and len(line.split()) >= _PROSE_WORDS and not split_options(line)[1]


def _begins_a_passage(line: str, current: Written) -> bool:
    is_whole = len(current.options) > 1 and not split_options(line, len(current.options))[1]
    return is_whole and not _LABELLED.match(line) and (_is_prose(line) or bool(_PASSAGE.fullmatch(line)))


def _take_labels(written: Written, line: str) -> str:
    """Returns what comes before them."""
    labels = list(_LABELLED.finditer(line))
    ends = [*(label.start() for label in labels[1:]), len(line)]
    for label, end in zip(labels, ends, strict=False):
        if label.lastgroup:
            setattr(written, label.lastgroup, line[label.end() : end].strip())
    return line[: labels[0].start()] if labels else line


def _take_line(written: Written, line: str) -> None:
    is_finished = bool(written.answer)
    line = _take_labels(written, line)
    if is_finished and written.options:
        return
    before, options = split_options(line, len(written.options))
    if written.options and before.strip() and not options:
        written.options[-1] = f"{written.options[-1]} {tidy(before)}"
    elif not (written.options or (is_finished and written.text)):
        written.text = f"{written.text}\n{before}"
    written.options += options


def _take_bracketed_answer(written: Written) -> None:
    if written.options and not written.answer and len(found := _BRACKETED.findall(written.text)) == 1:
        written.answer = found[0]
        written.text = _BRACKETED.sub("(  )", written.text)


def _set_in(setting: _Setting, number: int, written: Written) -> None:
    """A pupil gets one question at a time, and in any order."""
    text = written.text.strip()
    if any(map(_is_prose, setting.passage)):
        text = "\n".join([*setting.passage, text or f"({number})"])
    written.text = f"{setting.instruction}\n{text}" if text and not written.options else text


def _questions_in(numbers: Sequence[int], lines: Sequence[str]) -> list[tuple[int, Written, _Setting]]:
    found: list[tuple[int, Written, _Setting]] = []
    current = None
    setting = _Setting()
    for place, line in zip(numbers, lines, strict=False):
        if numbered := _NUMBERED.fullmatch(line):
            current = Written(place)
            found.append((int(numbered[2]), current, setting))
            _take_line(current, numbered[3])
            current.answer = current.answer or numbered[1] or ""
        elif section := SECTION.match(line):
            current = None
            setting = _Setting(_MARKS.sub("", line[section.end() :]).strip(" .:："))
        elif current and line and not _begins_a_passage(line, current):
            _take_line(current, line)
        elif line:
            setting = _Setting(setting.instruction) if current else setting
            current = None
            setting.passage += [] if _PASSAGE.fullmatch(line) or has_han(line[0]) else [line]
    return found


def read_paper(text: str) -> list[Written]:
    numbers, texts = lines_of(text)
    lines = list(map(tidy, texts))
    end = start_of_key(lines)
    found = _questions_in(numbers, lines[:end])
    key = read_key(lines[end:])
    # Where sections count from 1 again, the key must list them all, in order.
    asked = Counter(number for number, *_ in found)
    seen = Counter[int]()
    for number, written, setting in found:
        keyed = [each for each in key if each.number == number]
        if not written.answer and len(keyed) == asked[number]:
            written.answer = keyed[seen[number]].answer
            written.explanation = written.explanation or keyed[seen[number]].explanation
        seen[number] += 1
        _take_bracketed_answer(written)
        written.answer = mended(written.text, written.answer)
        _set_in(setting, number, written)
    return [written for _, written, _ in found]
