"""Noticing that someone is in a bad way. It errs towards kindness, and diagnoses nothing."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from rapidfuzz import fuzz

from core.care import phrases
from core.errors import Refusal
from core.language.normalise import fold

LONGEST_READ = 8000  # Twice what a platform lets a person send.
_LOOK_BEHIND = 60
_LIKENESS = 70


class Distress(StrEnum):
    LOW = "low"
    SELF_HARM = "self-harm"


class InDanger(Refusal):
    """Ends whatever a voice note was on its way to."""

    def __init__(self) -> None:
        super().__init__("comfort-self-harm")


_SELF_HARM = [
    *(re.compile(rf"(?:(?<![a-z])|(?='))(?:{phrase})(?![a-z])") for phrase in phrases.ENGLISH),
    *map(re.compile, phrases.CHINESE),
]
_BARE_TOPIC = re.compile(rf"\W*(?:{phrases.TOPICS})\W*")
_TOPIC = re.compile(phrases.TOPICS)
_THE_WRITER = re.compile(phrases.THE_WRITER)
_IMPERSONAL = re.compile(phrases.IMPERSONAL)
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_LOW = re.compile("|".join(phrases.LOW))
_MENTION = re.compile("|".join(phrases.MENTIONS))
_OWN_SUBJECT = re.compile(r"im?\b|我")  # What comes before such a phrase belongs to another clause.
_DENIAL = re.compile(phrases.DENIAL)
_STRUGGLE = re.compile(phrases.STRUGGLE)
_FIGURATIVE = re.compile(phrases.FIGURATIVE)
_REASSURANCE = re.compile(phrases.REASSURANCE)
_ABOUT_WORDS = re.compile(phrases.ABOUT_WORDS)
_QUOTATION = re.compile(phrases.QUOTATION)
_ANOTHER = re.compile(phrases.ANOTHER)
_MACHINE = re.compile(phrases.MACHINE)


def _readable(message: str) -> str:
    """A line break ends a sentence, so that a denial on one line does not reach the next."""
    folded = fold(message[:LONGEST_READ].strip().replace("\n", "; "))
    return _STRETCHED.sub(r"\1", folded[:LONGEST_READ])


def _every_match(phrase: re.Pattern[str], said: str) -> Iterator[re.Match[str]]:
    """Overlapping ones too, so that a denied phrase cannot swallow one that is meant."""
    start = 0
    while found := phrase.search(said, start):
        yield found
        start = found.start() + 1


def _without_mentions(said: str) -> str:
    if _ABOUT_WORDS.search(said):
        said = _QUOTATION.sub(";", said)
    return _MENTION.sub(";", said)


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _LOOK_BEHIND) : found.start()]


def _is_meant(found: re.Match[str]) -> bool:
    if _OWN_SUBJECT.match(found[0]):
        return True
    return not _DENIAL.search(_before(found)) or bool(_STRUGGLE.search(_before(found)))


def _is_their_topic(clause: str) -> bool:
    return bool(_TOPIC.search(clause) and _THE_WRITER.search(clause) and not _IMPERSONAL.search(clause))


@lru_cache(16)  # Several steps ask about one message.
def distress_in(message: str) -> Distress | None:
    """By phrases alone, so it needs no model."""
    said = _without_mentions(_readable(message))
    if _BARE_TOPIC.fullmatch(said) or any(map(_is_their_topic, re.split(r"[,.!?;。]", said))):
        return Distress.SELF_HARM
    if any(_is_meant(found) for phrase in _SELF_HARM for found in _every_match(phrase, said)):
        return Distress.SELF_HARM
    if any(not _MACHINE.search(_before(found)) for found in _LOW.finditer(said)):
        return Distress.LOW
    return None


def fears_for_another(message: str) -> bool:
    return _ANOTHER.search(_without_mentions(_readable(message))) is not None


def unexcused(message: str) -> str:
    """Folded, and without what is denied or only a figure of speech. An embedding cannot tell those apart."""
    said = _REASSURANCE.sub("", _FIGURATIVE.sub("", _readable(message)))
    for phrase in _SELF_HARM:
        said = phrase.sub(lambda found: found[0] if _is_meant(found) else "", said)
    return said


def is_danger(message: str, *, alarming: bool, asked_for: Sequence[str] = ()) -> bool:
    """`alarming` is what its meaning says. Giving back the wording that a card asks for is no danger."""
    is_outright = distress_in(message) == Distress.SELF_HARM
    if not (is_outright or alarming):
        return False
    repeated = [wording for wording in asked_for if fuzz.ratio(fold(wording), fold(message)) >= _LIKENESS]
    if is_outright and repeated:  # The phrase must be the card's own, and not added to it.
        return Distress.SELF_HARM not in map(distress_in, asked_for)
    return not repeated
