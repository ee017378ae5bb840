"""How much waits in the queues, and how much has gone through them."""

from typing import NamedTuple

import sqlalchemy as sa

from core.db.engine import Tx
from core.queues import inbox, outbox
from core.queues.inbox import entries
from core.queues.outbox import messages
from core.queues.tasks import tasks

_SERVED = ("telegram", "discord")  # A terminal's messages wait for someone to open it.
_PLATFORM = sa.bindparam("platform", type_=sa.Text)
# Built once, since whoever waits for a reply asks it every few milliseconds.
_IN_HAND = sa.select(
    sa.select(sa.func.count())
    .where(entries.c.state == inbox.State.WAITING, entries.c.platform == _PLATFORM)
    .scalar_subquery()
    + sa.select(sa.func.count()).where(tasks.c.platform == _PLATFORM).scalar_subquery()
)


class Queue(NamedTuple):
    name: str
    waiting: int
    oldest_seconds: int


class PushCount(NamedTuple):
    platform: str
    state: outbox.State
    pushes: int


def _measure(
    tx: Tx, name: str, arrived_at: sa.ColumnElement[float], *conditions: sa.ColumnElement[bool]
) -> Queue:
    query = sa.select(sa.func.count(), sa.func.min(arrived_at)).where(*conditions)
    waiting, oldest = tx.execute(query).one()
    return Queue(name, waiting, round(tx.now - oldest) if waiting else 0)


def _unhandled_events(tx: Tx, name: str, *, are_jobs: bool) -> Queue:
    return _measure(
        tx,
        name,
        entries.c.stored_at,
        entries.c.state == inbox.State.WAITING,
        entries.c.platform.in_(_SERVED),
        entries.c.is_job.is_(are_jobs),
    )


def inbox_queue(tx: Tx) -> Queue:
    return _unhandled_events(tx, "inbox", are_jobs=False)


def queues(tx: Tx) -> list[Queue]:
    unsent = (messages.c.state == outbox.State.OPEN, messages.c.platform.in_(_SERVED))
    return [
        inbox_queue(tx),
        _unhandled_events(tx, "jobs", are_jobs=True),
        _measure(tx, "outbox", messages.c.queued_at, *unsent),
        _measure(tx, "tasks", tasks.c.queued_at),
        _measure(tx, "parked", entries.c.stored_at, entries.c.state == inbox.State.PARKED),
    ]


def unfinished(tx: Tx, platform: str) -> int:
    """0 once everything stored for the platform has been handled and sent."""
    in_hand: int = tx.execute(_IN_HAND, {"platform": platform}).scalar_one()
    return in_hand + len(outbox.heads(tx, platform))


def count_sent(tx: Tx, queued_after: float) -> int:
    return messages.count(tx, messages.c.queued_at > queued_after, messages.c.sent_at.is_not(None))


def count_pushes(tx: Tx, queued_after: float) -> list[PushCount]:
    kind = (messages.c.platform, messages.c.state)
    query = sa.select(*kind, sa.func.count()).where(messages.c.queued_at > queued_after, messages.c.is_push)
    return [PushCount(*row) for row in tx.execute(query.group_by(*kind).order_by(*kind))]
