"""Sealing everything again under the newest master key."""

from typing import Any

from core.agent.connections import connections
from core.db.engine import Tx
from core.db.records import Records
from core.queues.inbox import entries
from core.queues.outbox import messages
from core.queues.tasks import tasks

_SEALED: list[tuple[Records[Any], str]] = [
    (connections, "sealed_key"),
    (entries, "payload"),
    (messages, "payload"),
    (tasks, "payload"),
]


def reseal(tx: Tx) -> int:
    count = 0
    for records, column in _SEALED:
        for record in records.where(tx, records.c[column].is_not(None)):
            records.change(tx, record, **{column: tx.vault.seal(tx.vault.open(getattr(record, column)))})
            count += 1
    return count
