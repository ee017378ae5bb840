"""Read-only connections, so that a slow read holds up no answer.

They have a thread and an event loop of their own. Decoding rows there keeps it off the loop that answers,
and SQL that is awaited can be stopped.
"""

import asyncio
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from core.db import postgres
from core.db.encryption import CIPHER

T = TypeVar("T")

MOST_AT_ONCE = 4
_POOL: dict[str, Any] = {"pool_size": MOST_AT_ONCE, "max_overflow": 0, "pool_timeout": None}


def _sqlite_engine(writer: sa.Engine) -> AsyncEngine:
    cipher = writer.get_execution_options().get(CIPHER)
    engine = create_async_engine(
        writer.url.set(drivername="sqlite+aiosqlite"),
        hide_parameters=True,
        connect_args={"timeout": 30, "isolation_level": None}
        | ({"factory": cipher.connect} if cipher else {}),
        execution_options={CIPHER: cipher},
        **_POOL,
    )
    # SQLCipher's errors are not sqlite3's, which is all that this dialect knows.
    engine.dialect.loaded_dbapi.Error = writer.dialect.loaded_dbapi.Error

    @sa.event.listens_for(engine.sync_engine, "begin")
    def hold_one_snapshot(connection: sa.Connection) -> None:
        if connection.info.get("is_read_only") is None:
            connection.exec_driver_sql("PRAGMA query_only=ON")
            connection.info["is_read_only"] = True
        connection.exec_driver_sql("BEGIN")

    return engine


def _postgres_engine(writer: sa.Engine) -> AsyncEngine:
    url = writer.get_execution_options()[postgres.URL_OPTION]
    return create_async_engine(
        "postgresql+psycopg_async://",
        async_creator=lambda: postgres.connect_to_read(url),
        hide_parameters=True,
        isolation_level="REPEATABLE READ",
        pool_pre_ping=True,  # One may have lain idle through a restart of the server.
        **_POOL,
    )


class Readers:
    def __init__(self, writer: sa.Engine) -> None:
        self._is_sqlite = writer.dialect.name == "sqlite"
        self._engine = _sqlite_engine(writer) if self._is_sqlite else _postgres_engine(writer)
        self._under_way: set[asyncio.Task[Any]] = set()
        self._loop = asyncio.SelectorEventLoop()  # psycopg cannot wait on the usual loop of Windows.
        self._thread = threading.Thread(target=self._loop.run_forever, name="readers", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        """Cancelling this stops the statement that is running."""
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._read(work), self._loop))

    async def _read(self, work: Callable[[sa.Connection], T]) -> T:
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        async with self._engine.connect() as connection, connection.begin():
            if self._is_sqlite:
                return await self._interruptibly(connection, work)
            return await connection.run_sync(work)

    async def _interruptibly(self, connection: AsyncConnection, work: Callable[[sa.Connection], T]) -> T:
        """psycopg stops a statement whose task is cancelled, but aiosqlite lets it run on."""
        driver: Any = (await connection.get_raw_connection()).driver_connection
        reading = asyncio.ensure_future(connection.run_sync(work))
        try:
            return await asyncio.shield(reading)
        except asyncio.CancelledError:
            while not reading.done():  # An interruption between two statements is lost.
                await driver.interrupt()
                await asyncio.wait([reading], timeout=0.01)
            reading.exception()
            raise

    async def _wind_down(self) -> None:
        for task in self._under_way:
            if not task.cancelling():  # A second cancellation would leave its statement running.
                task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
        await self._engine.dispose()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._wind_down(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
