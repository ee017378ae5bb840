"""Learners and the platform identities that lead to them."""

from typing import Any

import sqlalchemy as sa

from core.db.archiving import ArchivedWithin, LeftOut
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.db.records import Records
from core.learners.model import Identity, Learner

learners = Records(Learner, "learners", locked=True, archive=ArchivedWithin("learner"))
identities = Records(
    Identity,
    "identities",
    key=("address",),
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("Belongs to this installation"),
)

_BY_ADDRESS = (
    sa.select(learners.table).join(identities.table).where(identities.c.address == sa.bindparam("who"))
)
_LOOK = Prepared(_BY_ADDRESS)
_LOCK = Prepared(_BY_ADDRESS.with_for_update(of=learners.table, key_share=True), locks=True)


def find(tx: Tx, address: str) -> Learner | None:
    return next(iter(learners.fetch(tx, _LOOK if tx.is_read_only else _LOCK, who=address)), None)


def find_owner(tx: Tx) -> Learner | None:
    return learners.first(tx, learners.c.is_owner)


def register(tx: Tx, address: str, name: str, language: str) -> Learner:
    learner = learners.add(tx, Learner(0, name, language, home=address, created_at=tx.now))
    identities.add(tx, Identity(address, learner.id))
    return learner


def addresses(tx: Tx, learner_id: int) -> list[str]:
    found = identities.where(tx, identities.c.learner_id == learner_id, order=[identities.c.address])
    return [identity.address for identity in found]


def learner_with_id(tx: Tx, learner_id: int) -> Learner:
    return learners.require(tx, learner_id)


def update(tx: Tx, learner: Learner, **changes: Any) -> Learner:
    return learners.change(tx, learner, **changes)
