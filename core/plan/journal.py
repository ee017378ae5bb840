"""Moods, notes and study done elsewhere. Only the learner, and their own tutor, ever see them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from core.cards.model import checked_side, tidy
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.learners import agenda
from core.learners.model import Learner


@dataclass(frozen=True)
class Entry:
    id: int
    learner_id: int
    at: float
    day: date
    text: str
    mood: int | None = None  # From 1, low, to 5. None for a note.
    minutes: int = 0  # Of study away from Mynah, which the note tells of.


journal = Records(
    Entry,
    "journal",
    parents={"learner_id": "learners"},
    indexes=[("learner_id", "day")],
    archive=Archived(same_if=("at", "text")),
)


def log_mood(tx: Tx, learner: Learner, level: int, text: str = "") -> Entry:
    text = text and checked_side(text, "no-text")
    agenda.once(tx, learner, "care", tx.now + 1800)
    return journal.add(tx, Entry(0, learner.id, tx.now, learner.day(tx.now), text, level))


def save_note(tx: Tx, learner: Learner, text: str) -> Entry:
    checked_side(text, "no-text")
    kept = "\n".join(map(tidy, text.strip().splitlines()))
    return journal.add(tx, Entry(0, learner.id, tx.now, learner.day(tx.now), kept))


def log_study(tx: Tx, learner: Learner, minutes: int, what: str) -> Entry:
    return journal.change(tx, save_note(tx, learner, what), minutes=minutes)


def minutes_by_day(tx: Tx, learner_id: int, since: date) -> Counter[date]:
    minutes = Counter[date]()
    for entry in journal.where(
        tx, journal.c.learner_id == learner_id, journal.c.day >= since, journal.c.minutes > 0
    ):
        minutes[entry.day] += entry.minutes
    return minutes


def latest(tx: Tx, learner_id: int, *, moods: bool, most: int) -> list[Entry]:
    kind = journal.c.mood.is_not(None) if moods else journal.c.mood.is_(None)
    return journal.where(
        tx, journal.c.learner_id == learner_id, kind, order=[journal.c.id.desc()], limit=most
    )


def remove(tx: Tx, learner_id: int, entry_id: int) -> bool:
    return bool(journal.remove_where(tx, journal.c.id == entry_id, journal.c.learner_id == learner_id))
