"""What is kept only for a while."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from bot.services import Services
from bot.settings import Settings
from core.agent.store import traces
from core.classroom.store import choices_made
from core.collection import staging
from core.db.engine import Tx
from core.db.records import Records
from core.memory.history import exchanges
from core.memory.store import Sort, memories
from core.queues.pending import KEPT_FOR, pending
from scheduler import tick


def _expired(now: float, settings: Settings) -> Iterator[tuple[Records[Any], sa.ColumnElement[bool]]]:
    yield traces, traces.c.at < now - 86400 * settings.trace_days
    yield choices_made, choices_made.c.at < now - 86400 * settings.history_days
    yield pending, pending.c.at < now - KEPT_FOR
    yield exchanges, exchanges.c.at < now - 86400 * settings.history_days
    yield (
        memories,
        (memories.c.sort == Sort.SUMMARY) & (memories.c.used_at < now - 86400 * settings.history_days),
    )


def _expire(tx: Tx, settings: Settings) -> int:
    return sum(
        records.remove_where(tx, records.c.id.in_(sa.select(records.c.id).where(old).limit(200)))
        for records, old in _expired(tx.now, settings)
    )


async def tidy(services: Services) -> None:
    while await services.db.run(_expire, services.settings):
        pass
    await staging.discard_abandoned(services.db)
    await tick.tidy(services.db)
