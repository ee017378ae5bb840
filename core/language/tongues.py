"""Which language a deck's side is in, and what languages are called."""

import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale

from core.language import lexicon, usual_senses
from core.language.normalise import fold, has_han, language_of, simplified

# Those in Latin letters that the spelling checker has a list for.
LATIN = ("es", "fr", "de", "it", "pt", "nl")
LISTED = (*LATIN, "ru")
KNOWN = (
    "en",
    "zh",
    "ja",
    "ko",
    *LISTED,
    "ar",
    "th",
    "vi",
    "el",
    "he",
    "hi",
    "id",
    "tr",
    "pl",
    "sv",
    "uk",
    "la",
)
_BY_SCRIPT = re.compile(
    r"(?P<ar>[\u0600-\u06ff])|(?P<th>[\u0e00-\u0e7f])|(?P<he>[\u0590-\u05ff])|(?P<hi>[\u0900-\u097f])"
    r"|(?P<el>[\u0386-\u03ce]{3})|(?P<vi>[\u1ea0-\u1ef9])"
)
_OTHER_NAMES = {
    "zh": "汉语 中文 普通话 国语 华语 mandarin hanzi",
    "en": "英文 eng",
    "ja": "日文 日本语",
    "ko": "韩文 朝鲜语",
    "es": "西语 西班牙文 espanol castellano",
    "fr": "法文 francais",
    "de": "德文",
    "ru": "俄文",
    "it": "意语",
    "pt": "葡语",
}
_SAMPLE = 200
_MOSTLY = 0.8


class Tongue(NamedTuple):
    code: str
    is_sure: bool


def _listed_in(language: str) -> Iterable[str]:
    counts: dict[str, int] = json.loads(lexicon.resource("spellchecker", f"{language}.json.gz"))
    return counts


@lru_cache(2)
def words_of(language: str) -> frozenset[str]:
    return frozenset(_listed_in(language) if language in LISTED else ())


@cache
def _hashes_of(language: str) -> Sequence[int]:
    """Sorted. Telling languages apart asks every list in turn, and as sets they are too big to keep."""
    return array("q", sorted(map(hash, _listed_in(language))))


def _is_listed(word: str, language: str) -> bool:
    hashes = _hashes_of(language)
    return hashes[bisect_right(hashes, hash(word)) - 1] == hash(word)


def may_be_a_word(word: str, language: str) -> bool:
    """The lists lack many forms, so a listed stem will do. With no list, anything may be one."""
    listed = words_of(language)
    stems = (
        word[:-cut] + ending
        for cut in range(1, min(6, len(word) - 3))
        for ending in ("", "o", "e", "ar", "er", "ir")
    )
    return not listed or word in listed or any(stem in listed for stem in stems)


@cache
def _codes() -> dict[str, str]:
    codes = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}
    for speaker in ("en", "zh", "zh_Hant", "ja", "ko", *LISTED):
        codes |= {fold(Locale.parse(speaker).languages[code]): code for code in KNOWN}
    return codes


def named(name: str) -> str | None:
    """From `Spanish`, `español` or `西班牙语`."""
    return _codes().get(fold(name).strip(" .:：")) if len(name) < 30 else None


def name_of(code: str, speaker: str) -> str:
    return str(Locale.parse(speaker).languages.get(code, code))


def _words_in(texts: Sequence[str]) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", " ".join(text[:200] for text in texts[:_SAMPLE]).lower())


def _english_share(words: Sequence[str]) -> float:
    return sum(map(lexicon.is_word, words)) / len(words) if words else 1


def looks_english(text: str) -> bool:
    return _english_share(_words_in([text])) >= _MOSTLY


def _of_latin(texts: Sequence[str]) -> Tongue:
    words = [word for word in _words_in(texts) if not has_han(word)]
    if (english := _english_share(words)) >= _MOSTLY:
        return Tongue("en", True)
    shares = {code: sum(_is_listed(word, code) for word in words) / len(words) for code in LATIN}
    best = max(shares, key=lambda code: shares[code])
    # Terms of a trade are in no list, and are English more often than not.
    if shares[best] <= english or shares[best] < 0.4:
        return Tongue("en", english >= 0.4 or len(words) < 3)
    return Tongue(best, False)


def _is_only_japanese(text: str) -> bool:
    """Forms such as 駅 and 図 are in neither Chinese character set."""
    return any(
        has_han(each) and not (each.encode("gb2312", "ignore") or each.encode("big5", "ignore"))
        for each in text
    )


def of_side(texts: Sequence[str]) -> Tongue:
    """One side of a deck's cards."""
    texts = texts[:: max(1, len(texts) // _SAMPLE)]
    scripts = [
        str(found.lastgroup) if (found := _BY_SCRIPT.search(text)) else language_of(text) for text in texts
    ]
    commonest = max(scripts, key=scripts.count)
    if commonest in ("zh", "ja"):
        kana = scripts.count("ja") + sum(map(_is_only_japanese, texts)) / 2
        return Tongue("ja", "ja" in scripts) if kana >= 0.1 * len(texts) else Tongue("zh", True)
    if commonest != "en":
        return Tongue(commonest, True)
    return _of_latin([text for text, script in zip(texts, scripts, strict=True) if script == "en"])


def is_english(texts: Sequence[str]) -> bool:
    return of_side(texts) == ("en", True)


def is_legible(text: str) -> bool:
    """Read in the wrong encoding, a text is made of rare characters, or of runs of accents and signs."""
    text = text[:5000]
    if chinese := [each for each in simplified(text) if has_han(each)]:
        share = sum(each in usual_senses.common_characters() for each in chinese) / len(chinese)
        return share >= 0.75 and not re.search(r"[\uac00-\ud7af\ue000-\uf8ff\uff61-\uff9f]", text)
    if russian := re.findall(r"[\u0400-\u04ff]+", text):
        return sum(word[1:] == word[1:].lower() for word in russian) >= _MOSTLY * len(russian)
    return not re.search(r"[\x80-\u024f]{3}|[ÃÂâ][^\x00-\x7f]|[\ue000-\uf8ff\uff61-\uff9f]", text)
