"""Work that waits for a learner's choice, such as an import with a question to settle."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import sqlalchemy as sa

from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.prepared import Prepared, among
from core.db.records import Records
from core.errors import Refusal

KEPT_FOR = 86400


@dataclass(frozen=True)
class Pending:
    id: int
    learner_id: int
    purpose: str
    at: float
    details: dict[str, Any]


pending = Records(
    Pending,
    "pending",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("Kept for a day only"),
)


def hold(tx: Tx, learner_id: int, purpose: str, **details: Any) -> Pending:
    return pending.add(tx, Pending(0, learner_id, purpose, tx.now, details))


def held(tx: Tx, learner_id: int, purpose: str, number: int) -> Pending:
    found = pending.get(tx, number)
    if found is None or (found.learner_id, found.purpose) != (learner_id, purpose):
        raise Refusal("stale-button")
    return found


def take(tx: Tx, learner_id: int, purpose: str, number: int) -> Pending:
    found = held(tx, learner_id, purpose, number)
    release(tx, found)
    return found


def release(tx: Tx, work: Pending) -> None:
    pending.remove(tx, work.id)


def amend(tx: Tx, work: Pending, **details: Any) -> None:
    pending.change(tx, work, details=work.details | details)


@cache
def _latest_for(purposes: tuple[str, ...]) -> Prepared:
    theirs = (pending.c.learner_id == sa.bindparam("me"), among(pending.c.purpose, purposes))
    return pending.prepare(*theirs, order=[pending.c.id.desc()], limit=1)


def latest(tx: Tx, learner_id: int, *purposes: str) -> Pending | None:
    return next(iter(pending.fetch(tx, _latest_for(purposes), me=learner_id)), None)
