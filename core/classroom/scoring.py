"""Marking an answer to an item by rules, and knowing when they cannot."""

import re
from statistics import mean
from typing import Any, NamedTuple

from core.classroom.items import Item
from core.classroom.profile import SCORES
from core.classroom.store import Format
from core.errors import Refusal
from core.language import grammar
from core.language.normalise import readings, written_words
from core.language.terms import terms_of
from core.language.verdicts import Grade, Verdict
from core.marking.grader import gives_up
from core.marking.mark import mark
from core.quiz import asides, phrases
from core.slips.filing import slips_of
from core.slips.store import Slip


class Credit(NamedTuple):
    score: float
    doubtful: bool = False
    slips: tuple[Slip, ...] = ()


def credit_for(result: Grade, answer: str = "") -> Credit:
    score = SCORES.get(result.verdict, 0.5)
    return Credit(score, result.verdict == Verdict.UNSURE, errors_in(answer, result) if answer else ())


def errors_in(answer: str, result: Grade) -> tuple[Slip, ...]:
    """Good English that only differs from the expected wording must not become a lesson's bad example."""
    return slips_of(answer, result) if result.findings else ()


def option_chosen(item: Item, typed: str) -> str:
    """Empty for one who does not know."""
    try:
        return item.option_named(typed)
    except Refusal:
        if gives_up(typed):
            return ""
        raise


def check_is_an_answer(item: Item, typed: str) -> None:
    """A remark must not use up their one try."""
    is_open = item.question.format == Format.OPEN
    if phrases.asks_for_time(typed) if is_open else asides.aside_in(item.prompt, typed):
        raise Refusal("not-an-answer-yet")


def words_said(answer: str) -> set[str]:
    return {*terms_of(answer), *written_words(answer)}


def is_met(point: str, said: set[str]) -> bool:
    """A point reads `apologises: sorry / apologise`. Any one of its wordings meets it."""
    wordings = re.split(r"[:：]", point, maxsplit=1)[-1].split("/")
    return any(said >= set(_words(wording)) != set() for wording in wordings)


def _words(text: str) -> list[str]:
    return terms_of(text) or list(written_words(text))


def by_rules(item: Item, answer: str) -> Credit:
    question = item.question
    if question.format == Format.CHOICE:
        return Credit(float(answer == question.answers[0]))
    if question.format == Format.SHORT:
        return credit_for(mark(item.prompt, answer, twins=lambda: item.twins).grade)
    said = words_said(answer)
    share = mean(is_met(point, said) for point in question.answers)
    # Words can show that a point was made, but not that it was missed; nor is a bare list of them an answer.
    is_prose = len(said) >= 2 * len(question.answers) + 2 and not grammar.faults(readings(answer)[0])
    return Credit(float(share), doubtful=not (share == 1 and is_prose))


def with_opinion(rough: Credit, met: Any, points: int) -> Credit:
    """A model's list of the rubric's points that were met settles a doubt, unless it is far from the
    rules'."""
    if not (isinstance(met, list) and len(met) == points and all(isinstance(point, bool) for point in met)):
        return rough
    return Credit(sum(met) / points, doubtful=abs(sum(met) / points - rough.score) > 0.5)
