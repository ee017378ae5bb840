"""Copying a whole database, between SQLite and PostgreSQL in either direction, and proving the copy."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from core.errors import SetupError

_BATCH = 5000
_NOT_DATA = ("alembic_", "procrastinate_", "sqlite_", "key_check")


def tables_in(connection: sa.Connection) -> list[sa.Table]:
    """As they are there, whichever version made them. Parents come first."""
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: not name.startswith(_NOT_DATA))
    return found.sorted_tables


def _batches(connection: sa.Connection, table: sa.Table) -> Iterator[Sequence[Any]]:
    query = sa.select(*sorted(table.c, key=lambda column: column.name))
    return connection.execute(query.execution_options(yield_per=_BATCH)).partitions()


def _fingerprint(rows: Iterable[Any]) -> int:
    """The same in any order."""
    plain = (
        tuple(value.replace("\0", "") if isinstance(value, str) else value for value in row) for row in rows
    )
    return sum(int.from_bytes(hashlib.blake2b(repr(row).encode(), digest_size=8).digest()) for row in plain)


def _last_id(connection: sa.Connection, table: str) -> int:
    """Buttons carry ids, so those of deleted rows must stay used."""
    is_sqlite = connection.dialect.name == "sqlite"
    query = (
        "SELECT seq FROM sqlite_sequence WHERE name = :t"
        if is_sqlite
        else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:t, 'id')::regclass)"
    )
    return connection.execute(sa.text(query), {"t": table}).scalar() or 0


def _set_last_id(connection: sa.Connection, table: str, last: int) -> None:
    sqlite = ("DELETE FROM sqlite_sequence WHERE name = :t", "INSERT INTO sqlite_sequence VALUES (:t, :n)")
    for statement in (
        sqlite
        if connection.dialect.name == "sqlite"
        else ("SELECT setval(pg_get_serial_sequence(:t, 'id'), :n)",)
    ):
        connection.execute(sa.text(statement), {"t": table, "n": last})


def copy_rows(source: sa.Connection, target: sa.Connection) -> dict[str, int]:
    """Replaces the target's rows, inside its open transaction. Every row is read back and compared."""
    theirs = {table.name: table for table in tables_in(target)}
    counts = {}
    for table in reversed(theirs.values()):
        target.execute(table.delete())
    for table in tables_in(source):
        counts[table.name] = written = 0
        for rows in _batches(source, table):
            target.execute(theirs[table.name].insert(), [row._asdict() for row in rows])
            counts[table.name] += len(rows)
            written += _fingerprint(rows)
        if written != sum(map(_fingerprint, _batches(target, theirs[table.name]))):
            raise SetupError(
                f"The copy of the table {table.name} differs from its source, so nothing was changed."
            )
        is_numbered = [(key.name, key.type.python_type) for key in table.primary_key] == [("id", int)]
        if is_numbered and (last := _last_id(source, table.name)):
            _set_last_id(target, table.name, last)
    return counts
