"""Phonetics, kana and pinyin, as lists write them."""

import re

from core.cards.model import tidy
from core.chat import shorten

_IPA = "əәɚɜɝæɑɒɔʌʊɪɛεθðʃʒŋɡˈˌːˊ∫"
_INSIDE = r"(?:[^\[\]［］【】/一-鿿]|[弱强英美]){1,80}"
_ACCENT = r"(?:[\[(（]?(?:[英美][音式]?|UK|US|BrE|AmE|NAmE)[\])）]?\s*[:：]?\s*)?"
_SOUNDS = re.compile(
    rf"{_ACCENT}(?:[\[［【]\s*/?({_INSIDE}(?:/{_INSIDE})?)/?[\]］】]|/({_INSIDE})/|[(（]([^()（）一-鿿]*[{_IPA}][^()（）一-鿿]*)[)）])"
)
_LABEL = re.compile(
    r"(?:pl|sing|[UC]|[UC][,/ ]+[UC]|[a-z]+\.|the ?[-~～]|[-~～]\w*)[. ].*|[UC]|pl|[-~～]\w+|[\d\W]*"
)
_KANA = re.compile(r"[\u3040-\u30ff・\s]+")
_PINYIN = re.compile(r"(?i)(?=.*[āēīōūǖǎěǐǒǔǚ])[a-züāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ'\s,.?!]+")
_LONGEST = 200


def has_ipa(text: str) -> bool:
    return bool(re.search(f"[{_IPA}]", text))


def first_in(text: str) -> re.Match[str] | None:
    """A slash inside a word, as in `and/or`, begins none."""
    for found in _SOUNDS.finditer(text):
        inside = _inside(found)
        is_apart = found.start() == 0 or not re.match("[A-Za-z]", text[found.start() - 1])
        if has_ipa(inside) or (is_apart and not _LABEL.fullmatch(inside)):
            return found
    return None


def _inside(found: re.Match[str]) -> str:
    return tidy(found[1] or found[2] or found[3])


def taken_from_start(text: str) -> tuple[str, str]:
    """The readings that it begins with, and the rest."""
    taken = []
    while (found := first_in(text := text.lstrip(" \t,，;；|"))) and found.start() == 0:
        taken.append(_inside(found))
        text = text[found.end() :]
    return "; ".join(dict.fromkeys(taken)), text


def taken_from_within(text: str) -> tuple[str, str]:
    """Away from the headword, brackets hold other things too, so only plain phonetics are taken."""
    taken = [_inside(found) for found in _SOUNDS.finditer(text) if has_ipa(_inside(found))]
    return "; ".join(taken), _SOUNDS.sub(lambda found: " " if has_ipa(found[0]) else found[0], text)


def bare(cell: str) -> str:
    reading, rest = taken_from_start(tidy(cell))
    return shorten(reading if reading and not rest else tidy(cell), _LONGEST)


def is_phonetic(cell: str) -> bool:
    reading, rest = taken_from_start(cell.strip())
    return bool(reading and not rest) or (has_ipa(cell) and not re.search("[一-鿿]", cell) and len(cell) < 60)


def is_kana(cell: str) -> bool:
    return bool(cell.strip() and _KANA.fullmatch(cell))


def is_pinyin(cell: str) -> bool:
    return bool(_PINYIN.fullmatch(cell))


def is_a_reading(cell: str) -> bool:
    return len(cell) <= _LONGEST and (is_phonetic(cell) or is_kana(cell) or is_pinyin(cell))
