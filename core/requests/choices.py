"""The language or the daily size that a request chooses."""

import re

from core.language.normalise import digits
from core.language.plain import plain

_SCRIPTS = {
    "zh-hant": r"繁体|正体|traditional",
    "zh": r"简体|simplified|中文|汉语|chinese|mandarin|普通话",
    "en": r"英[文语]|english",
}
_UNWANTED = re.compile(
    r"看不懂|不[要用好懂]|别|太[难差]|累|不习惯|\b(?:not|no|poor|bad|hard|instead of|can'?t|don'?t|stop)\b"
)


def language_in(request: str) -> str:
    """The one that is asked for, and not one that is complained of."""
    clauses = re.split(r"[,.;!?。]|(?<=[^\x00-\x7f]) |(?=instead of)", plain(request).lower())
    wanted = [clause for clause in clauses if not _UNWANTED.search(clause)]
    wanted = [
        re.sub(r".*(?:\bto\b|[成为到回])(?=.)", "", clause) if re.search(r"from|[把从]", clause) else clause
        for clause in wanted
    ]
    named = [code for code, names in _SCRIPTS.items() if any(re.search(names, clause) for clause in wanted)]
    is_one = len(named) == 1 or (
        named == ["zh-hant", "zh"] and not re.search("简体|simplified", " ".join(wanted))
    )
    return named[0] if is_one else ""


def size_in(request: str) -> tuple[str, int] | None:
    """Which daily size, and what it is to be. "Five more" names none."""
    said = digits(plain(request).lower())
    found = re.findall(
        r"(?<![多少加减\d])(?<!by )(\d\d?) ?(?!more|less|fewer)(new|个新|张新|cards?|words?|张|个单?词"
        r"|questions?|[道题])",
        said,
    )
    if len(found) != 1 or re.search(
        r"\d\d? ?\w{0,9} ?(?:太|is too|are too|too m)|[多少][^,到成为]{0,2}\d", said
    ):
        return None
    [(count, unit)] = found
    if re.match("question|[道题]", unit):
        return "quiz", int(count)
    return "new" if re.search("new|新", said) else "cards", int(count)


def count_in(request: str) -> int | None:
    """The last number, as in "from 20 to 50". "Ten more" names none."""
    said = digits(plain(request).lower())
    is_a_change = re.search(r"[加减](?![到成为])|[多少][背学]|\b(?:more|fewer|less|extra|by)\b", said)
    numbers = re.findall(r"\d{1,3}(?![\d天日])", said)
    return int(numbers[-1]) if numbers and not is_a_change else None
