"""A table declared by a frozen dataclass, with its everyday statements built once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from datetime import date, time
from enum import StrEnum
from functools import cached_property
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args, get_type_hints

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.types import TypeEngine

from core.db.archiving import Archiving
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.surrogates import as_json, mended_text

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

R = TypeVar("R", bound="DataclassInstance")

metadata = sa.MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"}
)


_declared: dict[str, "Records[Any]"] = {}


class Text(sa.TypeDecorator[str]):
    """Takes any string. A model's reply, a file's name or an argument can hold half of a surrogate pair."""

    impl = sa.Text
    cache_ok = True

    @property
    def python_type(self) -> type[str]:
        return str

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return mended_text(value) if isinstance(value, str) else value


_PLAIN_TYPES: dict[Any, TypeEngine[Any]] = {
    bool: sa.Boolean(),
    int: sa.Integer(),
    float: sa.Double(),
    str: Text(),
    bytes: sa.LargeBinary(),
    date: sa.Date(),
    time: sa.Time(),
}


class Json(sa.TypeDecorator[Any]):
    """JSON text that comes back as the annotated type: tuples, enums and nested dataclasses."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, annotation: Any) -> None:
        super().__init__()
        self.annotation = annotation

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        if value == ():
            return "[]"  # Most lists are empty, and an import writes many.
        return None if value is None else as_json(self._adapter, value).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else self._adapter.validator.validate_json(value)


def _column(name: str, annotation: Any, in_key: bool, parent: str | None) -> sa.Column[Any]:
    nullable = isinstance(annotation, UnionType) and NoneType in get_args(annotation)
    if nullable:
        annotation = get_args(annotation)[0]
    kind: TypeEngine[Any]
    if isinstance(annotation, type) and issubclass(annotation, StrEnum):
        kind = sa.Enum(
            annotation, native_enum=False, length=32, values_callable=lambda e: [m.value for m in e]
        )
    else:
        kind = _PLAIN_TYPES[annotation] if annotation in _PLAIN_TYPES else Json(annotation)
    references = [sa.ForeignKey(f"{parent}.id", ondelete="CASCADE")] if parent else []
    return sa.Column(name, kind, *references, primary_key=in_key, nullable=nullable)


