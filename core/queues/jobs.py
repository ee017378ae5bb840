"""On PostgreSQL, each stored push and task has a Procrastinate job, deferred in the same transaction.

The job holds only the row's id, and a lock that keeps the order. The row stays the record.
"""

from core.db import postgres
from core.db.engine import Tx

TURNS = "turns"
PUSHES = "pushes"
TASKS = "tasks"
SPEECH = "speech"
BULK = "bulk"

HEARING = "hearing"
# Enough to fill every listener's next batch. The rest wait as rows, and leave room for other tasks.
NOTES_AT_ONCE = 16


def family_of(lane: str) -> str:
    """Lanes such as `hearing:for-7` and `hearing:for-8` are of one."""
    return lane.partition(":")[0]


def is_for_workers(tx: Tx, platform: str) -> bool:
    """A terminal's messages can be shown only by the process that it belongs to."""
    return tx.is_postgres and not platform.startswith("terminal")


def defer_event(tx: Tx, platform: str, number: int, lane: str, is_job: bool) -> None:
    # A push may have to wait for the outbox, so it never shares a lock with the learner's own messages.
    queue = PUSHES if is_job else TURNS
    postgres.defer(tx.connection, f"{platform}.{queue}", "event", f"{queue}:{lane}", number)


def defer_task(tx: Tx, platform: str, number: int, lane: str, learner_id: int, is_job: bool) -> None:
    queue = SPEECH if family_of(lane) == HEARING else TASKS
    if is_job:
        queue = BULK
    postgres.defer(tx.connection, f"{platform}.{queue}", "task", f"{lane}:{learner_id}", number)
