"""A contraction that was said in full is no fault, so it must not be held against the short form's sounds."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from core.language.normalise import readings, written_words
from core.speech.model import SoundedWord


def _in_full(word: SoundedWord, said: Sequence[SoundedWord]) -> SoundedWord:
    if "'" not in "".join(written_words(word.text)):
        return word
    spelt_out = {reading for reading in readings(word.text) if len(reading) > 1}
    for length in (2, 1):  # "Cannot" is one word.
        for start in range(len(said)):
            parts = said[start : start + length]
            text = " ".join(part.text for part in parts)
            if "'" not in "".join(written_words(text)) and readings(text)[0] in spelt_out:
                return replace(word, score=min(part.score for part in parts), slip=None)
    return word


def scored_as_said(words: Sequence[SoundedWord], said: Sequence[SoundedWord]) -> list[SoundedWord]:
    """`said` is the transcript's words. A contraction that they spell out takes its weaker part's score."""
    wanted, heard = ([written_words(word.text) for word in side] for side in (words, said))
    return [
        _in_full(word, said[first:last]) if change == "replace" else word
        for change, start, end, first, last in SequenceMatcher(None, wanted, heard).get_opcodes()
        for word in words[start:end]
    ]
