"""A real PostgreSQL in a temporary folder. `python -m tests.fakes.postgres COMMAND…` runs a command
beside one."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from core.db.migrate import upgrade
from core.db.postgres import postgres_engine

VARIABLE = "TEST_POSTGRES_URL"


def programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path).parent] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    if not found:
        sys.exit("PostgreSQL is not installed: apt install postgresql, or put initdb on the PATH.")
    return found[-1]


class Postgres:
    def __init__(self, options=""):
        self._extra_options = options

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="mynah-postgres-"))
        self._user = {"user": "nobody"} if os.geteuid() == 0 else {}  # It will not run as root.
        if self._user:
            shutil.chown(self.folder, "nobody")
        self._run("initdb", "-U", "mynah", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self._options = (
            "-w",
            "-l",
            str(self.folder / "log"),
            "-o",
            f"-h 127.0.0.1 -p {port} -k {self.folder} -N 200 {self._extra_options}",
        )
        self._run("pg_ctl", "start", *self._options)
        self.url = f"postgresql://mynah@127.0.0.1:{port}/postgres"
        return self

    def _run(self, program, *arguments):
        subprocess.run(
            [programs() / program, "-D", self.folder / "data", *arguments],
            check=True,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            **self._user,
        )

    def crash_and_restart(self):
        self._run("pg_ctl", "restart", "-m", "immediate", *self._options)

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "-m", "immediate")
        shutil.rmtree(self.folder)


def new_database(url, template="template1"):
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    # The tests of crashes start a server of their own, with the usual settings.
    with Postgres("-c fsync=off -c full_page_writes=off -c autovacuum=off") as server:
        # New databases are copies of this one, so no test has to make the tables.
        upgrade(template := postgres_engine(f"{server.url.rpartition('/')[0]}/template1"))
        template.dispose()
        status = subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: server.url})
    sys.exit(status)
