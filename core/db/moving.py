"""Moving an installation's data from SQLite to PostgreSQL."""

import sqlalchemy as sa

from core.db import encryption
from core.db.copying import copy_rows
from core.errors import SetupError


def copy_to_postgres(source: sa.Engine, target: sa.Engine, *, replacing: bool) -> dict[str, int]:
    """Both must have this version's schema. Returns the number of rows in each table."""
    with source.connect() as reading, target.begin() as writing:
        is_new = not writing.exec_driver_sql("SELECT count(*) FROM learners").scalar()
        if not (replacing or is_new):
            raise SetupError(
                "That PostgreSQL database has learners already: use an empty one. Nothing was changed."
            )
        reading.exec_driver_sql("BEGIN IMMEDIATE")  # No command may write behind the copy.
        is_encrypted = encryption.is_encrypted(writing) or (is_new and encryption.is_encrypted(reading))
        writing.exec_driver_sql("DELETE FROM procrastinate_jobs; DELETE FROM key_check")
        encryption.note_on_postgres(writing, encrypted=is_encrypted)
        return copy_rows(reading, writing)
