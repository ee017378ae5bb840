"""Write the migration that takes the last schema to the tables as they are now declared.

Usage: python -m tools.new_migration "what changed"
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from alembic import command

import bot.running.wiring  # noqa: F401  Importing the application declares every table.
from core.db.engine import sqlite_engine
from core.db.migrate import MIGRATIONS, alembic_config, revisions


def main(message: str) -> None:
    number = f"{len(revisions()) + 1:04}"
    with tempfile.TemporaryDirectory() as folder, sqlite_engine(Path(folder) / "db").begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=number)
    [written] = (MIGRATIONS / "versions").glob(f"{number}_*.py")
    written.write_text("".join(line for line in written.read_text().splitlines(True) if "# ###" not in line))
    subprocess.run([sys.executable, "-m", "ruff", "format", str(written)], check=True)


if __name__ == "__main__":
    main(sys.argv[1])
