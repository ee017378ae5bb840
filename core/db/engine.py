"""Transactions. Each one is a plain function that runs, whole, on the database's thread."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, CursorResult, Engine, Executable, create_engine, event

from core.ports import Clock
from core.vault import Vault

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class Tx:
    connection: Connection
    now: float
    vault: Vault
    written_queues: set[str] = field(default_factory=set)

    def execute(
        self, statement: Executable, values: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, values)


def sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        hide_parameters=True,
        connect_args={"timeout": 30, "isolation_level": None, "check_same_thread": False},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


class Database:
    def __init__(self, engine: Engine, vault: Vault, clock: Clock) -> None:
        self.engine = engine
        self.clock = clock
        self._vault = vault
        self._connection = engine.connect()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._watchers: defaultdict[str, list[asyncio.Event]] = defaultdict(list)

    def watch(self, queue: str, wake: asyncio.Event) -> None:
        """Set `wake` whenever a transaction that wrote to `queue` commits."""
        self._watchers[queue].append(wake)

    async def run(self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        result, written = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._transact, lambda tx: work(tx, *args, **kwargs)
        )
        for queue in written:
            for wake in self._watchers[queue]:
                wake.set()
        return result

    def _transact(self, work: Callable[[Tx], T]) -> tuple[T, set[str]]:
        with self._connection.begin():
            # Take the write lock first: another process may write, and a lock cannot be upgraded safely.
            self._connection.exec_driver_sql("BEGIN IMMEDIATE")
            tx = Tx(self._connection, self.clock.now(), self._vault)
            return work(tx), tx.written_queues

    async def flush_log(self) -> None:
        """Empty the write-ahead log, where deleted values would otherwise linger."""

        def checkpoint() -> None:
            with self._connection.begin():
                self._connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.get_running_loop().run_in_executor(self._thread, checkpoint)

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()
        self.engine.dispose()
