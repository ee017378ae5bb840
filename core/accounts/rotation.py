"""The master key: sealing everything under a new one, and checking that every machine has the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from cryptography.exceptions import InvalidTag

from core.agent.connections import connections
from core.db.engine import Tx
from core.db.records import Records
from core.errors import SetupError
from core.queues.inbox import entries
from core.queues.outbox import messages
from core.queues.tasks import tasks
from core.vault import Vault


@dataclass(frozen=True)
class KeyCheck:
    name: str
    sealed: bytes


key_check = Records(KeyCheck, "key_check", key=("name",))
_SEALED: list[tuple[Records[Any], str]] = [
    (connections, "sealed_key"),
    (entries, "payload"),
    (messages, "payload"),
    (tasks, "payload"),
]


def check_shared_key(connection: sa.Connection, vault: Vault) -> None:
    """A machine with another key could read none of the messages that it took."""
    from sqlalchemy.dialects.postgresql import insert

    connection.execute(
        insert(key_check.table).values(name="master", sealed=vault.seal(b"")).on_conflict_do_nothing()
    )
    try:
        vault.open(
            connection.execute(sa.select(key_check.c.sealed).where(key_check.c.name == "master")).scalar_one()
        )
    except InvalidTag:
        raise SetupError(
            "This database has another master key: set the same MYNAH_MASTER_KEY on every machine. "
            "If it is gone for good, run mynah rotate-key --lost."
        ) from None


def reseal(tx: Tx) -> int:
    count = 0
    for records, column in _SEALED:
        for record in records.where(tx, records.c[column].is_not(None)):
            records.change(tx, record, **{column: tx.vault.seal(tx.vault.open(getattr(record, column)))})
            count += 1
    key_check.put(tx, KeyCheck("master", tx.vault.seal(b"")))
    return count


def _unreadable(tx: Tx) -> Iterator[tuple[Records[Any], Any]]:
    for records, column in _SEALED:
        for record in records.where(tx, records.c[column].is_not(None)):
            if not tx.vault.opens(getattr(record, column)):
                yield records, record


def count_unreadable(tx: Tx) -> int:
    return sum(1 for _ in _unreadable(tx))


def give_up_unreadable(tx: Tx) -> tuple[int, set[int]]:
    """Delete what only a lost key could open. Returns how much, and who has lost a model."""
    lost = list(_unreadable(tx))
    for records, record in lost:
        records.remove(tx, *(getattr(record, column.name) for column in records.table.primary_key))
    key_check.put(tx, KeyCheck("master", tx.vault.seal(b"")))
    return len(lost), {record.learner_id for records, record in lost if records is connections}
