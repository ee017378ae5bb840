"""The changes that a recogniser mends without a word: an ending, an article, a preposition."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.language import lexicon
from core.language.inflection import Form, inflect

_FORMS = (Form.BASE, Form.THIRD, Form.PAST, Form.PARTICIPLE, Form.ING, Form.SINGULAR, Form.PLURAL)
_PREPOSITIONS = ("in", "on", "at", "to", "for", "of", "with", "from", "by", "about")
_BE = ("am", "is", "are")
KINDS = ("shortened", "inflected", "dropped", "swapped", "added")


class Change(NamedTuple):
    """`words` take the place of those from `start` up to `end`."""

    kind: str
    start: int
    end: int
    words: tuple[str, ...]


def _others(word: str) -> Iterator[tuple[str, str]]:
    if word in lexicon.ARTICLES:
        yield "dropped", ""
        yield "swapped", "a" if word == "the" else "the"
    elif word in _PREPOSITIONS:
        yield "dropped", ""
        yield from (("swapped", other) for other in _PREPOSITIONS if other != word)
    elif word in _BE:
        yield "dropped", ""
    elif word not in lexicon.FUNCTION_WORDS or word in ("has", "does"):
        for form in sorted({inflect(word, form) or word for form in _FORMS} - {word}):
            yield "shortened" if word.startswith(form) else "inflected", form


def small_changes(words: Sequence[str]) -> Iterator[Change]:
    for place, written in enumerate(words):
        parts = re.fullmatch(r"(\W*)([A-Za-z]+)(\W*)", written)
        if parts is None or (place and not parts[2].islower()):  # A name has no other forms.
            continue
        before, word, after = parts.groups()
        for kind, other in _others(word.lower()):
            other = other if word.islower() else other.capitalize()
            yield Change(kind, place, place + 1, (f"{before}{other}{after}",) if other else ())
        if place and word not in lexicon.FUNCTION_WORDS and words[place - 1].lower() not in lexicon.ARTICLES:
            yield from (Change("added", place, place, (small,)) for small in ("a", "the", "to"))


def applied(words: Sequence[str], change: Change) -> str:
    return " ".join([*words[: change.start], *change.words, *words[change.end :]])
