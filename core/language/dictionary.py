"""WordNet 3.0, read in place from the files that tools/build_data.py cuts."""

import mmap
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from core.language.lexicon import lemmas

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTER = re.compile(r" (\S+) (\d{8}) ([nvar]) ([0-9a-f]{2})([0-9a-f]{2})")


@dataclass(frozen=True)
class Sense:
    part: str
    definition: str
    synonyms: tuple[str, ...]
    examples: tuple[str, ...]


@cache
def _file(name: str) -> mmap.mmap:
    with (files("mynah_data") / "wordnet" / name).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _line(name: str, key: str) -> str:
    """Each file is sorted by its first field."""
    data = _file(name)
    wanted = f"{key} ".encode()
    low = 0
    high = len(data)
    while low < high:
        start = data.rfind(b"\n", 0, (low + high) // 2) + 1
        end = data.find(b"\n", start) + 1 or len(data)
        if (line := data[start:end]).startswith(wanted):
            return line.decode()
        low, high = (end, high) if line < wanted else (low, start)
    return ""


def _members(head: str) -> tuple[str, ...]:
    fields = head.split()
    words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    return tuple(re.sub(r"\(\w+\)", "", word).replace("_", " ") for word in words)


def _sense(part: str, offset: str) -> Sense:
    head, _, gloss = _line(f"data.{part}", offset).partition("|")
    synonyms = _members(head)
    return Sense(
        part, gloss.partition('"')[0].strip(" ;:\r\n"), synonyms, tuple(re.findall('"(.+?)"', gloss))
    )


@lru_cache(4096)
def senses_of(word: str, most: int = 2) -> tuple[Sense, ...]:
    """Up to `most` for each part of speech, the commonest first. An inflected form finds its lemma."""
    first, *rest = word.lower().split() or ["?"]
    found: list[tuple[int, Sense]] = []
    for part in ("noun", "verb", "adj", "adv"):
        entries = (
            _line(f"index.{part}", "_".join([form, *rest])) for form in (first, *sorted(lemmas(first, part)))
        )
        if fields := next(filter(None, entries), "").split():
            count = int(fields[2])
            found += [(-int(fields[-count - 1]), _sense(part, offset)) for offset in fields[-count:][:most]]
    return tuple(sense for _, sense in sorted(found, key=lambda pair: pair[0]))


def _pointed_to(word: str, symbols: str) -> set[tuple[str, str]]:
    """The words, each with its part of speech, that this word's own entries point to."""
    found = set()
    for part in _PARTS.values():
        for offset in re.findall(r"\d{8}", _line(f"index.{part}", word)):
            head = _line(f"data.{part}", offset).partition("|")[0]
            for symbol, target, letter, ours, theirs in _POINTER.findall(head):
                if symbol in symbols and int(ours, 16) and _members(head)[int(ours, 16) - 1] == word:
                    members = _members(_line(f"data.{_PARTS[letter]}", target))
                    found.add((members[int(theirs, 16) - 1], _PARTS[letter]))
    return found


@lru_cache(4096)
def relatives(word: str, part: str) -> frozenset[str]:
    """The words of one part of speech in this word's family: `succeed` has the noun `success`."""
    near = {pair for lemma in lemmas(word) for pair in _pointed_to(lemma, "+\\")}
    if part == "adv":  # Adverbs point to their adjectives, and nothing points back.
        adjectives = {word, *(other for other, its in near if its == "adj")}
        made = {re.sub(r"(?<=[^aeiou])yly$", "ily", f"{adjective}ly") for adjective in adjectives}
        made |= {re.sub(r"le$", "ly", a) for a in adjectives} | {f"{a}ally" for a in adjectives}
        return frozenset(adverb for adverb in made if _line("index.adv", adverb))
    if not any(its == part for _, its in near):
        near = {pair for other, _ in near for pair in _pointed_to(other, "+")}
    return frozenset(other for other, its in near if its == part and other.isalpha())


@lru_cache(4096)
def antonyms(word: str) -> frozenset[str]:
    return frozenset(other for lemma in lemmas(word) for other, _ in _pointed_to(lemma, "!"))
