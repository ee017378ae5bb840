"""Numbered questions, with their answers beside them or in a key at the end."""

import re
import unicodedata
from collections import Counter

from adapters.banks.entries import Written, split_options
from adapters.decks.lines import lines_of
from core.cards.model import tidy

_NUMBERED = re.compile(
    r"(?:[(（]\s*([A-H]?)\s*[)）]\s*)?(?:Q|第)?(\d{1,4})\s*(?:题[:：]?|[.．、:：)）](?!\d))\s*(.*)"
)
_LABELS = {
    "answer": "(?:参考|正确)?答案?|(?:correct )?answer|key",
    "concepts": "知识点|知識點|考点|考點|concepts?|topic",
    "level": "难度|難度|level|difficulty",
    "note": "解析|分析|详解|explanation",
}
_LABEL = "|".join(f"(?P<{field}>{names})" for field, names in _LABELS.items())
_LABELLED = re.compile(rf"(?i)(?:^|(?<=\s)|(?=【))【?(?:{_LABEL})\s*(?:】[:：]?|[:：])\s*")
_KEY_HEADING = re.compile(
    r"(?i)\W*(?:(?:参考|參考|标准)?答案|answer key|answers|keys?)\W*(?=$|\d+ ?[-—–~.、:)] ?[\dA-H])"
)
_RUN = re.compile(r"(\d+) ?[-—–~]+ ?(\d+)[.:、]? *((?:[A-H] *)+)")
_NEXT_IN_KEY = re.compile(r"(?:^|(?<=[\s,;]))(\d+) ?(?:[.、:)](?!\d)| (?=[A-H]\b)) *")
_SECTION = re.compile(r"[一二三四五六七八九十]+[、.．]|(?:Part|Section) \w+|[IVX]{2,4}\.")
_BRACKETED = re.compile(r"[(（]\s*([A-H])\s*[)）]")


def _key_in(lines: list[str]) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    for line in lines:
        line = unicodedata.normalize("NFKC", line)
        for first, last, letters in _RUN.findall(line):
            numbers = range(int(first), int(last) + 1)
            if len(numbers) == len(run := letters.replace(" ", "")):
                found += zip(numbers, run, strict=True)
        _, *parts = _NEXT_IN_KEY.split(_RUN.sub("", line))
        found += [
            (int(number), said.strip(" ,;")) for number, said in zip(parts[::2], parts[1::2], strict=True)
        ]
    return found


def _take_labels(written: Written, line: str) -> str:
    """Returns what comes before them."""
    labels = list(_LABELLED.finditer(line))
    ends = [*(label.start() for label in labels[1:]), len(line)]
    for label, end in zip(labels, ends, strict=False):
        if label.lastgroup and label.lastgroup != "note":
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


def _start_of_key(lines: list[str]) -> int:
    """A key has one heading, where `答案：` under each question has many."""
    headings = [place for place, line in enumerate(lines) if _KEY_HEADING.match(line)]
    return headings[0] if len(headings) == 1 else len(lines)


def read_paper(text: str) -> list[Written]:
    numbers, texts = lines_of(text)
    lines = list(map(tidy, texts))
    end = _start_of_key(lines)
    found: list[tuple[int, Written]] = []
    current = None
    for place, line in zip(numbers, lines[:end], strict=False):
        if numbered := _NUMBERED.fullmatch(line):
            current = Written(place)
            found.append((int(numbered[2]), current))
            _take_line(current, numbered[3])
            current.answer = current.answer or numbered[1] or ""
        elif _SECTION.match(line):
            current = None
        elif current and line:
            _take_line(current, line)
    key = _key_in([_KEY_HEADING.sub("", line, count=1) for line in lines[end:]])
    # Where sections count from 1 again, the key must list them all, in order.
    asked = Counter(number for number, _ in found)
    for number, written in found:
        answers = [answer for keyed, answer in key if keyed == number]
        if not written.answer and len(answers) == asked[number]:
            written.answer = answers[[each for n, each in found if n == number].index(written)]
        _take_bracketed_answer(written)
    return [written for _, written in found]
