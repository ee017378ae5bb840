"""From what a file says about one question to the question, or the reason that it is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.cards.model import key_of, tidy
from core.chat import shorten
from core.classroom.items import checked_question
from core.classroom.store import Format, Question
from core.errors import Refusal

LETTERS = "ABCDEFGH"
_OPTION = re.compile(r"(?:^|(?<=[\s|;；]))[(（]?([A-HＡ-Ｈ]|[a-h](?=[)）]))\s?[.．、:：)）]\s*")
_LETTER = re.compile(r"\(?([a-h])\)?[.、]?|\(?([a-h]) ?[.、:)] ?(.+)")
_SEVERAL_LETTERS = re.compile(r"[a-h](?:[ ,、;/]*[a-h])+")
_LEVELS = {
    1: "1|easy|易|容易|简单|簡單|较易",
    2: "2|medium|中|中等|一般|适中",
    3: "3|hard|difficult|难|難|困难|较难",
}
_TRUE_OR_FALSE = (("对", "错"), ("正确", "错误"), ("true", "false"), ("t", "f"), ("√", "×"), ("對", "錯"))
_NO_ONE_ANSWER = re.compile(
    r"\W*(?:答案)?(?:略|不唯一|言之[有成]理\w*|(?:参考)?范文.*|answers (?:will |may )?vary)\W*"
)
_ARROW = r"\s*(?:→|->|改为|改成)\s*"
_OPEN = re.compile(r"open|rubric|essay|writing|开放|開放|写作|寫作|作文|论述|論述")


@dataclass
class Written:
    line: int
    text: str = ""
    answer: str = ""
    options: list[str] = field(default_factory=list)  # In the order of their letters.
    wrong: list[str] = field(default_factory=list)
    rubric: str = ""
    concepts: str = ""
    level: str = ""
    kind: str = ""
    explanation: str = ""


@dataclass(frozen=True)
class Entry:
    line: int
    question: Question | None = None
    problem: Refusal | None = None
    ending: str = ""  # Its own words, to find it by where lines have no numbers.


def split_options(text: str, had: int = 0) -> tuple[str, list[str]]:
    """What comes before them, and the options that carry on after the first `had` letters."""
    marks: list[re.Match[str]] = []
    for mark in _OPTION.finditer(text):
        if key_of(mark[1]).upper() == LETTERS[had + len(marks) : had + len(marks) + 1]:
            marks.append(mark)
    if not marks or (text[: marks[0].start()].strip() and len(marks) < 2):
        return text, []
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    options = [tidy(text[mark.end() : end]).rstrip("|;； ") for mark, end in zip(marks, ends, strict=True)]
    return text[: marks[0].start()], options


def _parts(cell: str, separators: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(tidy, re.split(f"[{separators}\n]", cell)))))


def _right_option(answer: str, options: Sequence[str]) -> str:
    said = key_of(tidy(answer))
    lettered = _LETTER.fullmatch(said)
    by_words = [option for option in options if option and key_of(option) == said]
    place = LETTERS.index((lettered[1] or lettered[2]).upper()) if lettered else len(LETTERS)
    if said.isdecimal() and not by_words and int(said):
        place = int(said) - 1
    by_place = options[place] if place < len(options) else ""
    # Among the options `a`, `an` and `the`, a small `a` is the word and a capital is the letter.
    if by_words and (not by_place or tidy(answer) in options):
        return tidy(answer) if tidy(answer) in options else by_words[0]
    if by_place and not (lettered and lettered[3] and lettered[3] != key_of(by_place)):
        return by_place
    if _SEVERAL_LETTERS.fullmatch(said) and answer.isupper():
        raise Refusal("several-right-options")
    raise Refusal("answer-is-no-option", answer=shorten(answer, 40))


def _true_or_false(answer: str) -> tuple[str, ...]:
    for pair in _TRUE_OR_FALSE:
        if key_of(answer) in pair:
            both = ("True", "False") if answer.isascii() else pair
            return both if key_of(answer) == pair[0] else both[::-1]
    return ()


def mended(sentence: str, answer: str) -> str:
    """The whole sentence, for a key such as `have → has`. Any other answer is left as it is."""
    changes = [re.split(_ARROW, part) for part in _parts(answer, ";；,，")]
    for change in changes:
        found = rf"\b{re.escape(change[0])}\b"
        if len(change) != 2 or len(places := list(re.finditer(found, sentence))) != 1:
            return answer
        sentence = sentence[: places[0].start()] + change[1] + sentence[places[0].end() :]
    return tidy(sentence) if changes else answer


def _format_and_answers(written: Written) -> tuple[Format, Sequence[str]]:
    answer = tidy(written.answer)
    if _NO_ONE_ANSWER.fullmatch(key_of(answer)) and not written.rubric.strip():
        raise Refusal("question-is-writing")
    if written.rubric.strip() or (_OPEN.search(key_of(written.kind)) and answer):
        return Format.OPEN, _parts(written.rubric.strip() or written.answer, "|｜;；")
    if not answer:
        raise Refusal("question-has-no-answer")
    if any(written.options):
        right = _right_option(answer, written.options)
        return Format.CHOICE, list(dict.fromkeys([right, *filter(None, written.options)]))
    if wrong := [option for cell in written.wrong for option in _parts(cell, "|｜;；")]:
        return Format.CHOICE, list(dict.fromkeys([answer, *wrong]))
    if both := _true_or_false(answer):
        return Format.CHOICE, both
    if re.fullmatch("[A-H]", answer):  # Its options could not be read, and nobody could guess a letter.
        raise Refusal("answer-is-no-option", answer=answer)
    if re.search(_ARROW, answer := mended(written.text, written.answer)):
        raise Refusal("change-not-placed", answer=shorten(answer, 40))
    return Format.SHORT, _parts(answer.replace(" / ", "|"), "|｜")


def _level(written: str) -> int:
    said = key_of(tidy(written)).removesuffix(".0") or "2"
    for level, names in _LEVELS.items():
        if said in names.split("|"):
            return level
    raise Refusal("bad-level", level=shorten(written, 20))


def entry_of(written: Written, usual_concept: str) -> Entry:
    """A comma is part of a concept's name."""
    if not any(written.options):
        written.text, written.options = split_options(written.text)
    try:
        format_, answers = _format_and_answers(written)
        concepts = tuple(_parts(written.concepts, "|｜;；、")) or (usual_concept,)
        question = Question(0, 0, format_, written.text, tuple(answers), concepts, _level(written.level))
        return Entry(written.line, checked_question(replace(question, explanation=written.explanation)))
    except Refusal as problem:
        return Entry(
            written.line, problem=problem, ending=shorten(written.text.strip().rpartition("\n")[2], 40)
        )
