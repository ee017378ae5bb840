"""A dictionary's way of giving a meaning: `vt. 丢弃；放弃 n. 放任`."""

import re
from typing import NamedTuple

from core.language.normalise import has_han

ROMANCE_PARTS = r"n\.[mf]|m\.f|v\.(?:t|i|pr)|n?[mf]|mf|tr|intr|prnl"  # In Spanish and French lists.
_PARTS = (
    f"{ROMANCE_PARTS}|"
    "n|v|vt|vi|a|adj|ad|adv|prep|conj|pron|num|art|int|interj|aux|det|abbr|phr|pref|suf|excl|noun|verb"
    r"|modal(?: v(?:erb)?)?|link-?v"
)
_ONE = rf"(?:{_PARTS})(?:[.．]+(?!m\b)|(?= ?[/&,，] ?(?:{_PARTS})\b))"
# Also as lists join them, `vt.&n.`, `n/v.` or `adv,prep.`, and as they forget the dot before Chinese.
PART_OF_SPEECH = re.compile(
    rf"(?<![A-Za-z'’-])(?<![A-Za-z]\.)(?:{_ONE}(?: ?[/&,，]? ?{_ONE})*"
    r"|(?:n|v|vt|vi|adj|adv|prep|conj|pron)(?= ?[一-鿿]))"
)
_REMARK = re.compile(r"[(（][^()（）]*[)）]|[\[【〔〈<][^\]】〕〉>]*[\]】〕〉>]")
_BETWEEN_SENSES = re.compile(r"[;；,，]")
_CIRCLED = re.compile(r"[\s;；,，]*[①-⑳❶-❿]\s*")
_NUMBER = re.compile(
    r"[\s;；,，]*(?<![\dA-Za-z.])(?:[(（]([1-9])[)）]|([1-9])(?:[.、)）](?!\d)|(?=[\s;])))\s*"
)
_LONGEST_TERM = 4


class Part(NamedTuple):
    name: str  # Empty for what comes before any part of speech.
    senses: str


def has_an_open_bracket(text: str) -> bool:
    return sum(map(text.count, "([（")) > sum(map(text.count, ")]）"))


def parts_of(meaning: str) -> list[Part]:
    found, name, start = [], "", 0
    for mark in PART_OF_SPEECH.finditer(meaning):
        if has_an_open_bracket(meaning[: mark.start()]):
            continue
        found.append(Part(name, meaning[start : mark.start()].strip(" ;；,，")))
        name, start = re.sub("[.．]*$", ".", mark[0], count=1), mark.end()
    found.append(Part(name, meaning[start:].strip(" ;；,，")))
    return [part for part in found if part.name or part.senses]


def is_an_entry(meaning: str) -> bool:
    return has_han(meaning) and bool(PART_OF_SPEECH.search(meaning))


def _unnumbered(senses: str) -> str:
    """A 2 with no 1 before it is a quantity."""
    if [found[1] or found[2] for found in _NUMBER.finditer(senses)][:2] == ["1", "2"]:
        senses = _NUMBER.sub("；", senses)
    return re.sub(r"[\s;；]*；[\s;；]*", "；", _CIRCLED.sub("；", senses)).strip(" ；")


def laid_out(meaning: str) -> str:
    """With a space on each side of a part of speech, and semicolons in place of numbers."""
    return " ".join(f"{name} {_unnumbered(senses)}".strip() for name, senses in parts_of(meaning))


def _gap_for(remark: re.Match[str]) -> str:
    return "" if has_han(remark.string[remark.end() : remark.end() + 1]) else " "


def senses_in(meaning: str) -> list[str]:
    """Without their remarks."""
    bare = (_REMARK.sub(_gap_for, part.senses) for part in parts_of(meaning))
    each = (" ".join(sense.split()).strip(" .。") for part in bare for sense in _BETWEEN_SENSES.split(part))
    return list(dict.fromkeys(filter(None, each)))


def brief(meaning: str, room: int = 22) -> str:
    """The first part of speech and as many senses as fit on a button."""
    if not has_han(meaning):
        return meaning
    first = next((part for part in parts_of(meaning) if any(map(has_han, senses_in(part.senses)))), None)
    if first is None:
        return meaning
    shown, *rest = filter(has_han, senses_in(first.senses))
    for sense in rest[:2]:
        if len(first.name) + len(shown) + len(sense) + 2 <= room:
            shown += f"；{sense}"
    return f"{first.name} {shown}".strip()


def is_a_term(text: str) -> bool:
    """A word or a set phrase, as opposed to a sentence or a formula."""
    if re.search(r"[?!。？！，,=+^$\\{}<>\d]|___", text) or not re.search(r"[^\W\d_]", text):
        return False
    words = text.split()
    if re.search(r"[\u3040-\u30ff\u3400-\u9fff]", text):
        return len(text) <= 8
    is_a_sentence = len(words) > 1 and text[0].isupper() and text.endswith(".")
    return len(words) <= _LONGEST_TERM and len(text) <= 40 and not is_a_sentence
