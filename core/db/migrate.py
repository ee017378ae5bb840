"""Bring a database up to this version's schema."""

from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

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


def upgrade(engine: sa.Engine) -> None:
    known = revisions()
    with engine.connect() as connection:
        # Altering a SQLite table recreates it, which must not cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        current = None
        if sa.inspect(connection).has_table("alembic_version"):
            current = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if current and current not in known:
            raise SetupError(
                f"The database has format {current}, from a newer Mynah: upgrade Mynah to open it."
            )
        if current != known[-1]:
            from alembic import command  # Slow to import, and seldom needed.

            command.upgrade(alembic_config(connection), "head")
        connection.commit()
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
