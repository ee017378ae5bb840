"""When each learner's pushes are due, and whether one should still go out."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, time

import sqlalchemy as sa

from core.chat import Incoming, Kind, platform_of
from core.days import next_occurrence
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.learners.model import Learner
from core.learners.store import learners

STALE_AFTER = 2 * 3600
SNOOZE = 3600
# Work that is done for everyone, and that only sometimes ends in a message.
_UNSEEN_JOBS = {"night": time(4, 15), "noon": time(12, 30), "dusk": time(19)}
# After this many unanswered pushes, leave this many days between them. Past the last, stay silent.
_BACK_OFF = ((6, 0), (10, 1), (14, 3), (20, 7))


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
_DUE = (
    sa.select(slots.table)
    .where(
        slots.c.platform.in_(sa.bindparam("platforms", expanding=True)),
        slots.c.next_at <= sa.bindparam("now"),
    )
    .limit(sa.bindparam("most"))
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


def due_slots(tx: Tx, platforms: Collection[str], most: int) -> list[Slot]:
    return slots.load(tx, _DUE, {"platforms": list(platforms), "now": tx.now, "most": most})


def advance(tx: Tx, slot: Slot) -> Incoming | None:
    """Move a due slot on, and return its event unless downtime has made it stale.

    The event's id holds the study day, so no change of zone or time can repeat a day's push.
    """
    learner = learners.require(tx, slot.learner_id)
    if slot.once:
        slots.remove(tx, slot.learner_id, slot.job, True)
        occasion, instant = str(slot.next_at), slot.next_at
    else:
        at = job_times(learner)[slot.job]
        slots.change(tx, slot, next_at=next_occurrence(tx.now, at, learner.zone)[1])
        day, instant = next_occurrence(tx.now - STALE_AFTER, at, learner.zone)
        occasion = str(day)
    if instant > tx.now:
        return None
    event_id = f"job:{learner.id}:{slot.job}:{occasion}"
    return Incoming(event_id, Kind.JOB, learner.home, learner.home, instant, action=slot.job)


def may_push(learner: Learner, now: float) -> bool:
    is_silenced = learner.unreachable or learner.paused_on(learner.day(now)) or now < learner.quiet_until
    return bool(learner.zone) and not is_silenced


def backing_off(learner: Learner, day: date) -> bool:
    for ignored, days_between in _BACK_OFF:
        if learner.ignored_pushes < ignored:
            return (
                learner.last_push_day is not None and abs((day - learner.last_push_day).days) < days_between
            )
    return True
