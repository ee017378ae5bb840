"""Dividing a day's minutes. Pure."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.cards.model import tidy
from core.plan.goal import Subject

REVIEW = ""  # The subject of the block of due reviews.
WORDS = "+"
FIXED = (REVIEW, WORDS)  # Their length follows from what is owed, and they come first.
SECONDS_A_REVIEW = 30
SHORTEST = 10
LONGEST = 45
_STEP = 5


@dataclass(frozen=True)
class Slice:
    subject: str
    minutes: int
    note: str = ""


def need(subject: Subject, weakness: float, days_left: int | None) -> float:
    """Weakness, from 0 to 1, counts for more as the exam nears."""
    urgency = 1.0 if days_left is None else 1 + 2 * math.exp(-days_left / 30)
    return subject.weight * (1 + weakness * urgency)


def divide(
    budget: int, due: int, needs: Mapping[str, float], had: Mapping[str, int], word_minutes: int = 0
) -> list[Slice]:
    """Each step goes to the subject furthest behind its share of the week, so a small one still gets
    its day.
    """
    review = min(budget, math.ceil(due * SECONDS_A_REVIEW / 60))
    words = min(budget - review, word_minutes)
    left = budget - review - words
    given = Counter[str]()
    total = sum(had.get(name, 0) for name in needs) + left
    while left:
        name = max(needs, key=lambda n: total * needs[n] / sum(needs.values()) - had.get(n, 0) - given[n])
        step = _STEP if given[name] else SHORTEST
        if left < step and given and not given[name]:
            name = given.most_common(1)[0][0]
        step = left if left - step < _STEP else step
        given[name] += step
        left -= step
    rounds = []
    for name, minutes in given.most_common():
        count = math.ceil(minutes / LONGEST)
        rounds += [(turn, Slice(name, minutes // count + (turn < minutes % count))) for turn in range(count)]
    pieces = [piece for _, piece in sorted(rounds, key=lambda r: r[0])]
    return [piece for piece in (Slice(REVIEW, review), Slice(WORDS, words), *pieces) if piece.minutes]


def accepted(by_rules: Sequence[Slice], proposed: Any) -> list[Slice] | None:
    """A model's arrangement, if it has left the review and every subject's minutes alone."""
    try:
        slices = [Slice(b["subject"], b["minutes"], tidy(b.get("note") or "")[:80]) for b in proposed]
    except (TypeError, KeyError, AttributeError):
        return None
    if len(slices) > len(by_rules) + 3 or not all(
        isinstance(s.subject, str) and type(s.minutes) is int and s.minutes > 0 for s in slices
    ):
        return None
    reviews = [piece for piece in by_rules if piece.subject in FIXED]
    totals = [
        sum((Counter({s.subject: s.minutes}) for s in side), Counter[str]())
        for side in (by_rules, reviews + slices)
    ]
    return reviews + slices if totals[0] == totals[1] else None
