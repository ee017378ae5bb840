"""The recurring work: turning due pushes into events, and clearing out what has expired."""

import logging
from collections.abc import Collection

import sqlalchemy as sa

from core.db.engine import Database, Tx
from core.learners.codes import codes
from core.queues import inbox, outbox, timers
from scheduler import pushes
from scheduler.rewinding import rewind

log = logging.getLogger(__name__)

_BATCH = 50
# Longer than any platform keeps an update, and than any two zones differ.
KEEP_IDS_FOR = 3 * 86400


def _queue_due(tx: Tx, platforms: Collection[str]) -> int:
    if not tx.term_of(f"tick:{sorted(platforms)}"):
        return 0
    if rewind(tx, list(platforms)):
        log.warning("The clock has gone back by more than a few hours, so the schedule was set afresh")
    due = pushes.due_slots(tx, platforms, _BATCH)
    rung = timers.take_due(tx, platforms, _BATCH)
    if events := rung + [event for slot in due if (event := pushes.advance(tx, slot))]:
        inbox.store(tx, events)
    return len(due) + len(rung)


async def tick(db: Database, platforms: Collection[str]) -> None:
    while await db.run(_queue_due, platforms):
        pass


def _expire(tx: Tx) -> int:
    before = tx.now - KEEP_IDS_FOR
    codes.remove_where(tx, codes.c.expires_at < tx.now)
    old_entries = (inbox.entries.c.stored_at < before, inbox.entries.c.state != inbox.State.WAITING)
    old_messages = (outbox.messages.c.queued_at < before,)
    return sum(
        records.remove_where(tx, records.c.id.in_(sa.select(records.c.id).where(*old).limit(1000)))
        for records, old in ((inbox.entries, old_entries), (outbox.messages, old_messages))
    )


async def tidy(db: Database) -> None:
    while await db.run(_expire):
        pass
    await db.flush_log()
