"""Putting one error into a right English sentence, for a group to mend.

Each rule acts only where its result cannot be another right sentence, so many sentences get no error.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.language import lexicon as lx
from core.language.inflection import Form, inflect
from core.language.patterns import Pattern

_FEWEST_WORDS = 4
# Elsewhere `you` and `it` may be objects: "I hear you leaving" is right.
_SUBJECT = r"(?:\b(?:I|[Ww]e|[Tt]hey)|^You)"
_ADVERB = r"(?:(?:not|still|just|also|already|currently|really|never|now|please) )?"
_MODAL = r"(?i:can|could|should|would|will|must|might)"
_DO_NOT = r"(?:do|did|does|wo|ca|could|should|would)n't"
_WORD = r"(?P<word>[a-z]+)\b(?![-'])"
_OBJECT = re.compile(r" (?:an?|the|this|my|your|our|it|me|us|you|them)\b")
_SPELT_OUT = {"'m": " am", "'re": " are", "'s": " is"}


@dataclass(frozen=True)
class Fault:
    faulty: str
    mended: tuple[str, ...]
    pattern: Pattern


def _is_plain_verb(word: str) -> bool:
    return word in lx.lemmas(word, "verb")


def _is_a_verb_of_its_own(form: str) -> bool:
    """As `found` is, besides being the past of `find`."""
    return any(form in lx.lemmas(form + ending, "verb") for ending in ("", "d", "ed", "ing"))


def _can_only_be_a_verb(word: str, rest: str) -> bool:
    """`We need help` is right, and `We need help you` is not."""
    parts = lx.parts_of_speech(word)
    return parts == {"verb"} or ("adj" not in parts and bool(_OBJECT.match(rest)))


def _swap(found: re.Match[str], word: str, pattern: Pattern) -> Fault:
    text = found.string
    return Fault(text[: found.start("word")] + word + text[found.end("word") :], (text,), pattern)


def _inflected_after_a_modal(text: str) -> Iterator[Fault]:
    stated = rf"(?:{_SUBJECT}|^(?:It|This|That))(?:'ll| {_MODAL}| {_DO_NOT})"
    asked = rf"(?:\b{_MODAL}|^D(?:o|id)) (?:I|we|you)"
    for found in re.finditer(rf"(?:{stated}|{asked}|^Let's|^Let me) {_ADVERB}{_WORD}", text):
        word = found["word"]
        if _is_plain_verb(word) and word not in lx.FUNCTION_WORDS and "adv" not in lx.parts_of_speech(word):
            forms = (inflect(word, Form.ING), inflect(word, Form.PAST))
            wrong = [form for form in forms if form and not _is_a_verb_of_its_own(form)]
            yield from (_swap(found, form, Pattern.BASE_FORM) for form in wrong)


def _left_plain(text: str) -> Iterator[Fault]:
    places = (
        (rf"{_SUBJECT}(?:'m|'re| am| are)", Form.ING, Pattern.CONTINUOUS),
        (rf"{_SUBJECT}(?:'ve| have| haven't)", Form.PARTICIPLE, Pattern.PARTICIPLE),
        (r"\b(?:for|about|without|before|after|by|of|forward to|mind)", Form.ING, Pattern.GERUND),
        (r"^(?:It|He|She)", Form.THIRD, Pattern.AGREEMENT),
    )
    for lead, form, pattern in places:
        for found in re.finditer(rf"{lead} {_ADVERB}{_WORD}", text):
            plain = inflect(found["word"], Form.BASE)
            if not plain or inflect(plain, form) != found["word"]:
                continue
            if plain in lx.UNCHANGING | lx.FUNCTION_WORDS or lx.lemmas(plain, "verb") != {plain}:
                continue  # It may be read as a past: put, lay.
            if form == Form.THIRD or _can_only_be_a_verb(plain, text[found.end() :]):
                yield _swap(found, plain, pattern)


def _without_to(text: str) -> Iterator[Fault]:
    for found in re.finditer(rf"(?:\b(?:need|want|going|able)|'d like)(?P<to> to) {_WORD}", text):
        if _is_plain_verb(found["word"]) and _can_only_be_a_verb(found["word"], text[found.end() :]):
            yield Fault(text[: found.start("to")] + text[found.end("to") :], (text,), Pattern.INFINITIVE)


def _without_be(text: str) -> Iterator[Fault]:
    be = r"(?P<be>'m|'re|'s| am| are| is)"
    for found in re.finditer(rf"(?:{_SUBJECT}|^It){be} {_ADVERB}{_WORD}", text):
        word = found["word"]
        is_no_verb = word in ("a", "an", "the", "on", "in", "at") or lx.parts_of_speech(word) == {"adj"}
        if is_no_verb or (word.endswith("ing") and not _is_plain_verb(word)):
            before = text[: found.start("be")]
            after = text[found.end("be") :]
            in_full = before + _SPELT_OUT.get(found["be"], found["be"]) + after
            yield Fault(before + after, tuple(dict.fromkeys((text, in_full))), Pattern.BE_MISSING)


def _plural_after_a(text: str) -> Iterator[Fault]:
    for found in re.finditer(
        rf"\ban? (?:(?P<kind>[a-z]+) )??{_WORD}(?=[.?!]| (?:on|for|about|with|to) )", text
    ):
        word, kind = found["word"], found["kind"]
        # "A few days" and "a good many" are right.
        is_described = kind is None or ("adj" in lx.parts_of_speech(kind) and kind not in ("few", "couple"))
        is_a_noun = word in lx.lemmas(word, "noun") and not {"adj", "adv"} & lx.parts_of_speech(word)
        if is_described and is_a_noun and (plural := inflect(word, Form.PLURAL)):
            yield _swap(found, plural, Pattern.SINGULAR)


def _a_before_a_vowel(text: str) -> Iterator[Fault]:
    for found in re.finditer(r"\b(?P<word>an)(?= [aeiou][a-z])", text):
        yield _swap(found, "a", Pattern.A_OR_AN)


_RULES = (_inflected_after_a_modal, _left_plain, _without_to, _without_be, _plural_after_a, _a_before_a_vowel)


def faults_for(sentence: str) -> list[Fault]:
    text = sentence.replace("’", "'")
    if len(text.split()) < _FEWEST_WORDS or not text.endswith((".", "?", "!")):
        return []
    return [fault for rule in _RULES for fault in rule(text)]


def one_fault(sentence: str, chance: random.Random) -> Fault | None:
    """Each pattern that fits is as likely as another."""
    by_pattern = {
        fault.pattern: fault for fault in sorted(faults_for(sentence), key=lambda _: chance.random())
    }
    return chance.choice(list(by_pattern.values())) if by_pattern else None
