"""Events are stored here before the platform is told that they arrived."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa
from pydantic import TypeAdapter

from core.chat import Incoming, Kind, platform_of
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.db.records import Records
from core.queues import lanes
from core.queues.jobs import defer_event, is_for_workers
from core.surrogates import as_json
from core.vault import Vault

QUEUE = "inbox"
MOST_ATTEMPTS = 3


class State(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    PARKED = "parked"


@dataclass(frozen=True)
class Entry:
    id: int
    event_id: str
    platform: str
    lane: str
    is_job: bool
    payload: bytes | None
    stored_at: float
    state: State = State.WAITING
    attempts: int = 0


entries = Records(Entry, "inbox", indexes=[("state", "platform", "is_job", "id"), ("stored_at",)])
sa.Index("ix_inbox_event_id", entries.c.event_id, unique=True)

_codec = TypeAdapter(Incoming)
_KNOWN = sa.select(entries.c.event_id).where(entries.c.event_id.in_(sa.bindparam("ids", expanding=True)))
_OLDEST = (
    sa.select(entries.table)
    .where(
        entries.c.state == State.WAITING,
        entries.c.platform == sa.bindparam("platform"),
        entries.c.is_job == sa.bindparam("jobs"),
    )
    .order_by(entries.c.id)
    .limit(sa.bindparam("most"))
)
_ALL_WAITING = Prepared(_OLDEST)
_WAITING = _OLDEST.where(entries.c.lane.not_in(sa.bindparam("held", expanding=True)))
_IN_LANES = _OLDEST.where(entries.c.lane.in_(sa.bindparam("lanes", expanding=True)))
_CLAIM = Prepared(
    sa.update(entries.table)
    .where(entries.c.id == sa.bindparam("entry"), entries.c.state == State.WAITING)
    .values(state=State.DONE, payload=None, lane="")
)


def store(tx: Tx, events: Iterable[Incoming]) -> None:
    """Keep the events that have not been seen before."""
    fresh = {event.id: event for event in events}
    for known in tx.execute(_KNOWN, {"ids": list(fresh)}).scalars():
        del fresh[known]
    entries.add_many(
        tx,
        (
            Entry(0, e.id, platform_of(e.chat), e.who, e.kind == Kind.JOB, seal(tx, e), tx.now)
            for e in fresh.values()
        ),
    )
    jobs = [event.id for event in fresh.values() if event.kind == Kind.JOB and tx.is_postgres]
    for entry in entries.where(tx, entries.c.event_id.in_(jobs)) if jobs else ():
        if is_for_workers(tx, entry.platform):
            defer_event(tx, entry.platform, entry.id, entry.lane, entry.is_job)
    tx.written_queues.add(QUEUE)


def seal(tx: Tx, event: Incoming) -> bytes:
    return tx.vault.seal(as_json(_codec, event, exclude_defaults=True))


def opened(vault: Vault, payload: bytes | None) -> Incoming:
    return _codec.validate_json(vault.open(payload or b""))


def unseal(tx: Tx, payload: bytes | None) -> Incoming:
    return opened(tx.vault, payload)


def waiting(tx: Tx, platform: str, *, jobs: bool, held: Sequence[str], most: int) -> list[Entry]:
    if not held:
        return entries.fetch(tx, _ALL_WAITING, platform=platform, jobs=jobs, most=most)
    return entries.load(tx, _WAITING, {"platform": platform, "jobs": jobs, "held": held, "most": most})


def take_turns(tx: Tx, platform: str, *, held: Sequence[str], most: int) -> list[Entry]:
    """People's events that no other process is at work on. They are this one's until it asks again."""
    if not tx.is_postgres:
        return waiting(tx, platform, jobs=False, held=held, most=most)
    taken = lanes.exchange(tx, platform, held, most)
    asked = {"platform": platform, "jobs": False, "lanes": taken, "most": most}
    return entries.load(tx, _IN_LANES, asked) if taken else []


def claim(tx: Tx, entry: Entry) -> Incoming | None:
    """Mark an entry done, in the transaction that handles it. None if another process got there first."""
    return unseal(tx, entry.payload) if _CLAIM.write(tx, entry=entry.id) else None


def count_failure(tx: Tx, entry: Entry) -> bool:
    """Returns whether the entry is now parked."""
    parked = entry.attempts + 1 >= MOST_ATTEMPTS
    entries.change(tx, entry, attempts=entry.attempts + 1, state=State.PARKED if parked else entry.state)
    if parked:
        entries.set(tx, entry.id, payload=None)  # It may hold a key.
    return parked
