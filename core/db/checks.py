"""Whether a database is fit for use."""

import sqlalchemy as sa

from core.db import migrate
from core.db.engine import Tx

_LIVE_WORKERS = (
    "SELECT count(*) FROM procrastinate_workers WHERE last_heartbeat > now() - interval '6 seconds'"
)


def ping(tx: Tx) -> None:
    """On PostgreSQL, a transaction with no statement would never reach the server."""
    tx.execute(sa.select(1))


def is_damaged(tx: Tx) -> bool:
    if tx.is_postgres:
        return False
    return tx.connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok"


def is_sound_backup(backup: sa.Engine) -> bool:
    with backup.connect() as connection:
        if connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
            return False
        return bool(migrate.revision_of(connection))


def has_live_workers(postgres: sa.Engine) -> bool:
    with postgres.connect() as connection:
        if not sa.inspect(connection).has_table("procrastinate_workers"):
            return False
        return bool(connection.exec_driver_sql(_LIVE_WORKERS).scalar())
