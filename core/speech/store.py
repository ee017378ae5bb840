"""Pronunciation scores, kept apart from recall."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.records import Records
from core.speech.pronunciation import Pronunciation


@dataclass(frozen=True)
class Attempt:
    id: int
    learner_id: int
    card_id: int
    day: date
    score: int
    pace: int
    pauses: int
    weak_words: tuple[str, ...]


attempts = Records(
    Attempt,
    "pronunciations",
    parents={"learner_id": "learners", "card_id": "cards"},
    indexes=[("learner_id", "day"), ("card_id",)],
    archive=ArchivedWithin("decks"),
)


def mean_score(tx: Tx, learner_id: int, since: date) -> int | None:
    query = sa.select(sa.func.avg(attempts.c.score)).where(
        attempts.c.learner_id == learner_id, attempts.c.day >= since
    )
    mean = tx.execute(query).scalar()
    return None if mean is None else round(mean)


def last_score(tx: Tx, learner_id: int, card_id: int) -> int | None:
    mine = (attempts.c.learner_id == learner_id, attempts.c.card_id == card_id)
    latest = attempts.first(tx, *mine, order=[attempts.c.id.desc()])
    return latest.score if latest else None


def record(tx: Tx, learner_id: int, card_id: int, day: date, result: Pronunciation) -> None:
    attempts.add(
        tx, Attempt(0, learner_id, card_id, day, result.score, result.pace, result.pauses, result.weak_words)
    )
