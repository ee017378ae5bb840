"""Text for rules to read, from which what they find is taken back out exactly as it was typed."""

import re
import unicodedata
from functools import lru_cache

from core.language.normalise import simplified


@lru_cache(8192)
def _plain(character: str) -> str:
    """Always one character, so that a place in the plain text is the same place in the typed one."""
    usual = simplified(unicodedata.normalize("NFKC", character)).replace("’", "'")
    return usual if len(usual) == 1 else character


def plain(typed: str) -> str:
    """One width, one script and one apostrophe."""
    return typed if typed.isascii() else "".join(map(_plain, typed))


def as_typed(typed: str, found: re.Match[str], group: str | int = 0) -> str:
    """`found` is a match in `plain(typed)`."""
    return typed[found.start(group) : found.end(group)]


def split_as_typed(typed: str, separator: str) -> list[str]:
    pieces = []
    start = 0
    for found in re.finditer(separator, plain(typed)):
        pieces.append(typed[start : found.start()])
        start = found.end()
    return [*pieces, typed[start:]]
