"""Statements on the way of every answer. Running one through SQLAlchemy costs more than the query."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import sqlalchemy as sa
from sqlalchemy.sql.util import find_tables

from core.db.engine import Tx

Row = Any  # A sequence, as wide as the statement.
_Conversions = list[tuple[int, Callable[[Any], Any]]]


def among(column: sa.ColumnElement[Any], values: Iterable[Any]) -> sa.ColumnElement[bool]:
    return column.in_([sa.literal(value, column.type) for value in values])


def _converted(values: list[Any], conversions: _Conversions) -> list[Any]:
    for place, convert in conversions:
        if values[place] is not None:
            values[place] = convert(values[place])
    return values


class _Compiled:
    def __init__(self, statement: Any, dialect: sa.Dialect, given: Sequence[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(given))
        if compiled.post_compile_params:
            raise TypeError("A prepared statement needs `among` in place of IN with a list")
        self.sql: str = compiled.string
        self._dialect = dialect
        self._types = [column.type for column in statement.exported_columns]
        self._names: list[str] = compiled.positiontup or list(compiled.bind_names.values())
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        writers = (binds[name].type.dialect_impl(dialect).bind_processor(dialect) for name in self._names)
        self._writers: _Conversions = [(place, write) for place, write in enumerate(writers) if write]
        self._readers: _Conversions | None = None

    def arguments(self, values: Mapping[str, Any]) -> Sequence[Any] | Mapping[str, Any]:
        known = {**self._constants, **values}
        written = _converted([known[name] for name in self._names], self._writers)
        return written if self._dialect.positional else dict(zip(self._names, written, strict=True))

    def rows_in(self, cursor: Any) -> list[Row]:
        if self._readers is None:
            readers = (
                kind.dialect_impl(self._dialect).result_processor(self._dialect, described[1])
                for kind, described in zip(self._types, cursor.description, strict=True)
            )
            self._readers = [(place, read) for place, read in enumerate(readers) if read]
        return [_converted(list(row), self._readers) for row in cursor.fetchall()]


class Prepared:
    """Compiled once, and run on the driver's own cursor. `values` fill its bind parameters or its columns."""

    def __init__(
        self, statement: sa.Select[*tuple[Any, ...]] | sa.UpdateBase, *, locks: bool = False
    ) -> None:
        """`locks` says that it is a SELECT … FOR UPDATE."""
        self._statement = statement
        self._locks = locks
        self._reads = (
            frozenset(find_tables(statement, check_columns=True)) if statement.is_select else frozenset()
        )
        self._compiled: WeakKeyDictionary[sa.Dialect, dict[tuple[str, ...], _Compiled]] = WeakKeyDictionary()

    def _compiled_for(self, tx: Tx, values: Mapping[str, Any]) -> _Compiled:
        dialect, given = tx.connection.dialect, tuple(values)
        known = self._compiled.setdefault(dialect, {})
        if given not in known:
            known[given] = _Compiled(self._statement, dialect, given)
        return known[given]

    def _fetch(self, tx: Tx, values: Mapping[str, Any]) -> list[Row]:
        compiled = self._compiled_for(tx, values)
        with tx.on_the_driver(compiled.sql) as cursor:
            cursor.execute(compiled.sql, compiled.arguments(values))
            return compiled.rows_in(cursor)

    def _outdate(self, tx: Tx) -> None:
        if isinstance(self._statement, sa.Delete):  # It may cascade.
            tx.recalled.clear()
        elif isinstance(self._statement, sa.UpdateBase):
            for reads in [reads for reads in tx.recalled if self._statement.table in reads]:
                del tx.recalled[reads]

    def rows(self, tx: Tx, /, **values: Any) -> list[Row]:
        """A transaction that asks again gets the same rows, unless it has written to their tables since."""
        if tx.is_read_only:
            return list(tx.execute(self._statement, values))
        if not self._reads:
            self._outdate(tx)
            return self._fetch(tx, values)
        asked = (self, *values.items())
        if (rows := tx.recalled.get(self._reads, {}).get(asked)) is None:
            if self._locks:  # Whoever held the lock may have changed anything.
                tx.recalled.clear()
            rows = tx.recalled.setdefault(self._reads, {})[asked] = self._fetch(tx, values)
        return list(rows)

    def scalar(self, tx: Tx, /, **values: Any) -> Any:
        rows = self.rows(tx, **values)
        return rows[0][0] if rows else None

    def write(self, tx: Tx, /, **values: Any) -> int:
        """Returns how many rows it changed."""
        if tx.is_read_only:
            return tx.execute(self._statement, values).rowcount
        self._outdate(tx)
        compiled = self._compiled_for(tx, values)
        with tx.on_the_driver(compiled.sql) as cursor:
            cursor.execute(compiled.sql, compiled.arguments(values))
            return int(cursor.rowcount)

    def write_many(self, tx: Tx, rows: Sequence[Mapping[str, Any]]) -> None:
        self._outdate(tx)
        compiled = self._compiled_for(tx, rows[0])
        with tx.on_the_driver(compiled.sql) as cursor:
            cursor.executemany(compiled.sql, [compiled.arguments(values) for values in rows])
