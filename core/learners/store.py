"""Learners and the platform identities that lead to them."""

import sqlalchemy as sa

from core.db.engine import Tx
from core.db.records import Records
from core.learners.model import Identity, Learner

learners = Records(Learner, "learners", locked=True)
identities = Records(
    Identity, "identities", key=("address",), parents={"learner_id": "learners"}, indexes=[("learner_id",)]
)

_BY_ADDRESS = (
    sa.select(learners.table)
    .join(identities.table)
    .where(identities.c.address == sa.bindparam("who"))
    .with_for_update(of=learners.table, key_share=True)
)


def find(tx: Tx, address: str) -> Learner | None:
    return next(iter(learners.load(tx, _BY_ADDRESS, {"who": address})), None)


def find_owner(tx: Tx) -> Learner | None:
    return learners.first(tx, learners.c.is_owner)


def register(tx: Tx, address: str, name: str, language: str) -> Learner:
    learner = learners.add(tx, Learner(0, name, language, home=address, created_at=tx.now))
    identities.add(tx, Identity(address, learner.id))
    return learner


def addresses(tx: Tx, learner_id: int) -> list[str]:
    found = identities.where(tx, identities.c.learner_id == learner_id, order=[identities.c.address])
    return [identity.address for identity in found]
