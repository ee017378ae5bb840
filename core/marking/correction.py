"""A word-level correction: the learner's own words, with what to strike out and what to put in."""

import re
from difflib import SequenceMatcher

from core.chat import Span, Style
from core.language.normalise import UNSPACED, characters, language_of, readings


def correction(answer: str, expected: str) -> tuple[Span, ...]:
    """Empty when the two have too little in common for a correction to be readable."""
    unspaced = language_of(expected) in UNSPACED
    gap = "" if unspaced else " "
    given, meant = (
        re.findall(r"[A-Za-z\d]+|\S" if unspaced else r"\S+", text) for text in (answer, expected)
    )

    def forms(words: list[str]) -> tuple[tuple[str, ...], ...]:
        text = gap.join(words)
        return (characters(text),) if unspaced else readings(text)

    keys = [[forms([word])[0] for word in side] for side in (given, meant)]
    matcher = SequenceMatcher(None, keys[0], keys[1], autojunk=False)
    if matcher.ratio() < 0.5 and len(given) + len(meant) > 2:
        return ()
    spans: list[Span] = []
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag == "equal" or set(forms(given[i:j])) & set(forms(meant[k:m])):
            parts = [Span(gap.join(meant[k:m]))]
        else:
            parts = [Span(gap.join(given[i:j]), Style.STRIKE), Span(gap.join(meant[k:m]), Style.BOLD)]
        spans += [span for part in parts if part.text for span in (Span(gap), part)]
    return tuple(span for span in spans[1:] if span.text)


def respelled(answer: str, expected: str) -> tuple[Span, ...]:
    """The expected sentence, with the words that the answer lacks in bold."""
    typed = {word for reading in readings(answer) for word in reading}
    return tuple(
        Span(part, Style.PLAIN if any(typed.issuperset(words) for words in readings(part)) else Style.BOLD)
        for part in re.split(r"(\s+)", expected)
    )
