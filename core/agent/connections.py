"""The models that a learner has connected, and what they have used."""

from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa
from cryptography.exceptions import InvalidTag

from core.agent import waits
from core.agent.model import Abilities, Endpoint
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.learners.model import Learner


@dataclass(frozen=True)
class Connection:
    learner_id: int
    role: str
    base_url: str
    model: str
    sealed_key: bytes
    abilities: Abilities


@dataclass(frozen=True)
class Usage:
    learner_id: int
    day: date
    role: str
    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    seconds: float = 0.0

    @property
    def tokens(self) -> int:
        return self.tokens_in + self.tokens_out


# An address and key whose model is still to be chosen wait under their role with this prefix.
_DRAFT = "draft-"
_THEIRS = {"learner_id": "learners"}
connections = Records(
    Connection, "connections", key=("learner_id", "role"), parents=_THEIRS, archive=LeftOut("Holds a key")
)
usage = Records(
    Usage,
    "model_usage",
    key=("learner_id", "day", "role"),
    parents=_THEIRS,
    indexes=[("day",)],
    archive=LeftOut("This installation's accounting"),
)


def connect(tx: Tx, learner_id: int, endpoint: Endpoint) -> None:
    sealed = tx.vault.seal(endpoint.key.encode())
    connections.put(
        tx,
        Connection(learner_id, endpoint.role, endpoint.base_url, endpoint.model, sealed, endpoint.abilities),
    )


def _key_of(tx: Tx, connection: Connection) -> str:
    """If the master key is lost, the provider refuses the call and the learner is told to connect again."""
    try:
        return tx.vault.open(connection.sealed_key).decode()
    except InvalidTag:
        return ""


def _endpoint_of(tx: Tx, learner: Learner, held: Connection) -> Endpoint:
    wait = waits.wait_for(held.abilities, waits.chosen_by(learner.preferences))
    role = held.role.removeprefix(_DRAFT)
    return Endpoint(held.base_url, held.model, _key_of(tx, held), held.abilities, wait, role)


def own_endpoints(tx: Tx, learner: Learner) -> list[Endpoint]:
    """The main one, then the backup."""
    held = connections.where(tx, connections.c.learner_id == learner.id, order=[connections.c.role.desc()])
    return [_endpoint_of(tx, learner, one) for one in held if not one.role.startswith(_DRAFT)]


def endpoint_in(tx: Tx, learner: Learner, slot: str) -> Endpoint | None:
    """A slot is a role, or a role's draft."""
    held = connections.get(tx, learner.id, slot)
    return _endpoint_of(tx, learner, held) if held else None


def slot_to_choose_for(tx: Tx, learner_id: int) -> str | None:
    slots = (f"{_DRAFT}main", f"{_DRAFT}backup", "main", "backup")
    return next((slot for slot in slots if connections.get(tx, learner_id, slot)), None)


def keep_draft(tx: Tx, learner_id: int, endpoint: Endpoint) -> str:
    """Returns its slot. The model in use stays until another has been chosen."""
    drop_drafts(tx, learner_id)
    slot = _DRAFT + endpoint.role
    connect(tx, learner_id, replace(endpoint, role=slot))
    return slot


def drop_drafts(tx: Tx, learner_id: int) -> None:
    connections.remove_where(
        tx, connections.c.learner_id == learner_id, connections.c.role.startswith(_DRAFT)
    )


def note_abilities(tx: Tx, learner_id: int, endpoint: Endpoint, abilities: Abilities) -> None:
    """Unless the learner has connected something else meanwhile."""
    held = connections.get(tx, learner_id, endpoint.role)
    if held and (held.base_url, held.model) == (endpoint.base_url, endpoint.model):
        connections.change(tx, held, abilities=abilities)


def used_today(tx: Tx, learner: Learner, role: str) -> Usage:
    day = learner.day(tx.now)
    return usage.get(tx, learner.id, day, role) or Usage(learner.id, day, role)


def count_call(tx: Tx, learner: Learner, role: str, tokens_in: int, tokens_out: int, seconds: float) -> None:
    old = used_today(tx, learner, role)
    tokens = {"tokens_in": old.tokens_in + tokens_in, "tokens_out": old.tokens_out + tokens_out}
    usage.put(tx, replace(old, calls=old.calls + 1, seconds=old.seconds + seconds, **tokens))  # type: ignore[arg-type]


def totals(tx: Tx, since: date, *conditions: sa.ColumnElement[bool]) -> list[Usage]:
    """One for each role."""
    sums = [sa.func.sum(usage.c[name]) for name in ("calls", "tokens_in", "tokens_out", "seconds")]
    query = sa.select(usage.c.role, *sums).where(usage.c.day >= since, *conditions).group_by(usage.c.role)
    return [Usage(0, since, *row) for row in tx.execute(query)]


def disconnect(tx: Tx, learner_id: int) -> None:
    connections.remove_where(tx, connections.c.learner_id == learner_id)


def drop_backup(tx: Tx, learner_id: int) -> None:
    connections.remove(tx, learner_id, "backup")


def totals_of(tx: Tx, learner_id: int, since: date) -> list[Usage]:
    return totals(tx, since, usage.c.learner_id == learner_id)
