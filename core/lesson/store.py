"""What has happened in a learner's study day."""

from dataclasses import dataclass, replace
from datetime import date

from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.learners.model import Learner


@dataclass(frozen=True)
class Day:
    learner_id: int
    day: date
    theme: str = ""
    deck_id: int | None = None
    card_ids: tuple[int, ...] = ()
    # Whether the day's new cards may enter: the review was passed or empty, or the quiz finished.
    unlocked: bool = False
    taught: bool = False
    evening_off: bool = False
    # Decks on which a group's round has stood in for the evening quiz.
    round_decks: tuple[int, ...] = ()
    quizzed: bool = False  # A quiz, and not only a review, has been finished.


days = Records(
    Day,
    "days",
    key=("learner_id", "day"),
    parents={"learner_id": "learners"},
    archive=Archived(same_if=("day",)),
)


def today(tx: Tx, learner: Learner) -> Day:
    day = learner.day(tx.now)
    return days.get(tx, learner.id, day) or Day(learner.id, day)


def note_quizzed(tx: Tx, learner: Learner) -> None:
    days.put(tx, replace(today(tx, learner), quizzed=True))
