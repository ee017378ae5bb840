"""Slow work, stored so that it survives a restart and stays off the learner's lane."""

from dataclasses import dataclass

from core.chat import Incoming, platform_of
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.queues import inbox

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
    starts: int = 0


tasks = Records(Task, "tasks", parents={"learner_id": "learners"}, indexes=[("learner_id",)])


def queue(tx: Tx, kind: str, lane: str, learner_id: int, event: Incoming, most: int) -> Task:
    alike = tasks.c.lane == lane
    if tasks.count(tx, alike, tasks.c.learner_id == learner_id) >= MOST_PER_LEARNER:
        raise Refusal("busy-with-yours")
    if tasks.count(tx, alike) >= most:
        raise Refusal("busy")
    tx.written_queues.add(QUEUE)
    return tasks.add(
        tx, Task(0, kind, lane, platform_of(event.chat), learner_id, inbox.seal(tx, event), tx.now)
    )


def cancel(tx: Tx, learner_id: int, *kinds: str) -> bool:
    tx.written_queues.add(QUEUE)
    return bool(tasks.remove_where(tx, tasks.c.learner_id == learner_id, tasks.c.kind.in_(kinds)))
