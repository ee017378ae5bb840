"""A SQLite file's rows as they lie there, with none of Mynah's code in between."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def rows_in(database: Path) -> dict[str, list[Row]]:
    """By table."""
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: list(map(dict, connection.execute(f'SELECT * FROM "{name}"'))) for (name,) in tables}
