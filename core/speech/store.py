"""Pronunciation scores, kept apart from recall."""

from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa

from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.records import Records
from core.language.phonetics import unstressed
from core.speech.model import Slip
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
    # The sounds that it tried, where they were listened for, and those that slipped.
    sounds: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()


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
    attempt = Attempt(
        0, learner_id, card_id, day, result.score, result.pace, result.pauses, result.weak_words
    )
    sounds = sorted({sound for word in result.words for sound in unstressed(word.phones)})
    slips = tuple(word.slip for word in result.words if word.slip)
    attempts.add(tx, replace(attempt, sounds=tuple(sounds), slips=slips))


def latest(tx: Tx, learner_id: int, since: date, most: int) -> list[Attempt]:
    mine = (attempts.c.learner_id == learner_id, attempts.c.day >= since)
    return attempts.where(tx, *mine, order=[attempts.c.day.desc(), attempts.c.id.desc()], limit=most)
