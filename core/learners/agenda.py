"""The times that a learner's jobs are booked for. `scheduler.pushes` decides whether one goes."""

from dataclasses import dataclass
from datetime import time

from core.chat import platform_of
from core.days import next_occurrence
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.learners.model import Learner

# Work that is done for everyone, and that only sometimes ends in a message.
_UNSEEN_JOBS = {"night": time(4, 15), "noon": time(12, 30), "dusk": time(19)}


@dataclass(frozen=True)
class Slot:
    learner_id: int
    job: str
    platform: str
    next_at: float
    once: bool = False


slots = Records(
    Slot,
    "schedule",
    key=("learner_id", "job", "once"),
    parents={"learner_id": "learners"},
    indexes=[("platform", "next_at")],
    archive=LeftOut("Made afresh from the preferences"),
)


def job_times(learner: Learner) -> dict[str, time]:
    times = {"morning": learner.preferences.morning, "evening": learner.preferences.evening}
    return {job: at for job, at in (times | _UNSEEN_JOBS).items() if at is not None and learner.zone}


def reschedule(tx: Tx, learner: Learner) -> None:
    slots.remove_where(tx, slots.c.learner_id == learner.id, slots.c.once.is_(False))
    for job, at in job_times(learner).items():
        slots.add(
            tx, Slot(learner.id, job, platform_of(learner.home), next_occurrence(tx.now, at, learner.zone)[1])
        )


def once(tx: Tx, learner: Learner, job: str, at: float) -> None:
    slots.put(tx, Slot(learner.id, job, platform_of(learner.home), at, once=True))


def call_off(tx: Tx, learner: Learner, job: str) -> None:
    """Take back what `once` booked."""
    slots.remove(tx, learner.id, job, True)
