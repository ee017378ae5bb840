"""The key at the end of a paper."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

SECTION = re.compile(r"[一二三四五六七八九十]+[、.．]|(?:Part|Section) \w+|[IVX]{2,4}\.")
EXPLAINED = "解析|分析|详解|explanation"

_CALLED = r"(?:参考|參考|标准)?答案(?:[及与和與]\w{2,4})?|answer key|answers|keys?"
# The paper's name may come before it, but not a question's number or an instruction such as 选出正确答案.
_HEADING = re.compile(
    rf"(?i)(?:\W*|[^.．:：选選写寫填]{{2,30}}?(?:[卷题试练\s]|(?=参考|參考)))(?:{_CALLED})\W*"
    r"(?=$|\d+ ?[-—–~.、:)] ?[\dA-H])"
)
_RUN = re.compile(r"(\d+) ?[-—–~]+ ?(\d+)[.:、]? *((?:[A-H] *)+)")
_NEXT = re.compile(r"(?:^|(?<=[\s,;:]))(\d+) ?(?:[.、:)](?!\d)| (?=[A-H]\b)) *")
_EXPLANATION = re.compile(rf"(?i)[【\[]?(?:{EXPLAINED})(?:[】\]]:?|:)")


@dataclass
class Keyed:
    number: int
    answer: str
    explanation: str = ""


def start_of_key(lines: Sequence[str]) -> int:
    """A key has one heading, where `答案：` under each question has many. A title is no heading."""
    headings = [place for place, line in enumerate(lines) if place and _HEADING.match(line)]
    return headings[0] if len(headings) == 1 else len(lines)


def _answers_in(line: str) -> list[Keyed]:
    found: list[Keyed] = []
    for first, last, letters in _RUN.findall(line):
        numbers = range(int(first), int(last) + 1)
        if len(numbers) == len(run := letters.replace(" ", "")):
            found += map(Keyed, numbers, run)
    _, *parts = _NEXT.split(_RUN.sub("", line))
    answers = (re.sub(r"^【答案】", "", said).strip(" ,;") for said in parts[1::2])
    return found + list(map(Keyed, map(int, parts[::2]), answers))


def read_key(lines: Sequence[str]) -> list[Keyed]:
    """From its heading on."""
    found: list[Keyed] = []
    for place, line in enumerate(lines):
        opening = (SECTION if place else _HEADING).match(line)
        plain = unicodedata.normalize("NFKC", line[opening.end() if opening else 0 :])
        answers, *explanation = _EXPLANATION.split(plain.strip(), maxsplit=1)
        found += _answers_in(answers)
        if explanation and found:
            found[-1].explanation = explanation[0].strip()
    return found
