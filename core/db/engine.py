"""Transactions. Each one is a plain function that runs whole: on the writer's thread, or on a reader."""

import asyncio
import itertools
import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy import URL, Connection, CursorResult, Engine, Executable, create_engine, event

from core.chat import NO_LIMITS, MessageLimits, platform_of
from core.clock import Clock
from core.db.cipher import Cipher, driver
from core.db.encryption import CIPHER
from core.db.postgres import CHANNEL, lock_key
from core.errors import Refusal
from core.vault import Vault

if TYPE_CHECKING:
    from core.db.readers import Readers

P = ParamSpec("P")
T = TypeVar("T")

_LOST_RACES = ("40P01", "23505")  # A deadlock, and a row that another process has just inserted.
_MOST_ATTEMPTS = 4
_LOCK_SECONDS = 30
_SHARED_QUEUES = {"inbox", "outbox"}  # Procrastinate announces tasks itself.


@dataclass
class Tx:
    connection: Connection
    now: float
    vault: Vault
    written_queues: set[str] = field(default_factory=set)
    limits: Mapping[str, MessageLimits] = field(default_factory=dict)
    is_read_only: bool = False
    # What `Prepared` has read, by the tables that it came from.
    recalled: dict[frozenset[Any], dict[Any, Any]] = field(default_factory=dict, init=False, repr=False)
    _savepoints: Iterator[int] = field(default_factory=itertools.count, init=False, repr=False)

    @cached_property
    def _cursor(self) -> Any:
        return self.connection.connection.cursor()

    @contextmanager
    def on_the_driver(self, sql: str) -> Iterator[Any]:
        """The driver's own cursor, whose failures are raised as SQLAlchemy would raise them."""
        dialect = self.connection.dialect
        try:
            yield self._cursor
        except dialect.loaded_dbapi.Error as failure:
            raise sa.exc.DBAPIError.instance(
                sql, None, failure, dialect.loaded_dbapi.Error, hide_parameters=True, dialect=dialect
            ) from failure

    def command(self, sql: str) -> None:
        with self.on_the_driver(sql) as cursor:
            cursor.execute(sql)

    def limits_in(self, chat: str) -> MessageLimits:
        return self.limits.get(platform_of(chat), NO_LIMITS)

    @property
    def is_postgres(self) -> bool:
        return self.connection.dialect.name == "postgresql"

    def term_of(self, role: str) -> int:
        """Take or keep a role that only one process may have. 0 if another has it; a new number each time
        that it is won. It lasts as long as the connection, so a dead process frees it.
        """
        terms = self.connection.info.setdefault("terms", {})
        if role not in terms and (
            not self.is_postgres
            or self.execute(sa.select(sa.func.pg_try_advisory_lock(lock_key(role)))).scalar()
        ):
            terms[role] = time.monotonic_ns()
        return int(terms.get(role, 0))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A Refusal takes back what was written inside. Any other failure ends the whole transaction."""
        name = f"attempt_{next(self._savepoints)}"
        self.command(f"SAVEPOINT {name}")
        try:
            yield
        except Refusal:
            self.recalled.clear()
            self.command(f"ROLLBACK TO SAVEPOINT {name}")
            raise
        if not self.is_postgres:  # There the commit releases it, which saves a trip to the server.
            self.command(f"RELEASE SAVEPOINT {name}")

    def execute(
        self, statement: Executable, values: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        self.recalled.clear()  # It may write, or wait for a lock while others do.
        return self.connection.execute(statement, values)


def is_disk_full(failure: BaseException) -> bool:
    cause = getattr(failure, "orig", None)
    return (
        getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL" or getattr(cause, "sqlstate", "") == "53100"
    )


def file_engine(path: Path, cipher: Cipher | None, **options: Any) -> Engine:
    arguments: dict[str, Any] = {
        "timeout": _LOCK_SECONDS,
        "isolation_level": None,
        "check_same_thread": False,
    }
    return create_engine(
        URL.create("sqlite", database=str(path)),
        module=driver() if cipher else sqlite3,
        creator=lambda: (cipher or sqlite3).connect(path, **arguments),
        hide_parameters=True,
        execution_options={CIPHER: cipher},
        **options,
    )


def sqlite_engine(path: Path, cipher: Cipher | None = None) -> Engine:
    engine = file_engine(path, cipher)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
            "cache_size=-32000",
        ):
            connection.execute(f"PRAGMA {pragma}")

    return engine


class Database:
    def __init__(
        self, engine: Engine, vault: Vault, clock: Clock, limits: Mapping[str, MessageLimits] | None = None
    ) -> None:
        """`limits` says, by platform, what a queued message may hold."""
        self.limits = limits or {}
        self._readers: Readers | None = None
        self.engine = engine
        self.clock = clock
        self.is_postgres = engine.dialect.name == "postgresql"
        self.vault = vault
        self._connection = engine.connect()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._name = secrets.token_hex(4)
        self._watchers: defaultdict[str, list[asyncio.Event]] = defaultdict(list)

    def watch(self, queue: str, wake: asyncio.Event) -> None:
        """Set `wake` whenever a transaction that wrote to `queue` commits."""
        self._watchers[queue].append(wake)

    async def run(self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        result, written = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._transact, lambda tx: work(tx, *args, **kwargs)
        )
        self.wake(written)
        return result

    async def read(self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For work that writes nothing and may be slow. It sees one moment, and waits for no writer."""
        if self._readers is None:
            # On the writer's thread, where no statement can meet SQLAlchemy's ORM half imported.
            await asyncio.get_running_loop().run_in_executor(self._thread, self._open_readers)
        assert self._readers

        def look(connection: Connection) -> T:
            tx = Tx(connection, self.clock.now(), self.vault, limits=self.limits, is_read_only=True)
            return work(tx, *args, **kwargs)

        return await self._readers.run(look)

    def _open_readers(self) -> None:
        from core.db.readers import Readers  # Slow to import, and no answer needs it.

        self._readers = self._readers or Readers(self.engine)

    def wake(self, queues: Iterable[str]) -> None:
        for queue in queues:
            for watcher in self._watchers[queue]:
                watcher.set()

    def hear(self, notice: str) -> None:
        """What a process has announced through PostgreSQL. This one's own has woken its watchers already."""
        queue, _, sender = notice.partition(" ")
        if sender != self._name:
            self.wake([queue])

    def _transact(self, work: Callable[[Tx], T]) -> tuple[T, set[str]]:
        if self.is_postgres:
            return self._transact_beside_others(work)
        with self._connection.begin():
            tx = Tx(self._connection, 0, self.vault, limits=self.limits)
            # Take the write lock first: another process may write, and a lock cannot be upgraded safely.
            tx.command("BEGIN IMMEDIATE")
            tx.now = self.clock.now()
            return work(tx), tx.written_queues

    def _transact_beside_others(self, work: Callable[[Tx], T]) -> tuple[T, set[str]]:
        """Rows of learners, groups and rounds are locked as they are read. The loser of a race starts
        again."""
        for attempt in itertools.count(1):
            try:
                with self._connection.begin():
                    tx = Tx(self._connection, self.clock.now(), self.vault, limits=self.limits)
                    result = work(tx)
                    for queue in sorted(tx.written_queues & _SHARED_QUEUES):
                        tx.command(f"NOTIFY {CHANNEL}, '{queue} {self._name}'")
                    return result, tx.written_queues
            except sa.exc.DBAPIError as failure:
                if attempt == _MOST_ATTEMPTS or getattr(failure.orig, "sqlstate", "") not in _LOST_RACES:
                    raise
        raise AssertionError

    def _checkpoint(self) -> bool:
        """Gives way to a reader at once, since waiting for one here would hold up every answer."""
        with self._connection.begin():
            self._connection.exec_driver_sql("PRAGMA busy_timeout=0")
            try:
                return not self._connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                self._connection.exec_driver_sql(f"PRAGMA busy_timeout={1000 * _LOCK_SECONDS}")

    async def flush_log(self) -> None:
        """Empty the write-ahead log, where deleted values would otherwise linger."""
        if self.is_postgres:
            return
        give_up_at = time.monotonic() + _LOCK_SECONDS
        loop = asyncio.get_running_loop()
        while not await loop.run_in_executor(self._thread, self._checkpoint):
            if time.monotonic() > give_up_at:
                return
            await asyncio.sleep(0.1)

    def close(self) -> None:
        if self._readers:
            self._readers.close()
            self._readers = None
        self._thread.shutdown()
        self._connection.close()
        self.engine.dispose()
