"""Large changes, made in many short transactions so that nobody's answer waits behind one."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

import sqlalchemy as sa

from core.db.engine import Database, Tx
from core.db.records import Records

P = ParamSpec("P")

ROWS_A_STEP = 400


def some(records: Records[Any], *conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """A step's worth of the rows that meet the conditions."""
    key = list(records.table.primary_key)
    return sa.tuple_(*key).in_(sa.select(*key).where(*conditions).limit(ROWS_A_STEP).correlate(None))


def is_more_than(tx: Tx, most: int, records: Records[Any], *conditions: sa.ColumnElement[bool]) -> bool:
    query = sa.select(*records.table.primary_key).where(*conditions).offset(most).limit(1)
    return tx.execute(query).first() is not None


async def in_steps(
    db: Database, step: Callable[Concatenate[Tx, P], object], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    """Until a step returns nothing."""
    while await db.run(step, *args, **kwargs):
        pass
