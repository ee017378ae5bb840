"""How English is said: CMUdict, read in place from the `pronouncing` package, and its sounds in IPA."""

import mmap
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path

from core.language.normalise import compatible

# A vowel ends in its stress: 1 is the main one, 2 a lesser one and 0 none.
Phones = tuple[str, ...]

VOWELS = {
    "AA": "ɑː", "AE": "æ", "AH": "ʌ", "AO": "ɔː", "AW": "aʊ", "AY": "aɪ", "EH": "e", "ER": "ɜːr",
    "EY": "eɪ", "IH": "ɪ", "IY": "iː", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "uː",
}  # fmt: skip
CONSONANTS = {
    "B": "b", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ", "HH": "h", "JH": "dʒ", "K": "k", "L": "l",
    "M": "m", "N": "n", "NG": "ŋ", "P": "p", "R": "r", "S": "s", "SH": "ʃ", "T": "t", "TH": "θ", "V": "v",
    "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}  # fmt: skip
SYMBOLS = VOWELS | CONSONANTS
# Small words are said in too many ways to be judged, but "the" and "of" are where these are learnt.
IN_SMALL_WORDS = ("TH", "DH", "V")

_UNSTRESSED = {"AH0": "ə", "ER0": "ər", "IY0": "i", "UW0": "u"}
_ONSET = re.compile(
    r"(?:S )?[PTKBDGF] R|(?:S )?[PKBGF] L|(?:TH|SH) R|(?:S )?[KGTD] W|S [PTKMNLW]|(?:S )?[PKBFVM] Y|HH Y"
)
_MOST_WAYS = 6
_LONGEST_WORD = 40
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


@cache
def _entries() -> mmap.mmap:
    spec = find_spec("pronouncing")
    assert spec and spec.origin
    with Path(spec.origin).with_name("cmudict-0.7b").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _listed(word: str) -> list[Phones]:
    entries = _entries()
    found = []
    at = 0
    for variant in ("", "(1)", "(2)", "(3)"):
        # A word's other ways follow its first closely.
        end = at + 1000 if variant else len(entries)
        if (at := entries.find(f"\n{word.upper()}{variant}  ".encode(), at, end)) < 0:
            break
        found.append(tuple(entries[at + 1 : entries.find(b"\n", at + 1)].decode().split()[1:]))
    return found


def _in_turn(parts: list[list[Phones]]) -> list[Phones]:
    return [sum(choice, ()) for choice in islice(product(*parts), _MOST_WAYS)]


def _with_ending(stem: Phones, ending: str) -> Phones:
    last = stem[-1]
    if ending == "ing":
        return (*stem, "IH0", "NG")
    if ending == "ed" and last in ("T", "D"):
        return (*stem, "IH0", "D")
    if ending == "ed":
        return (*stem, "T" if last in ("P", "K", "F", "S", "SH", "CH", "TH") else "D")
    if last in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return (*stem, "IH0", "Z")
    return (*stem, "S" if last in ("P", "T", "K", "F", "TH") else "Z")


def _of_word(word: str) -> list[Phones]:
    """One that is not listed may be an acronym, a listed word with an affix, or two listed words."""
    letters = re.fullmatch(r"([A-Z]{2,5})(s?)", word)
    if letters and not (listed := _listed(word)):
        spelt = sum((_listed(f"{letter}.")[0] for letter in letters[1]), ())
        return [_with_ending(spelt, "s") if letters[2] else spelt]
    if listed := _listed(word):
        return listed
    for ending in ("'s", "s", "ed", "ing"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2 and (stems := _listed(stem)):
            return [_with_ending(phones, ending) for phones in stems]
    if word.startswith(("un", "re")) and len(word) > 4 and (stems := _listed(word[2:])):
        return [(("AH0", "N") if word[0] == "u" else ("R", "IY0")) + phones for phones in stems]
    for cut in range(len(word) - 3, 2, -1):
        if (first := _listed(word[:cut])) and (second := _listed(word[cut:])):
            return [first[0] + tuple(phone.replace("1", "2") for phone in second[0])]
    return []


def _number_words(digits: str) -> str:
    """Only below a hundred: larger numbers can be read in too many ways."""
    number = int(digits)
    if number < 20:
        return _SMALL.split()[number]
    return f"{_TENS.split()[number // 10 - 2]} {_SMALL.split()[number % 10] if number % 10 else ''}"


def spoken_words(written: str) -> list[str]:
    """The words that one written word stands for. None, if it has anything whose reading is unsure."""
    bare = compatible(written).strip(".,;:!?\"'()[]{}…“”—–-*")
    if re.fullmatch(r"\d\d?%?", bare):
        return [*_number_words(bare.rstrip("%")).split(), *["percent"] * bare.endswith("%")]
    is_plain = len(bare) <= _LONGEST_WORD and re.fullmatch(r"[A-Za-z]+(?:['/—–-][A-Za-z]+)*", bare)
    return re.split(r"[/—–-]", bare) if is_plain else []


@lru_cache(8192)
def ways_to_say(written: str) -> tuple[Phones, ...]:
    """The commonest first. There are none for a word that cannot be worked out."""
    words = spoken_words(written)
    return tuple(_in_turn([_of_word(word) for word in words])) if words else ()


def unstressed(phones: Phones) -> Phones:
    return tuple(phone.rstrip("012") for phone in phones)


def _syllable_start(phones: Phones, vowel: int) -> int:
    """As many consonants go with a vowel as could begin a word."""
    first = vowel
    while first and phones[first - 1] in CONSONANTS:
        first -= 1
    while first and vowel - first > 1 and not _ONSET.fullmatch(" ".join(phones[first:vowel])):
        first += 1
    return vowel if phones[first:vowel] == ("NG",) else first


def in_ipa(phones: Phones) -> str:
    """American, in the notation of learners' dictionaries."""
    symbols = [_UNSTRESSED.get(phone) or SYMBOLS[phone.rstrip("012")] for phone in phones]
    vowels = [place for place, phone in enumerate(phones) if phone not in CONSONANTS]
    stressed = [place for place in vowels if phones[place].endswith("1")]
    if stressed and len(vowels) > 1:
        start = _syllable_start(phones, stressed[-1])
        symbols[start] = f"ˈ{symbols[start]}"
    return "".join(symbols)
