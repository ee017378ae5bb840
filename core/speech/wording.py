"""Spell a card the way a transcript is spelled, so that only the words themselves differ."""

import re
from difflib import SequenceMatcher

from core.language.normalise import UNSPACED, characters, readings

_END = re.compile(r"[.?!。？！]*$")


def in_style_of(transcript: str, text: str, language: str) -> str:
    """A recogniser scores `2` against `two`, or a missing comma, as if they were other words."""
    unspaced = language in UNSPACED
    gap = "" if unspaced else " "

    def forms(words: list[str]) -> set[tuple[str, ...]]:
        return {characters(gap.join(words))} if unspaced else set(readings(gap.join(words)))

    heard, meant = (re.findall(r"\d+|\w\W*" if unspaced else r"\S+", side) for side in (transcript, text))
    keys = [[min(forms([word])) for word in side] for side in (heard, meant)]
    styled: list[str] = []
    for tag, i, j, k, m in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        styled += heard[i:j] if tag == "equal" or forms(heard[i:j]) & forms(meant[k:m]) else meant[k:m]
    sentence = _END.sub("", gap.join(styled), count=1)
    if transcript[:1].isupper():
        sentence = sentence[:1].upper() + sentence[1:]
    return sentence + transcript[len(_END.sub("", transcript, count=1)) :]


def ended(transcript: str, language: str) -> str:
    """With a full stop, whose improbability is what tells a sentence from the start of a longer one."""
    has_end = _END.sub("", transcript, count=1) != transcript
    return transcript if has_end else transcript.rstrip(",，") + ("。" if language in UNSPACED else ".")
