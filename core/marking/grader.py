"""Grade an answer against everything that a card accepts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.language import chinese, english
from core.language.normalise import UNSPACED, characters, fold, language_of, readings, written_words
from core.language.verdicts import Grade, Verdict

LONGEST_ANSWER = 2000
_GIVING_UP = re.compile(r"\W*(i? ?do ?n[o']?t know|idk|no idea|dunno|我?(不知道|不会|忘了|不记得了?))?\W*")


def senses(wording: str) -> list[str]:
    """A dictionary-style entry, `n. 风险；危险`, accepts each of its senses, with or without its notes."""
    bare = re.sub(r"[(（][^()（）]*[)）]|\b(?:n|v|vt|vi|adj|adv|prep|conj)\.", " ", wording).strip()
    parts = [part.strip() for part in re.split(r"[;；]", bare)]
    if not re.search(r"[.!?。！？]", bare) and len(bare) <= 40:
        listed = [part.strip() for part in re.split(r"[;；,，、/]", bare)]
        parts = listed if all(len(part) <= 4 and not part.isascii() for part in listed) else parts
    else:
        parts = []
    return [sense for sense in dict.fromkeys((wording, bare, *parts)) if sense]


def same_facts(expected: str, answer: str) -> bool:
    """Whether the negation and the numbers agree. `One` comes and goes too freely to count."""
    if language_of(expected) in UNSPACED:
        sides = [chinese.facts(characters(text)) for text in (expected, answer)]
    else:
        sides = [english.facts(readings(text)[0]) for text in (expected, answer)]
    one, other = ((negations % 2, sorted(n for n in numbers if n != "1")) for negations, numbers in sides)
    return one == other


def _is_far_too_long(accepted: Sequence[str], answer: str) -> bool:
    """Comparing costs by the word, and one sign can stand for several, so both are counted."""
    if len(answer) < 60:
        return False
    if len(fold(answer)) > 3 * max(map(len, accepted)) + 300:
        return True
    return len(written_words(answer)) > 2 * max(len(written_words(wording)) for wording in accepted) + 50


def grade(accepted: Sequence[str], answer: str, *, language: str = "", loose: bool = False) -> Grade:
    """With `loose`, for meanings and situations, an answer that merely differs is unsure."""
    answer = answer[:LONGEST_ANSWER]
    language = language or language_of(accepted[0])
    in_language = (language_of(answer) in UNSPACED) == (language in UNSPACED)
    if _is_far_too_long(accepted, answer):
        return Grade(Verdict.UNSURE if loose and in_language else Verdict.WRONG, accepted[0])
    grades = [
        chinese.compare(sense, answer)
        if language in UNSPACED
        else english.compare(sense, answer, english=language == "en")
        for wording in accepted
        for sense in senses(wording)
    ]
    best = min(grades, key=lambda g: (g.verdict != Verdict.CORRECT, g.distance, g.typo))
    if best.verdict == Verdict.CORRECT:
        return best
    if _GIVING_UP.fullmatch(fold(answer)):
        return Grade(Verdict.WRONG, accepted[0])
    if loose and best.verdict == Verdict.WRONG and not best.changed_fact and in_language:
        return replace(best, verdict=Verdict.UNSURE, errors=())
    return best
