"""What is kept only for a while."""

from typing import Any

import sqlalchemy as sa

from core.agent.store import traces
from core.classroom.store import choices_made
from core.classroom.uploads import uploads
from core.collection import receipts as imports
from core.db.engine import Tx
from core.db.records import Records
from core.memory.history import exchanges
from core.memory.store import Sort, memories
from core.queues.pending import KEPT_FOR, pending
from core.scenes.store import rehearsals
from core.slips.store import writings

_BATCH = 200


def _remove_batch(tx: Tx, records: Records[Any], *conditions: sa.ColumnElement[bool]) -> int:
    batch = sa.select(records.c.id).where(*conditions).limit(_BATCH)
    return records.remove_where(tx, records.c.id.in_(batch))


def remove_some_expired(tx: Tx, *, trace_days: float, history_days: float) -> int:
    """A batch at a time, so that no answer waits for long. Returns how many rows went."""
    traces_begin = tx.now - 86400 * trace_days
    history_begins = tx.now - 86400 * history_days
    return (
        _remove_batch(tx, traces, traces.c.at < traces_begin)
        + _remove_batch(tx, choices_made, choices_made.c.at < history_begins)
        + _remove_batch(tx, pending, pending.c.at < tx.now - KEPT_FOR)
        + _remove_batch(tx, uploads, uploads.c.at < tx.now - KEPT_FOR)
        + _remove_batch(tx, imports.receipts, imports.receipts.c.at < tx.now - imports.KEPT_FOR)
        + _remove_batch(tx, rehearsals, rehearsals.c.began_at < history_begins)
        + _remove_batch(tx, writings, writings.c.at < history_begins)
        + _remove_batch(tx, exchanges, exchanges.c.at < history_begins)
        + _remove_batch(tx, memories, memories.c.sort == Sort.SUMMARY, memories.c.used_at < history_begins)
    )
