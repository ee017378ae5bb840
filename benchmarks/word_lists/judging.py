"""Whether an entry became a clean card, and which cards belong to no entry."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from .entries import Entry
from .product import Card

_HAN = "[\u3400-\u9fff]"
_RUN = re.compile(f"{_HAN}+")
_SPACED_RUNS = re.compile(f"{_HAN}+(?: +{_HAN}+)*")
_IPA = frozenset("ɑɒæɐʌɔəәɚɜɝɛεɪʊʃʒθðŋɡˈˌː∫")
_MARKUP = re.compile(r"\\n|</?(?:br|b|i|p|div|span)\b[^>]*>|<!|\]\]>|&(?:nbsp|amp|lt|gt);|\*\*|::|\|")
_APOSTROPHES = str.maketrans("ˈ’", "''")
# The lists type one sound with several look-alikes, which a reader may unify.
_LOOK_ALIKES = str.maketrans("ˈˊˋ`’ˌːɡәε∫", "''''',:gəɛʃ")
_ACCENT_LABEL = re.compile(r"[强弱英美]|\(?\bU[SK]\b\)?")
# A slash may part two transcriptions, but not enclose one.
_NOT_READING = re.compile(rf"[\[\]［］]|^/|/$|{_HAN}|(?<!\S)(?:n|v[ti]?|ad[jv]?|pl)\.")


@dataclass(frozen=True)
class Miss:
    entry: Entry
    reason: str
    card: Card | None = None


@dataclass(frozen=True)
class Result:
    entries: int
    misses: list[Miss]
    junk: list[Card]

    @property
    def clean(self) -> int:
        return self.entries - len(self.misses)


def _spelling(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_APOSTROPHES).split())


def _key(text: str) -> str:
    return _spelling(text).casefold()


def _variants(word: str) -> set[str]:
    """The spellings that `colo(u)r`, `a/an` or `bike = bicycle` stands for."""
    if re.fullmatch(r"[\w.-]+ ?[/=] ?[\w.-]+", word):
        return {part.strip() for part in re.split("[/=]", word)}
    if match := re.fullmatch(r"(\w+)\((\w+)\)(\w*)", word):
        return {match[1] + match[3], match[1] + match[2] + match[3]}
    return set()


def _spellings(entry: Entry) -> set[str]:
    return {_spelling(form) for form in (entry.word, *_variants(entry.word))}


def _sound(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)


def _transcriptions(phonetics: str) -> list[str]:
    # A comma also marks secondary stress. Cutting there is harmless, as both sides are cut alike.
    # A font's private characters stand for nothing certain, so a reader may keep, mend or drop them.
    parts = re.split("[,;/\ue000-\uf8ff]", _ACCENT_LABEL.sub(",", _sound(phonetics)))
    return [squeezed for part in parts if (squeezed := "".join(part.split()))]


def _holds(reading: str, phonetics: str) -> bool:
    held = "".join(_transcriptions(reading))
    return all(part in held for part in _transcriptions(phonetics))


def _absent(text: str, other: str) -> list[str]:
    """The Chinese of `text` that `other` lacks.

    Whole runs are compared, or a lost 能 would be found in 能力. A space may part two runs or not.
    """
    text, other = (unicodedata.normalize("NFKC", each) for each in (text, other))
    known = {*_RUN.findall(other), *(runs.replace(" ", "") for runs in _SPACED_RUNS.findall(other))}
    return [
        runs
        for runs in _SPACED_RUNS.findall(text)
        if runs.replace(" ", "") not in known and not known.issuperset(runs.split())
    ]


def _has_phonetics(meanings: str, entry: Entry, source: str) -> bool:
    # A few senses hold stray phonetic letters in the file itself, which is no fault of the reader's.
    if _IPA.intersection(meanings) - set(source):
        return True
    # Some phonetics are plain letters, such as [bed].
    patterns = [
        rf"[\[/] ?{sound} ?[\]/]" if _key(each) == _key(entry.word) else rf"(?<![a-z]){sound}(?![a-z.])"
        for each in entry.phonetics
        for sound in [re.escape(_sound(each))]
    ]
    return any(re.search(each, _sound(meanings)) and not re.search(each, _sound(source)) for each in patterns)


def _text_fault(entry: Entry, card: Card, merged: list[Entry]) -> str | None:
    if not any(_spelling(card.text) in _spellings(each) for each in merged):
        return "the headword's case changed"
    kept = {_key(form) for form in (card.text, *card.alternatives)}
    if _key(entry.word) not in kept and not kept.issuperset(map(_key, _variants(entry.word))):
        return "a variant of the headword is lost"
    return None


def _reading_fault(entry: Entry, card: Card) -> str | None:
    if entry.phonetics and not any(_holds(card.reading, each) for each in entry.phonetics):
        return "the reading lacks the phonetics"
    if _NOT_READING.search(_ACCENT_LABEL.sub("", card.reading).strip()):
        return "the reading holds more than phonetics"
    return None


def _meaning_fault(entry: Entry, card: Card, merged: list[Entry]) -> str | None:
    meanings = "\n".join(card.meanings)
    if entry.bare:
        return None if _RUN.search(meanings) else "no Chinese meaning"
    if not meanings.strip():
        return "no meaning"
    if lost := _absent(entry.senses, meanings):
        return f"Chinese is lost: {' '.join(lost)}"
    source = "\n".join(f"{each.senses}\n{each.aside}" for each in merged)
    # An entry with no Chinese of its own may get some from a dictionary.
    if entry.senses and (foreign := _absent(meanings, source)):
        return f"Chinese from elsewhere: {' '.join(foreign)}"
    if _has_phonetics(meanings, entry, source):
        return "phonetics in the meanings"
    if set(_MARKUP.findall(meanings)) - set(_MARKUP.findall(source)):
        return "the file's markup in the meanings"
    return None


def judge(entries: list[Entry], cards: list[Card]) -> Result:
    entries_of: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for key in set(map(_key, _spellings(entry))):
            entries_of[key].append(entry)
    cards_of: dict[str, list[Card]] = defaultdict(list)
    for card in cards:
        cards_of[_key(card.text)].append(card)

    misses = []
    for entry in entries:
        faults = []
        for key in sorted(set(map(_key, _spellings(entry)))):
            for card in cards_of[key]:
                merged = entries_of[key]
                fault = (
                    _text_fault(entry, card, merged)
                    or _reading_fault(entry, card)
                    or _meaning_fault(entry, card, merged)
                )
                faults.append(Miss(entry, fault, card) if fault else None)
        if None not in faults:
            misses.append(next(filter(None, faults), Miss(entry, "no card has just this headword")))
    return Result(len(entries), misses, [card for card in cards if _key(card.text) not in entries_of])