class Records(Generic[R]):
    """`parents` maps a column to the table it belongs to; rows are deleted with their parent.

    On PostgreSQL, reading a `locked` row keeps it from other processes until the transaction ends.
    A table that holds anything of a learner's says in `archive` whether their archive carries it.
    """

    def __init__(
        self,
        record: type[R],
        name: str,
        *,
        key: Sequence[str] = ("id",),
        parents: Mapping[str, str] | None = None,
        indexes: Iterable[Sequence[str]] = (),
        locked: bool = False,
        archive: Archiving | None = None,
    ) -> None:
        hints = get_type_hints(record)
        self.record: Callable[..., R] = record
        self._names = [field.name for field in fields(record)]
        self._key = tuple(key)
        self._beside_key = [name for name in self._names if name not in key]
        self._numbered = self._key == ("id",) and hints["id"] is int
        self.table = sa.Table(
            name,
            metadata,
            *(_column(n, hints[n], n in key, (parents or {}).get(n)) for n in self._names),
            *(sa.Index(f"ix_{name}_{'_'.join(columns)}", *columns) for columns in indexes),
            # Buttons carry ids, so the id of a deleted row must never come back.
            sqlite_autoincrement=self._numbered,
        )
        _declared[name] = self
        self.archive = archive
        self.c = self.table.c
        by_key = [self.c[n] == sa.bindparam(f"key_{n}") for n in key]
        self._look = sa.select(self.table)
        self._select = self._look.with_for_update(key_share=True) if locked else self._look
        self._look_up = Prepared(self._look.where(*by_key))
        self._get = Prepared(self._select.where(*by_key), locks=True) if locked else self._look_up
        insert = sa.insert(self.table).inline()
        self._insert = Prepared(insert.returning(self.c.id) if self._numbered else insert)
        self._insert_many = Prepared(insert)
        self._update = Prepared(sa.update(self.table).where(*by_key))
        self._delete = Prepared(sa.delete(self.table).where(*by_key))

    def _key_values(self, key: Iterable[Any]) -> dict[str, Any]:
        return {f"key_{name}": value for name, value in zip(self._key, key, strict=True)}

    def _key_of(self, record: R) -> dict[str, Any]:
        return self._key_values(getattr(record, name) for name in self._key)

    def _values(self, record: R) -> dict[str, Any]:
        return {name: getattr(record, name) for name in self._names if name != "id" or not self._numbered}

    def _changeable(self, record: R) -> dict[str, Any]:
        """Writing a key, even unchanged, has its indexes and its parents checked again."""
        return {name: getattr(record, name) for name in self._beside_key or self._key}

    def _one(self, found: list[R]) -> R:
        if not found:
            raise sa.exc.NoResultFound(f"No such row in {self.table.name}")
        return found[0]

    def _by_key(self, tx: Tx, key: Iterable[Any]) -> list[R]:
        return self.fetch(tx, self._look_up if tx.is_read_only else self._get, **self._key_values(key))

    def get(self, tx: Tx, *key: Any) -> R | None:
        return next(iter(self._by_key(tx, key)), None)

    def require(self, tx: Tx, *key: Any) -> R:
        return self._one(self._by_key(tx, key))

    def glance(self, tx: Tx, *key: Any) -> R:
        """Without the lock, for a caller that will not change it."""
        return self._one(self.fetch(tx, self._look_up, **self._key_values(key)))

    def prepare(
        self, *conditions: sa.ColumnElement[bool], order: Sequence[Any] = (), limit: Any = None
    ) -> Prepared:
        """For `fetch`, where `where` would build the same query for every answer. It takes no lock."""
        return Prepared(self._look.where(*conditions).order_by(*order, *self.table.primary_key).limit(limit))

    def fetch(self, tx: Tx, query: Prepared, /, **values: Any) -> list[R]:
        return [self.record(*row) for row in query.rows(tx, **values)]

    def where(
        self, tx: Tx, *conditions: sa.ColumnElement[bool], order: Sequence[Any] = (), limit: int | None = None
    ) -> list[R]:
        # SQLite keeps rows in the order that they came, and PostgreSQL has to be asked to.
        order = [*order, *self.table.primary_key] if tx.is_postgres else order
        query = self._look if tx.is_read_only else self._select
        return self.load(tx, query.where(*conditions).order_by(*order).limit(limit))

    def first(self, tx: Tx, *conditions: sa.ColumnElement[bool], order: Sequence[Any] = ()) -> R | None:
        return next(iter(self.where(tx, *conditions, order=order, limit=1)), None)

    def load(self, tx: Tx, query: sa.Executable, values: Mapping[str, Any] | None = None) -> list[R]:
        return [self.record(*row) for row in tx.execute(query, values).all()]

    def count(self, tx: Tx, *conditions: sa.ColumnElement[bool]) -> int:
        return int(
            tx.execute(sa.select(sa.func.count()).select_from(self.table).where(*conditions)).scalar_one()
        )

    def add(self, tx: Tx, record: R) -> R:
        """Insert the record; a numbered one comes back with its id."""
        if self._numbered:
            return replace(record, id=self._insert.scalar(tx, **self._values(record)))
        self._insert.write(tx, **self._values(record))
        return record

    def add_many(self, tx: Tx, records: Iterable[R], shared: Mapping[str, Any] | None = None) -> None:
        if rows := [self._values(record) | dict(shared or {}) for record in records]:
            self._insert_many.write_many(tx, rows)

    def put(self, tx: Tx, record: R) -> R:
        if not self._update.write(tx, **self._changeable(record), **self._key_of(record)):
            return self.add(tx, record)
        return record

    def change(self, tx: Tx, record: R, /, **changes: Any) -> R:
        """Write only the fields that differ."""
        if changes := {name: value for name, value in changes.items() if getattr(record, name) != value}:
            self._update.write(tx, **changes, **self._key_of(record))
            return replace(record, **changes)
        return record

    def set(self, tx: Tx, /, *key: Any, **changes: Any) -> None:
        self._update.write(tx, **changes, **self._key_values(key))

    def remove(self, tx: Tx, *key: Any) -> bool:
        return bool(self._delete.write(tx, **self._key_values(key)))

    def remove_where(self, tx: Tx, *conditions: sa.ColumnElement[bool]) -> int:
        return tx.execute(sa.delete(self.table).where(*conditions)).rowcount

    def set_where(self, tx: Tx, /, *conditions: sa.ColumnElement[bool], **changes: Any) -> int:
        return tx.execute(sa.update(self.table).where(*conditions).values(**changes)).rowcount


def declared_tables() -> list[Records[Any]]:
    return [_declared[table.name] for table in metadata.sorted_tables]
