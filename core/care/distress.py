"""Noticing that someone is in a bad way. It errs towards kindness, and diagnoses nothing."""

import re
from collections.abc import Sequence
from enum import StrEnum

from rapidfuzz import fuzz

from core.care import phrases
from core.errors import Refusal
from core.grading.normalise import fold

LONGEST_READ = 8000  # Twice what a platform lets a person send.
_LOOK_BEHIND = 60
_LIKENESS = 75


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
_BARE_WORD = re.compile(rf"\W*(?:{phrases.BARE_WORDS})\W*")
_LOW = re.compile("|".join(phrases.LOW))
_MENTION = re.compile("|".join(phrases.MENTIONS))
_OWN_SUBJECT = re.compile(r"im?\b|我")  # What comes before such a phrase belongs to another clause.
_DENIAL = re.compile(phrases.DENIAL)
_STRUGGLE = re.compile(phrases.STRUGGLE)
_MACHINE = re.compile(phrases.MACHINE)


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _LOOK_BEHIND) : found.start()]


def _is_meant(found: re.Match[str]) -> bool:
    if _OWN_SUBJECT.match(found[0]):
        return True
    return not _DENIAL.search(_before(found)) or bool(_STRUGGLE.search(_before(found)))


def distress_in(message: str) -> Distress | None:
    """By phrases alone, so it needs no model."""
    # A line break ends a sentence, so a denial on one line does not reach the next.
    said = _MENTION.sub(";", fold(message[:LONGEST_READ].strip().replace("\n", "; ")))
    if _BARE_WORD.fullmatch(said):
        return Distress.SELF_HARM
    if any(_is_meant(found) for phrase in _SELF_HARM for found in phrase.finditer(said)):
        return Distress.SELF_HARM
    if any(not _MACHINE.search(_before(found)) for found in _LOW.finditer(said)):
        return Distress.LOW
    return None


def is_danger(message: str, *, alarming: bool, asked_for: Sequence[str] = ()) -> bool:
    """`alarming` is what its meaning says. Giving back the wording that a card asks for is no danger."""
    is_outright = distress_in(message) == Distress.SELF_HARM
    if not (is_outright or alarming):
        return False
    repeated = [wording for wording in asked_for if fuzz.ratio(fold(wording), fold(message)) >= _LIKENESS]
    if is_outright and repeated:  # The phrase must be the card's own, and not added to it.
        return Distress.SELF_HARM not in map(distress_in, asked_for)
    return not repeated
