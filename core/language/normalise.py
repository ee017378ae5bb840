"""Remove the differences between two answers that make no difference."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any

from text_to_num import alpha2digit

from core.language.variants import american, plain_dates, plain_times

UNSPACED = ("zh", "ja")
Words = tuple[str, ...]

_HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0002ffff]")
_OTHER_SCRIPTS = re.compile(r"(?P<ja>[\u3040-\u30fa])|(?P<ko>[\uac00-\ud7af])|(?P<ru>[\u0400-\u04ff])")
_LATIN_WORD = re.compile("[A-Za-z]+")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | {"−": "-"})
# Two Arabic ligatures, which NFKC would spell out as whole phrases of up to 18 characters.
_PHRASE_LIGATURES = str.maketrans(dict.fromkeys("\ufdfa\ufdfb", "\ufffd"))
_WORD = re.compile(r"(?:(?<![\w-])-)?\d+(?:[.:/]\d+)*(?:st|nd|rd|th)?|[^\W\d_]+(?:'[^\W\d_]+)*")
_CURRENCIES = {"€": "euros", "£": "pounds", "¥": "yuan"}
_SYMBOLS = (
    (re.compile(r"(?<=\d),(?=\d{3}\b)"), ""),
    (re.compile(r"\$ ?(\d+(?:\.\d+)?)"), lambda m: f"{m[1]} dollar{'' if m[1] == '1' else 's'}"),
    (re.compile(r"([€£¥]) ?(\d+(?:\.\d+)?)"), lambda m: f"{m[2]} {_CURRENCIES[m[1]]}"),
    (re.compile(r"%|\bper cent\b"), " percent "),
    (re.compile(r"&"), " and "),
    (re.compile(r"\b([ap])\.m\b"), r"\1m"),
    (re.compile(r"(?<=\d):00\b| o'?clock\b"), ""),
    (re.compile(r"(?<=\d):(?=\d\d\b)"), " "),
    (re.compile(r"\ba (?=(hundred|thousand|million|billion)\b)"), "one "),
    (
        re.compile(r"\b(\d+(?:\.\d+)?) (hundred|thousand|million|billion)\b"),
        lambda m: str(round(float(m[1][:15]) * 10 ** {"h": 2, "t": 3, "m": 6, "b": 9}[m[2][0]])),
    ),
)
_WHOLE_WORDS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "shan't": "shall not", "let's": "let us", "ok": "okay", "im": "i am", "ive": "i have",
    "anymore": "any more", "till": "until",
}  # fmt: skip
_ENDINGS = {"n't": ["not"], "'re": ["are"], "'ve": ["have"], "'ll": ["will"], "'m": ["am"],
            "'d": ["would", "had"], "'s": ["is", "has"]}  # fmt: skip
_LOST_APOSTROPHE = re.compile(
    r"(do|does|did|is|are|was|were|has|have|had|could|would|should|must)(nt)"
    r"|(you|they)(re|ve|ll|d)|(we)(ve)|(that|what|there|he|she|who)(s)"
)
_NEGATIVE_QUESTION = re.compile(r"\b(\w+n't) (i|you|he|she|it|we|they)\b")
_MOST_READINGS = 8


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def language_of(text: str) -> str:
    """A guess from the script alone."""
    if text.isascii():
        return "en"
    if other := _OTHER_SCRIPTS.search(text):
        return str(other.lastgroup)
    return "zh" if 2 * len(_HAN.findall(text)) > len(_LATIN_WORD.findall(text)) else "en"


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def simplified(text: str) -> str:
    return str(_converter().convert(text)) if has_han(text) else text


def compatible(text: str) -> str:
    """One width, and one kind of apostrophe."""
    return unicodedata.normalize("NFKC", text.translate(_APOSTROPHES).translate(_PHRASE_LIGATURES))


@lru_cache(16)  # Each rule that looks at a message folds it.
def fold(text: str) -> str:
    """One case, one width, one kind of apostrophe, and nothing invisible."""
    text = compatible(text).casefold()
    if not text.isascii():
        text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return " ".join(simplified(text).split())


def _expansions(word: str) -> list[str]:
    if word in _WHOLE_WORDS:
        return [_WHOLE_WORDS[word]]
    if lost := _LOST_APOSTROPHE.fullmatch(word):
        stem, ending = filter(None, lost.groups())
        word = stem + ("n't" if ending == "nt" else f"'{ending}")
    for ending, meanings in _ENDINGS.items():
        if word.endswith(ending) and (stem := word.removesuffix(ending)):
            expanded = [f"{stem} {meaning}" for meaning in meanings]
            return [*expanded, f"{stem}s"] if ending == "'s" else expanded
    return [word.replace("'", "")]


def with_apostrophes(text: str) -> str:
    """`dont` and `im`, as phones let them through."""

    def restored(found: re.Match[str]) -> str:
        word = found[0]
        if word.lower() not in ("im", "ive", "cant", "wont") and not _LOST_APOSTROPHE.fullmatch(word.lower()):
            return word
        return re.sub(r"(?i)(t|m|ve|re|ll|d|s)$", r"'\1", word)

    return re.sub(r"(?<![\w'])[A-Za-z][a-z]+(?![\w'])", restored, text)


@lru_cache(4096)
def written_words(text: str) -> Words:
    """Words with numbers as digits, and contractions as they were written."""
    text = plain_times(fold(text))
    for pattern, replacement in _SYMBOLS:
        text = pattern.sub(replacement, text)  # type: ignore[arg-type, unused-ignore]
    return tuple(_WORD.findall(plain_dates(alpha2digit(text, "en", threshold=0))))


@lru_cache(4096)
def readings(text: str) -> tuple[Words, ...]:
    """The ways to read a sentence with its contractions spelled out, in American spelling.

    `he's` is `he is` or `he has`.
    """
    written = " ".join(map(american, written_words(text)))
    turned = _NEGATIVE_QUESTION.sub(lambda m: f"{_expansions(m[1])[0].split()[0]} {m[2]} not", written)
    return tuple(
        tuple(" ".join(choice).split())
        for sentence in dict.fromkeys((written, turned))
        for choice in islice(product(*map(_expansions, sentence.split())), _MOST_READINGS)
    )


def _chinese_number(found: re.Match[str]) -> str:
    import cn2an

    try:
        return f"{cn2an.cn2an(found[0], 'smart'):.12g}"
    except (ValueError, KeyError, IndexError, OverflowError):
        return found[0]


def digits(text: str) -> str:
    """Numbers in words, English or Chinese, as digits."""
    return re.sub("[零一二两三四五六七八九十百]+", _chinese_number, alpha2digit(text, "en", threshold=0))


@lru_cache(4096)
def characters(text: str) -> Words:
    """Chinese as single characters, with each number and each Latin word as one item."""
    text = re.sub(r"(?<=\d),(?=\d{3})|(?<=\D) | (?=\D)", "", fold(text)).replace("妳", "你")
    text = re.sub(r"(\d+(?:\.\d+)?)%", r"百分之\1", text).replace("百分之", "％").replace("〇", "零")
    text = re.sub(
        r"(?:\d+(?:\.\d+)?(?=[十百千万亿]))?[零一二两三四五六七八九十百千万亿]+", _chinese_number, text
    )
    return tuple(re.findall(r"-?\d+(?:\.\d+)?|[a-z]+|[^\W_]|％", text))
