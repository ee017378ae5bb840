"""Slow work, stored so that it survives a restart and stays off the learner's lane."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.chat import Incoming, Kind, platform_of
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.queues import inbox
from core.queues.jobs import defer_task, is_for_workers

QUEUE = "tasks"
MOST_PER_LEARNER = 5
MOST_IN_A_LANE = 200


@dataclass(frozen=True)
class Task:
    id: int
    kind: str
    # Tasks in one lane run one at a time.
    lane: str
    platform: str
    learner_id: int
    payload: bytes
    queued_at: float
    is_job: bool  # Nobody is waiting for it.
    starts: int = 0


tasks = Records(
    Task,
    "tasks",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",), ("is_job", "lane", "id")],
    archive=LeftOut("A queue"),
)


def queue(
    tx: Tx,
    kind: str,
    lane: str,
    learner_id: int,
    event: Incoming,
    most: int,
    most_of_theirs: int = MOST_PER_LEARNER,
) -> Task:
    is_job = event.kind == Kind.JOB
    alike = (tasks.c.lane == lane) & (tasks.c.is_job == is_job)
    if tasks.count(tx, alike, tasks.c.learner_id == learner_id) >= most_of_theirs:
        raise Refusal("busy-with-yours")
    if not is_job and tasks.count(tx, alike) >= most:
        raise Refusal("busy")
    tx.written_queues.add(QUEUE)
    task = tasks.add(
        tx, Task(0, kind, lane, platform_of(event.chat), learner_id, inbox.seal(tx, event), tx.now, is_job)
    )
    if is_for_workers(tx, task.platform):
        defer_task(tx, task.platform, task.id, lane, learner_id, is_job)
    return task


def next_in_line(tx: Tx, platform: str) -> list[Task]:
    """All that people wait for, which is bounded; of the rest, which a school makes by the thousand, each
    lane's first."""
    ours = tasks.c.platform == platform
    firsts = (
        sa.select(sa.func.min(tasks.c.id)).where(tasks.c.is_job == sa.true(), ours).group_by(tasks.c.lane)
    )
    return tasks.where(tx, tasks.c.is_job == sa.false(), ours) + tasks.where(tx, tasks.c.id.in_(firsts))


def _awaited_in(family: str) -> sa.ColumnElement[bool]:
    return sa.and_(tasks.c.is_job == sa.false(), tasks.c.lane.startswith(family))


def count_ahead(tx: Tx, family: str, learner_id: int) -> int:
    """How many tasks of these lanes would run before a new one of this learner's. Learners take turns."""
    in_family = _awaited_in(family)
    query = sa.select(tasks.c.learner_id, sa.func.count()).where(in_family).group_by(tasks.c.learner_id)
    counts: dict[int, int] = dict(tuple(row) for row in tx.execute(query))
    return sum(min(count, counts.get(learner_id, 0) + 1) for count in counts.values())


def count_before(tx: Tx, family: str, learner_id: int) -> int:
    """How many other learners' tasks of these lanes were queued before this one's first."""
    in_family = _awaited_in(family)
    first = tasks.first(tx, in_family, tasks.c.learner_id == learner_id, order=[tasks.c.id])
    return tasks.count(tx, in_family, tasks.c.id < first.id) if first else 0


def waiting_for(tx: Tx, learner_id: int, kind: str) -> list[Task]:
    return tasks.where(tx, tasks.c.learner_id == learner_id, tasks.c.kind == kind)


def withdraw(tx: Tx, task: Task) -> None:
    tx.written_queues.add(QUEUE)
    tasks.remove(tx, task.id)


def cancel(tx: Tx, learner_id: int, *kinds: str) -> bool:
    tx.written_queues.add(QUEUE)
    return bool(tasks.remove_where(tx, tasks.c.learner_id == learner_id, tasks.c.kind.in_(kinds)))
