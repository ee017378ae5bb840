"""When a learner was studying, from their answers and their pomodoros."""

from collections.abc import Iterable
from datetime import date

from core.db.engine import Tx
from core.focus import stints
from core.review.store import reviews

Span = tuple[float, float]
_AN_ANSWER = 20
_LONGEST_ANSWER = 90


def spans(tx: Tx, learner_id: int, since: date) -> list[Span]:
    answered = reviews.where(
        tx, reviews.c.learner_id == learner_id, reviews.c.day >= since, reviews.c.replaces.is_(None)
    )
    focused = stints.where(tx, stints.c.learner_id == learner_id, stints.c.day >= since)
    return [(r.at - min(r.latency or _AN_ANSWER, _LONGEST_ANSWER), r.at) for r in answered] + [
        (stint.began_at, min(stint.ends_at, tx.now)) for stint in focused
    ]


def joined(found: Iterable[Span], gap: float) -> list[Span]:
    """Spans with no more than `gap` seconds between them become one."""
    merged: list[Span] = []
    for start, end in sorted(found):
        if merged and start - merged[-1][1] <= gap:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
