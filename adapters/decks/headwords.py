"""One entry of a word list, cut into its word, phonetics and senses."""

import re
from dataclasses import dataclass, replace
from typing import Any

from adapters.decks import readings
from adapters.decks.lists import sides_of
from core.cards.model import LONGEST_SIDE, Card, tidy
from core.collection.editing import new_card
from core.language import entries
from core.language.normalise import has_han

_STARS = "*＊★☆△▲▽▼◆◇●○•·■□☐☑✓✔※§†+#"
_LEADER = re.compile(
    rf"(?:[\s{_STARS}]|[-–] |\[[ x]\] |[(（\[]\d{{1,5}}[)）\]]|[①-⑳]"
    r"|\d{1,5}(?:\s*[.．、)）,，:：](?!\d)|\t|\s+(?=[*★△▲]*[A-Za-z]\S*(?:\s*[\[/]|\s+[a-z]+\.|\s+[一-鿿]))))*"
)
_TRAILER = re.compile(rf"(?:[\s{_STARS[:-2]},，:：@=|｜–—→]|\s-+)+$")
_PAGE = re.compile(r"\s+[(（]?[pP]\.? ?\d{1,3}[)）]?$|(?<=[一-鿿）)])(?:\t|\s{2,})\d{1,3}$")
_TO_CHINESE = re.compile(r"[(（\[【〔〈<《“\"][^()（）\[\]]{0,40}?[一-鿿]|(?:…+|\.{3,})?[一-鿿]|[①-⑳]")
_OPTIONAL_LETTERS = re.compile(r"(?<=[a-z])\(([a-z]{1,3})\)")
_FORMS = re.compile(r"\s*([(（][^()（）]*[)）])$")
_WITH_FEMININE = re.compile(r"(\w*(?=(\w)[ie]?o?,)\w+), ?(?=\2)(\w{1,2}a)")
_HOMONYM = re.compile(r"(?<=[a-z]{3})\s?[1-4¹²³⁴]$")
_POINTS_ELSEWHERE = re.compile(
    r"(?:[亦又也或][作称稱写寫拼]|[参參另][见見]|等[于於同]|源[自于於]|[缩縮简簡][写寫略称稱][为為自]?|全[称稱]"
    r"|[复複单單][数數]|[过過]去式|分[词詞]|比[较較][级級]|最高[级級]|[同反近][义義][词詞]?|例如)$"
)
UNGLOSSED = "?"


@dataclass(frozen=True)
class Entry:
    word: str
    reading: str = ""
    meaning: str = ""
    is_marked: bool = False  # Phonetics or a part of speech show where the word ends.
    examples: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def without_leader(line: str) -> str:
    line = re.sub(r"\*\*|__(?!_)", "", line) if line.count("**") == 2 else line
    leader = _LEADER.match(line)
    return line[leader.end() if leader else 0 :]


def _first_mark(text: str, chinese: re.Match[str] | None) -> int | None:
    """Where phonetics or a part of speech begin, before any Chinese."""
    sounds = readings.first_in(text)
    parts = (
        found
        for found in entries.PART_OF_SPEECH.finditer(text)
        if chinese
        and not re.search(r"[A-Za-z]{2}", re.sub(r"[(（\[/].*", "", text[found.end() : chinese.start()]))
    )
    # `modern art.` has no article in it.
    part = next((found for found in parts if found[0] != "art." or found.start() <= len("the ")), None)
    starts = [found.start() for found in (sounds, part) if found]
    if not starts or (chinese and min(starts) > chinese.start()):
        return None
    return min(starts) - text[: min(starts)].endswith(("(", "（", "[", "【"))


def with_more(entry: Entry, text: str) -> Entry:
    """`text` follows what the entry has so far."""
    first, rest = ("", text) if entry.meaning else readings.taken_from_start(text)
    others, rest = readings.taken_from_within(rest)
    is_mid_word = has_han(entry.meaning[-1:]) and has_han(rest.lstrip()[:1])
    meaning = tidy(f"{entry.meaning}{'' if is_mid_word else ' '}{_PAGE.sub('', rest.rstrip())}")
    reading = "; ".join(dict.fromkeys(filter(None, (entry.reading, first, others))))
    is_marked = entry.is_marked or bool(reading) or entries.is_an_entry(meaning)
    return replace(entry, reading=reading, meaning=meaning, is_marked=is_marked)


def entry_in(line: str) -> Entry:
    """Its word is empty if the line begins with phonetics, a part of speech or Chinese."""
    text = without_leader(line).rstrip()
    if len(text) > 2 * LONGEST_SIDE:
        return Entry(text)
    chinese = _TO_CHINESE.search(text)
    if (mark := _first_mark(text, chinese)) is not None:
        return with_more(Entry(_TRAILER.sub("", text[:mark]), is_marked=True), text[mark:])
    if chinese is None:
        return Entry(_TRAILER.sub("", text))
    if not re.search(r"[^\W\d_]", text[: chinese.start()]):
        return Entry("", meaning=text)
    sides = sides_of(text)
    if len(sides) == 2 and has_han(sides[0]) and not has_han(sides[1]) and not text[0].islower():
        return Entry("", meaning=text)
    if len(sides) != 2 or has_han(sides[0]):
        sides = [text[: chinese.start()], text[chinese.start() :]]
    return Entry(_TRAILER.sub("", sides[0]), meaning=_PAGE.sub("", sides[1]))


def turned_round(line: str) -> Entry | None:
    """`装箱单 packing list`, but no cross-reference and no title in two languages."""
    sides = sides_of(without_leader(line))
    if len(sides) != 2 or has_han(sides[1]) or not re.fullmatch(r"\w+[一-鿿]\w*|[一-鿿]\w+", sides[0]):
        return None
    chinese, english = sides
    if part := entries.PART_OF_SPEECH.match(english):
        english = f"{english[part.end() :]} {part[0]}"
    entry = entry_in(f"{english} {chinese}")
    is_an_entry = entries.is_a_term(chinese) and entries.is_a_term(entry.word) and not entry.word.istitle()
    return entry if is_an_entry and not _POINTS_ELSEWHERE.search(chinese) else None


def _spellings(word: str) -> list[str]:
    """`colo(u)r`, `analyse/analyze` and `amigo, ga` are two each."""
    if both := _WITH_FEMININE.fullmatch(word):
        masculine, _, ending = both.groups()
        return [masculine, masculine[: masculine.rfind(ending[0])] + ending]
    if not entries.is_a_term(word):
        return [word]
    if _OPTIONAL_LETTERS.search(word):
        return [_OPTIONAL_LETTERS.sub(letters, word) for letters in ("", r"\1")]
    one, _, other = (part.strip() for part in word.partition("/"))
    is_respelt = one.isalpha() and other.isalpha() and one[0] == other[0] and len(one) > 2
    return [one, other] if is_respelt else [word]


def card_of(entry: Entry, **details: Any) -> Card:
    word, meaning = tidy(entry.word).replace("ˈ", "'"), entry.meaning
    if entry.is_marked:
        if (forms := _FORMS.search(word)) and forms.start() and not _OPTIONAL_LETTERS.search(word):
            word, meaning = word[: forms.start()], meaning and f"{meaning} {forms[1]}"
        word, meaning = _HOMONYM.sub("", word), entries.laid_out(meaning)
    word, *others = _spellings(word)
    found = {
        "reading": readings.bare(entry.reading),
        "examples": entry.examples,
        "solution": "\n".join(entry.notes),
        "alternatives": tuple(others),
    }
    return new_card(
        word, meaning or UNGLOSSED, **{name: value for name, value in found.items() if value} | details
    )
