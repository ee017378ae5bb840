"""A sentence as the words that the grammar model tags. `I'm` is two of them, and `don't` is one."""

import re
from typing import NamedTuple

_WORD = re.compile(r"\w+n't\b|'(?:s|m|re|ve|ll|d)\b|\w+(?:(?:-|(?<=\d)[.,:](?=\d))\w+)*|\S", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words_of(sentence: str) -> list[Word]:
    return [Word(found[0], *found.span()) for found in _WORD.finditer(sentence)]


def spaced(sentence: str) -> list[str]:
    """Each word with the space before it, which is part of a word to the model's tokenizer."""
    return [
        f" {word.text}" if number and sentence[word.start - 1].isspace() else word.text
        for number, word in enumerate(words_of(sentence))
    ]
