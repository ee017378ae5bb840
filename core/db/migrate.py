"""Bring a database up to this version's schema, and take snapshots of it."""

from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from core.db import postgres
from core.db.copying import copy_rows
from core.db.encryption import cipher_for_copies
from core.db.engine import file_engine
from core.db.recoding import draft_of
from core.errors import SetupError

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).parent / "migrations"


def alembic_config(connection: sa.Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision_of(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current and current not in revisions():
        raise SetupError(f"The database has format {current}, from a newer Mynah: upgrade Mynah to open it.")
    return current


def _migrate(connection: sa.Connection, revision: str) -> None:
    from alembic import command  # Slow to import, and seldom needed.

    command.upgrade(alembic_config(connection), revision)


def snapshot(engine: sa.Engine, file: Path) -> None:
    """One consistent moment of either kind of database, as a SQLite file. The bot may be running."""
    with draft_of(file) as draft, engine.connect() as source:
        if engine.dialect.name == "sqlite":
            source.exec_driver_sql("VACUUM INTO ?", (str(draft),))  # SQLCipher gives it the same key.
            return
        source.execution_options(isolation_level="REPEATABLE READ")
        with file_engine(draft, cipher_for_copies(source), poolclass=sa.NullPool).begin() as target:
            target.exec_driver_sql("BEGIN")
            _migrate(target, revision_of(source) or "base")
            copy_rows(source, target)


def upgrade(engine: sa.Engine, backups: Path | None = None) -> None:
    """With `backups`, a snapshot goes into that folder before any migration."""
    is_sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as connection:
        if is_sqlite:
            # Altering a SQLite table recreates it, which must not cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(postgres.lock_key("migration"))))
            postgres.install_job_tables(connection)
        if (current := revision_of(connection)) != revisions()[-1]:
            if current and backups:
                backups.mkdir(exist_ok=True)
                snapshot(engine, backups / f"before-upgrade-from-{current}.db")
            _migrate(connection, "head")
        connection.commit()
        if is_sqlite:
            connection.exec_driver_sql("PRAGMA foreign_keys=ON")
