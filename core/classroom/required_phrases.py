"""A rubric's point that names English words to use, such as `用上 however 和 in addition`."""

import re
from typing import NamedTuple

from core.language.normalise import digits, has_han
from core.language.sentences import holds, words_in

_ASKS_FOR_USE = re.compile(r"(?i)\b(?:uses?|using)\b|[使运運]用|用[上到]")
_FORBIDS = re.compile(r"(?i)\b(?:don'?t|do not|never|avoid\w*|without)\b|不[要得能可]|避免|禁止|[别別勿]")
_QUOTED = re.compile(r"""(?<![A-Za-z])["'“‘「]([A-Za-z][A-Za-z'’ -]*?)[.…]*["'”’」](?![A-Za-z])""")
_LISTED = re.compile(r"[(:]([^():]*[,/][^():]*)")
_ENGLISH = re.compile(r"[A-Za-z](?:[A-Za-z'’ -]*[A-Za-z])?")
_EXAMPLES = re.compile(r"(?i)such as|\be\.g|\blike\b|for example|\betc\b|如|等")
_ONE_WILL_DO = re.compile(r"(?i)\bor\b|/|或|任[一意选選]|之一")
_HOW_MANY = re.compile(r"(?i)(?:at least |uses? |至少\D{0,3}?|中的)([1-9])(?!\d)")


class Required(NamedTuple):
    phrases: list[str]
    needed: int
    are_examples: bool  # Others would do as well, so their absence shows nothing.

    def used_in(self, text: str) -> list[str]:
        words = words_in(text)
        return [phrase for phrase in self.phrases if holds(words, words_in(phrase))]


def _phrases_in(line: str) -> list[str]:
    if quoted := _QUOTED.findall(line):
        return quoted
    if has_han(line):
        return _ENGLISH.findall(line)
    listed = _LISTED.search(line)
    return _ENGLISH.findall(re.sub(r"\bor\b", ",", _EXAMPLES.sub(",", listed[1]))) if listed else []


def required_by(line: str) -> Required | None:
    if not _ASKS_FOR_USE.search(line) or _FORBIDS.search(_QUOTED.sub("", line)):
        return None
    if not (phrases := _phrases_in(line)):
        return None
    about = _QUOTED.sub("", line)
    are_examples = bool(_EXAMPLES.search(about))
    if number := _HOW_MANY.search(digits(about)):
        needed = int(number[1])
    else:
        needed = 1 if are_examples or _ONE_WILL_DO.search(about) else len(phrases)
    return Required(phrases, needed, are_examples or needed > len(phrases))
