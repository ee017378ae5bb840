"""Compare an answer with one accepted sentence, in a language written without spaces."""

from rapidfuzz.distance import Indel

from core.language.chinese_facts import has_exchange
from core.language.lexicon import is_number
from core.language.normalise import Words, characters, has_han
from core.language.verdicts import Error, Grade, Verdict

_NEGATIONS = frozenset("不没别未无非勿")


def facts(text: Words) -> tuple[int, list[str]]:
    return sum(c in _NEGATIONS for c in text) % 2, [c for c in text if is_number(c)]


def _wording(text: Words) -> list[str]:
    return [c for c in text if c not in _NEGATIONS and not is_number(c)]


def compare(expected: str, answer: str) -> Grade:
    meant = characters(expected)
    given = characters(answer)
    distance = Indel.distance(meant, given)
    if distance == 0:
        return Grade(Verdict.CORRECT, expected)
    if has_han(expected) and answer.isascii() and not set(meant) & set(given):
        return Grade(Verdict.WRONG, expected, distance=distance)
    negated, numbers = facts(meant)
    given_negated, given_numbers = facts(given)
    # 一 comes and goes freely (打个折, 打一个折), so only a number that replaces another is a change.
    recounted = numbers != given_numbers and len(numbers) == len(given_numbers)
    if (negated != given_negated or recounted) and _wording(meant) == _wording(given):
        return Grade(Verdict.WRONG, expected, (Error.WORD_CHOICE,), changed_fact=True, distance=distance)
    if distance == 2 and len(meant) == len(given) and has_exchange(expected, answer):
        return Grade(Verdict.WRONG, expected, (Error.WORD_CHOICE,), changed_fact=True, distance=distance)
    return Grade(Verdict.UNSURE, expected, distance=distance)
