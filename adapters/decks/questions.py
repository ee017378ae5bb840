"""Revision notes written as questions, each with its answer on the lines below."""

import re

from adapters.decks.lines import lines_of
from core.collection.editing import new_card
from core.collection.importing import Guess, Row
from core.errors import Refusal

_ASKED = re.compile(
    r"(?i)\s*(?:(?:[问問][题題]?|题目|題目|q(?:uestion)?) ?\d*\s*[:：.]\s*|\d{1,4}\s*[.．、)）](?!\d)\s*)+"
)
_ANSWERED = r"\s*(?:【(?:参考)?答案?】[:：]?|(?:(?:参考|正确)?答案?|answer{short})\s*[:：])\s*"
_SAMPLE = 60_000


def _answer_mark(text: str) -> re.Pattern[str]:
    """`A:` with no `Q:` is a speaker in a dialogue."""
    has_q = re.search(r"(?m)^[^\S\n]*Q\d*\s*[:：]", text[:_SAMPLE])
    return re.compile(_ANSWERED.format(short=r"|a\d*" if has_q else ""), re.IGNORECASE)


def has_questions(text: str) -> bool:
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip()]
    answers = sum(map(bool, map(_answer_mark(text).match, lines[1:])))
    return answers >= max(2, len(lines) // 12)


def read_questions(text: str) -> list[Row]:
    """A question begins at the last numbered line above its answer, or else is the one line above."""
    numbers, lines = lines_of(text)
    mark = _answer_mark(text)
    written = [place for place, line in enumerate(lines) if line.strip()]
    spans: list[tuple[int, int]] = []
    above: list[int] = []
    for place in written:
        if not mark.match(lines[place]):
            above.append(place)
        elif above:
            spans.append((next((at for at in reversed(above) if _ASKED.match(lines[at])), above[-1]), place))
            above = []
    start = spans[0][0] if spans else len(lines)
    rows = [Row(numbers[place], problem=Refusal("title-row")) for place in written if place < start]
    for (asked, answered), (end, _) in zip(spans, [*spans[1:], (len(lines), 0)], strict=False):
        leader = _ASKED.match(lines[asked])
        question = "\n".join(lines[asked:answered])[leader.end() if leader else 0 :]
        try:
            card = new_card(question, mark.sub("", "\n".join(lines[answered:end]), 1), one_way=True)
            rows.append(Row(numbers[asked], card, guess=Guess.QUESTIONS))
        except Refusal as problem:
            rows.append(Row(numbers[asked], problem=problem.with_traceback(None)))
    return rows
