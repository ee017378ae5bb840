"""Grade an answer against everything that a card accepts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.language import chinese, english, english_facts, entries, tongues
from core.language.normalise import UNSPACED, characters, fold, has_han, language_of, readings, written_words
from core.language.verdicts import Error, Grade, Verdict
from core.marking import mathematics

LONGEST_ANSWER = 2000
_GIVING_UP = re.compile(
    r"\W*(i? ?do ?n[o']?t know|idk|no idea|dunno"
    r"|(这[个句题])?我?真?的?(不知道(怎么说)?|不会说?|忘记?|不记得|[想记]不起来|太难|放弃)[了啊呀]*)?\W*"
)
_PARTS = "n|v|vt|vi|adj|adv|prep|conj"
_ENGLISH_PART_OF_SPEECH = re.compile(rf"\b(?:{_PARTS})\.")
_PART_OF_SPEECH = re.compile(
    rf"(?<![A-Za-z.])(?:{entries.ROMANCE_PARTS}|{_PARTS}|a|ad|pron|num|art|int|interj|aux|abbr|pl)"
    r"[.．](?![A-Za-z]\.m|m\b)\s*&?"
)
_NOTE = re.compile(r"[(（][^()（）]*[)）]|[\[【〈<][^\x00-\x7f]{1,6}\d?[]】〉>]")
_NUMBERING = re.compile(r"[①-⑳]|(?<![\w.])\d[.、)](?!\d)")
_BRACKET = re.compile(r"[][()!|]")
_SIGN = re.compile(
    r"(?<=[a-z])(?:\+\+|#(?!\w))|[<>!=]=|[<>=^√±×÷]|\+(?= ?[\w(])"
    r"|(?:(?<=\b[b-hj-z])|(?<=\b[b-hj-z] ))[-*/](?= ?(?:\d|[a-z]\b))|(?<=\d )[-*/](?= \d)"
)


def senses(wording: str) -> list[str]:
    """An entry such as `v. 获取 n. 接近，入口` accepts each of its senses, with or without its notes."""
    is_chinese = has_han(wording)
    listed = _PART_OF_SPEECH.sub("；", wording) if is_chinese else _ENGLISH_PART_OF_SPEECH.sub("；", wording)
    is_an_entry = is_chinese and listed != wording
    bare = _NOTE.sub(" ", listed).strip("；; ")
    parts = [part.strip() for part in re.split(r"[;；]", bare)]
    if is_an_entry:
        parts = [
            part.strip(" .。")
            for part in re.split(
                r"[;；,，、/]|(?<=[^\x00-\x7f]) +(?=[^\x00-\x7f])", _NUMBERING.sub("；", bare)
            )
        ]
    elif not re.search(r"[.!?。！？]", bare) and len(bare) <= 40:
        short = [part.strip() for part in re.split(r"[;；,，、/]", bare)]
        parts = short if all(len(part) <= 4 and not part.isascii() for part in short) else parts
    else:
        parts = []
    return [sense for sense in dict.fromkeys((wording, bare, *parts)) if sense]


def _signs(text: str) -> list[str]:
    return _SIGN.findall(fold(text).replace("≤", "<=").replace("≥", ">=").replace("≠", "!="))


def same_signs(expected: str, answer: str) -> bool:
    """`<` and `++` are no punctuation. A face or an arrow in the answer to a card that has no signs is."""
    is_wordless = re.search(r"\d", expected) and not re.search(r"[^\W\d]{2}|[^\x00-\x7f]", fold(expected))
    if is_wordless and _BRACKET.findall(fold(expected)) != _BRACKET.findall(fold(answer)):
        return False
    ours = _signs(expected)
    theirs = _signs(answer)
    return ours == theirs or not (ours or {"++", "#"} & set(theirs))


def _lists_senses(accepted: Sequence[str], answer: str) -> bool:
    """Several of an entry's senses, in any order."""
    known = {characters(sense) for wording in accepted for sense in senses(wording)}
    given = [characters(part) for part in re.split(r"[;；,，、/\s]", _PART_OF_SPEECH.sub(" ", answer))]
    return any(given) and known.issuperset(filter(None, given))


def same_facts(expected: str, answer: str) -> bool:
    """Whether the negation, the numbers and the signs agree. `One` comes and goes too freely to count."""
    if language_of(expected) in UNSPACED:
        sides = [chinese.facts(characters(text)) for text in (expected, answer)]
    else:
        sides = [english.facts(readings(text)[0]) for text in (expected, answer)]
    one, other = ((negations % 2, sorted(n for n in numbers if n != "1")) for negations, numbers in sides)
    return one == other and same_signs(expected, answer)


def _is_far_too_long(accepted: Sequence[str], answer: str) -> bool:
    """Comparing costs by the word, and one sign can stand for several, so both are counted."""
    if len(answer) < 60:
        return False
    if len(fold(answer)) > 3 * max(map(len, accepted)) + 300:
        return True
    return len(written_words(answer)) > 2 * max(len(written_words(wording)) for wording in accepted) + 50


def gives_up(answer: str) -> bool:
    return bool(_GIVING_UP.fullmatch(fold(answer)))


def _compare(sense: str, answer: str, language: str) -> Grade:
    if language in UNSPACED:
        result = chinese.compare(sense, answer)
    else:
        result = english.compare(sense, answer, english=language == "en", language=language)
    is_one_off = language == "en" and result.verdict != Verdict.CORRECT and 0 < result.distance <= 3
    if (result.verdict == Verdict.CORRECT and not same_signs(sense, answer)) or (
        is_one_off and english_facts.is_reversed(readings(sense)[0], readings(answer)[0])
    ):
        return Grade(Verdict.WRONG, sense, (Error.WORD_CHOICE,), changed_fact=True, distance=1)
    is_one_word = language in tongues.LISTED and len(written_words(sense)) == 1
    if is_one_word and result.errors == (Error.WORD_CHOICE,) and fold(answer) in tongues.words_of(language):
        return replace(result, verdict=Verdict.WRONG)  # pero is not nearly perro.
    return result


def grade(accepted: Sequence[str], answer: str, *, language: str = "", loose: bool = False) -> Grade:
    """With `loose`, for meanings and situations, an answer that merely differs is unsure."""
    answer = answer[:LONGEST_ANSWER]
    language = language or language_of(accepted[0])
    in_language = (language_of(answer) in UNSPACED) == (language in UNSPACED)
    if _is_far_too_long(accepted, answer):
        return Grade(Verdict.UNSURE if loose and in_language else Verdict.WRONG, accepted[0])
    if as_mathematics := mathematics.as_written(accepted, answer):
        return as_mathematics
    every = [sense for wording in accepted for sense in senses(wording)]
    if answer in every and (exact := _compare(answer, answer, language)).verdict == Verdict.CORRECT:
        return exact
    grades = [_compare(sense, answer, language) for sense in every]
    best = min(grades, key=lambda g: (g.verdict != Verdict.CORRECT, g.distance, g.typo))
    if best.verdict == Verdict.CORRECT:
        return best
    if language in UNSPACED and not best.changed_fact and _lists_senses(accepted, answer):
        return Grade(Verdict.CORRECT, accepted[0])
    if gives_up(answer) and not any(map(gives_up, accepted)):
        return Grade(Verdict.WRONG, accepted[0])
    if loose and best.verdict == Verdict.WRONG and not best.changed_fact and in_language:
        return replace(best, verdict=Verdict.UNSURE, errors=())
    return best
