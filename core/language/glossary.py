"""Workplace expressions with their meanings, and finding them in a sentence in whatever form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from core.language import lexicon
from core.language.variants import american

GAP = "*"
_LONGEST_GAP = 3
_WORD = re.compile(r"[A-Za-z]+(?:['’][A-Za-z]+)?|\d+|[,;:()–—]")
_OBJECTS = lexicon.OBJECTS | {"her", "this", "that", "things"}
_PARTICLES = lexicon.word_set("up out off down back over through in on around away")
_DETERMINERS = lexicon.ARTICLES | lexicon.word_set("my your his our their")


@dataclass(frozen=True)
class Entry:
    expression: str
    meaning: str

    @property
    def shown(self) -> str:
        return self.expression.replace(GAP, "…")

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(map(american, re.split(r"[ /&-]+", self.expression.lower().replace(",", ""))))


@dataclass(frozen=True)
class Use:
    entry: Entry
    start: int
    end: int


def _entries_in(name: str) -> list[Entry]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [Entry(*line.split(" | ")) for line in lines if line and not line.startswith("#")]


@cache
def entries() -> list[Entry]:
    return _entries_in("glossary.txt")


@cache
def word_meanings() -> dict[str, str]:
    """Of less common words that are no jargon."""
    return {entry.expression: entry.meaning for entry in _entries_in("meanings.txt")}


@cache
def small_words() -> dict[str, str]:
    return {entry.expression: entry.meaning for entry in _entries_in("small_words.txt")}


@cache
def _by_first_word() -> dict[str, list[Entry]]:
    index = defaultdict(list)
    for entry in entries():
        index[entry.words[0]].append(entry)
    return dict(index)


@lru_cache(16384)
def _forms(written: str) -> frozenset[str]:
    word = american(written.lower().replace("’", "'"))
    by_rule = () if lexicon.parts_of_speech(word) or len(word) < 4 else (word.removesuffix("s"),)
    return frozenset((*lexicon.lemmas(word), *by_rule))


def _end_of(wanted: Sequence[str], words: Sequence[str], place: int) -> int | None:
    if not wanted:
        return place
    if wanted[0] == GAP:
        lengths = (
            n
            for n in range(1, _LONGEST_GAP + 1)
            if all(word[0].isalnum() for word in words[place : place + n])
        )
        return next(filter(None, (_end_of(wanted[1:], words, place + n) for n in lengths)), None)
    if place < len(words) and wanted[0] in _forms(words[place]):
        return _end_of(wanted[1:], words, place + 1)
    return None


def _match(entry: Entry, words: Sequence[str], place: int) -> int | None:
    wanted = entry.words
    if entry.expression.isupper() and words[place].removesuffix("s") not in (
        entry.expression,
        wanted[0].upper(),
    ):
        return None if lexicon.parts_of_speech(wanted[0]) else _end_of(wanted, words, place)
    is_phrasal = len(wanted) == 2 and wanted[1] in _PARTICLES and " " in entry.expression
    if is_phrasal and place and words[place - 1].lower() in _DETERMINERS:
        return None  # In "the call on Friday" it is a noun.
    if is_phrasal and words[place + 1 : place + 2] and words[place + 1].lower() in _OBJECTS:
        return _end_of(wanted[1:], words, place + 2)
    return _end_of(wanted, words, place)


def uses_in(sentence: str) -> Iterator[Use]:
    """From left to right. Of those that begin at one word, the fullest."""
    found = list(_WORD.finditer(sentence))
    words = [word[0] for word in found]
    place = 0
    while place < len(words):
        starting = (
            entry for form in sorted(_forms(words[place])) for entry in _by_first_word().get(form, ())
        )
        ends = {entry: end for entry in starting if (end := _match(entry, words, place))}
        if not ends:
            place += 1
            continue
        written = sentence[found[place].start() :].lower()
        entry = max(
            ends,
            key=lambda each: (
                len(each.words),
                written.startswith(each.expression.lower()),
                len(each.expression),
            ),
        )
        yield Use(entry, found[place].start(), found[ends[entry] - 1].end())
        place = ends[entry]


def entry_for(expression: str) -> Entry | None:
    """In any of its forms."""
    whole = expression.strip(" .?!")
    return next((use.entry for use in uses_in(whole) if (use.start, use.end) == (0, len(whole))), None)


def lists(shown: str) -> bool:
    return shown in word_meanings() or any(
        entry.shown == shown for entry in _by_first_word().get(Entry(shown, "").words[0], ())
    )
