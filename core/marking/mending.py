"""Marking a sentence that was given to be mended. Only the changed words need be typed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from core.language.sentences import holds, words_in

Words = tuple[str, ...]
_EDGE = ("^",)
_BECOMES = re.compile(r"→|-+>|=>|改[成为為]|[换換]成|(?i:^(?:change|replace) .+? (?:to|with) )")
_ADDS = re.compile(r"(?i)^add (?=\w+\W*$)")
_REMOVES = re.compile(r"(?i)(?:去掉|[删刪][掉除]?|不要|remove|delete|drop|no) ?(?=[\"“']?[a-z']+\W*$)")


def _shared(one: Words, other: Words) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _shared_ends(faulty: Words, mended: Words) -> tuple[int, int]:
    """How many words the two share at the start, and then at the end."""
    start = _shared(faulty, mended)
    return start, _shared(faulty[start:][::-1], mended[start:][::-1])


def _is_the_change(part: Words, faulty: Words, mended: Words) -> bool:
    start, end = _shared_ends(faulty, mended)
    is_a_removal = start + end == len(mended)
    # A removal shows only between its neighbours.
    first, last = (
        (max(0, start - 1), min(len(mended), start + 1)) if is_a_removal else (start, len(mended) - end)
    )
    return any(
        mended[place : place + len(part)] == part for place in range(max(0, last - len(part)), first + 1)
    )


def completed(faulty: str, accepted: Sequence[str], answer: str) -> str:
    """The whole sentence, if the answer is the part of it that changes."""
    part = words_in(_ADDS.sub("", _BECOMES.split(answer)[-1]))
    if removal := _REMOVES.match(answer):
        dropped = Counter(words_in(answer[removal.end() :]))
        left = Counter(words_in(faulty)) - dropped
        return next((right for right in accepted if dropped and Counter(words_in(right)) == left), answer)
    whole = (right for right in accepted if part and _is_the_change(part, words_in(faulty), words_in(right)))
    return answer if words_in(answer) in map(words_in, accepted) else next(whole, answer)


def is_unmended(faulty: str, accepted: Sequence[str], answer: str) -> bool:
    """The error is still there, between the same neighbours."""
    if words_in(answer) in map(words_in, accepted):
        return False
    given, wrong, right = (_EDGE + words_in(text) + _EDGE for text in (answer, faulty, accepted[0]))
    start, end = _shared_ends(wrong, right)
    return holds(given, wrong[start - 1 : len(wrong) - end + 1])
