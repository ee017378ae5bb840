"""What differs on PostgreSQL: the connection, locks between processes, and Procrastinate's jobs."""

import json
import re
import zlib
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Engine

CHANNEL = "mynah"
# The engine's own address is blank, since libpq reads forms that SQLAlchemy cannot.
URL_OPTION = "libpq_url"
_CLIENT_OPTIONS: dict[str, Any] = {"connect_timeout": 10, "client_encoding": "utf8", "keepalives_idle": 10}
# A machine that vanishes closes no connection, and its locks must not outlive it for long.
_SERVER_OPTIONS = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3; SET "
    "jit = off"
)
_DEFER = sa.text(
    "SELECT procrastinate_defer_jobs_v1(ARRAY[ROW(:queue, :name, 0, :lock, NULL, CAST(:args AS jsonb), NULL)"
    "::procrastinate_job_to_defer_v1])"
)


def plain_url(url: str) -> str:
    return re.sub(r"^[\w+]+://", "postgresql://", url)


def _accept_nul(connection: Any) -> None:
    from psycopg.types.string import StrDumperUnknown

    class WithoutNul(StrDumperUnknown):
        """PostgreSQL's text cannot hold NUL, and a message can."""

        def dump(self, obj: str) -> Any:
            return super().dump(obj.replace("\0", ""))

    connection.adapters.register_dumper(str, WithoutNul)


def postgres_engine(url: str) -> Engine:
    import psycopg

    def connect() -> Any:
        connection = psycopg.connect(plain_url(url), **_CLIENT_OPTIONS)
        connection.prepared_max = 500
        _accept_nul(connection)
        connection.execute(_SERVER_OPTIONS)
        connection.commit()
        return connection

    return sa.create_engine(
        "postgresql+psycopg://", creator=connect, hide_parameters=True, execution_options={URL_OPTION: url}
    )


async def connect_to_read(url: str) -> Any:
    import psycopg

    connection = await psycopg.AsyncConnection.connect(plain_url(url), **_CLIENT_OPTIONS)
    _accept_nul(connection)
    await connection.execute(f"{_SERVER_OPTIONS}; SET default_transaction_read_only = on")
    await connection.commit()
    return connection


def lock_key(name: str) -> int:
    return zlib.crc32(f"mynah:{name}".encode())


def install_job_tables(connection: sa.Connection) -> None:
    if connection.exec_driver_sql("SELECT to_regclass('procrastinate_jobs')").scalar() is None:
        from procrastinate.schema import SchemaManager

        connection.exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))


def defer(connection: sa.Connection, queue: str, name: str, lock: str, number: int) -> None:
    connection.execute(
        _DEFER, {"queue": queue, "name": name, "lock": lock, "args": json.dumps({"number": number})}
    )
