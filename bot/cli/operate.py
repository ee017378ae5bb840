"""Looking after an installation."""

import asyncio
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from cryptography.exceptions import InvalidTag
from sqlalchemy.exc import DBAPIError

from bot.cli.app import app, configured, with_services
from bot.routing.turn import compose
from bot.running import doctor as checks
from bot.running import loop
from bot.running.serving import sole_runner, work_as_worker
from bot.running.wiring import DATABASE_FILE, KEY_FILE, engine_for, open_services
from bot.settings import Settings
from bot.wording import wording
from core.accounts import rotation
from core.chat import Outgoing
from core.clock import SystemClock
from core.db import migrate
from core.db.checks import has_live_workers, is_sound_backup
from core.db.engine import Database, Tx, sqlite_engine
from core.db.moving import copy_to_postgres
from core.errors import SetupError
from core.learners.store import learner_with_id
from core.queues import outbox
from core.vault import Vault, new_key, write_key_file


@contextmanager
def _explained(place: object) -> Iterator[None]:
    try:
        yield
    except DBAPIError as failure:
        raise SetupError(f"{place}: {str(failure.orig).splitlines()[0]}. Nothing was changed.") from None


@contextmanager
def _alone(settings: Settings) -> Iterator[None]:
    """Refuses while Mynah is running, here or on another machine."""
    with sole_runner(settings):
        if settings.database_url and has_live_workers(engine_for(settings)):
            raise SetupError("Mynah is running on this database: stop every run and worker first.")
        yield


@app.command()
def worker() -> None:
    """On PostgreSQL: share the work of `mynah run`, from this or any other machine."""
    if not configured().database_url:
        raise SetupError(
            "A worker needs PostgreSQL: set MYNAH_DATABASE_URL. On SQLite, mynah run does all the work."
        )
    with_services(work_as_worker)


@app.command()
def backup(file: Path) -> None:
    """Write a consistent copy of the database. Mynah may be running."""
    settings = configured()
    live = settings.data_dir.expanduser() / DATABASE_FILE
    if not (settings.database_url or live.exists()):
        raise SetupError(f"There is no database in {live.parent}: check MYNAH_DATA_DIR.")
    if file.resolve() == live.resolve():
        raise SetupError("That is the database itself: name another file.")
    with _explained(file):
        migrate.snapshot(engine_for(settings), file)
    print(f"Saved {file}. Keep the master key too, apart from it: learners' model keys need it.")


def _upgraded_copy(file: Path, folder: Path) -> Path:
    shutil.copyfile(file, copy := folder / "restored.db")
    engine = sqlite_engine(copy)
    fault = f"{file} is damaged, or is no Mynah backup"
    with _explained(fault):
        if not is_sound_backup(engine):
            raise SetupError(f"{fault}. Nothing was changed.")
    migrate.upgrade(engine)
    engine.dispose()
    return copy


def _copy_to_postgres(source: Path, settings: Settings, *, replacing: bool) -> dict[str, int]:
    target = engine_for(settings)
    migrate.upgrade(target, settings.data_dir.expanduser() / "backups")
    return copy_to_postgres(sqlite_engine(source), target, replacing=replacing)


@app.command()
def restore(file: Path) -> None:
    """Put a backup in place of the database, which is itself saved first. Stop Mynah before this."""
    settings = configured()
    folder = settings.data_dir.expanduser()
    live = folder / DATABASE_FILE
    kept = folder / "backups" / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    kept.parent.mkdir(parents=True, exist_ok=True)
    with _explained("The database"), _alone(settings), tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = _upgraded_copy(file, Path(scratch))
        if settings.database_url:
            migrate.upgrade(engine_for(settings), kept.parent)
            migrate.snapshot(engine_for(settings), kept)
            _copy_to_postgres(copy, settings, replacing=True)
        else:
            # Moved and not read, since it may be the damage that calls for a restore.
            for ending in ("-shm", "-wal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{live}{ending}").replace(f"{kept}{ending}")
            copy.replace(live)
    print(f"Restored {file}. What was there is in {kept}." if kept.exists() else f"Restored {file}.")


@app.command("migrate-db")
def migrate_db(
    url: Annotated[str, typer.Argument(help="The target, in place of MYNAH_DATABASE_URL.")] = "",
) -> None:
    """Copy the SQLite database in the data folder to PostgreSQL, and verify every row."""
    os.environ.update({"MYNAH_DATABASE_URL": url} if url else {})
    settings = configured()
    source = settings.data_dir.expanduser() / DATABASE_FILE
    if not settings.database_url or not source.exists():
        raise SetupError(f"This needs {source}, and MYNAH_DATABASE_URL set to an empty PostgreSQL database.")
    with _explained("The database"), _alone(settings):
        migrate.upgrade(sqlite_engine(source), source.parent / "backups")
        counts = _copy_to_postgres(source, settings, replacing=False)
    print(
        f"Copied and verified {sum(counts.values()):,} rows in {len(counts)} tables. {source} is as it was."
    )
    print("Give every machine MYNAH_DATABASE_URL, and this master key as MYNAH_MASTER_KEY.")


@app.command()
def doctor(
    as_json: Annotated[bool, typer.Option("--json")] = False,
    live: Annotated[
        bool,
        typer.Option("--live", help="Use each service for real: write to the owner, speak, and call a tool."),
    ] = False,
) -> None:
    """Check the tokens, permissions, database, models and speech, and say how to fix each."""
    from bot.running import live_doctor

    examine = live_doctor.examine if live else checks.examine
    findings = asyncio.run(examine(configured()))
    for finding in () if as_json else findings:
        print(f"{finding.state:7} {finding.name}: {finding.detail}")
    if as_json:
        print(json.dumps([finding._asdict() for finding in findings], ensure_ascii=False))
    raise typer.Exit(any(finding.state == checks.PROBLEM for finding in findings))


def _start_afresh(settings: Settings) -> None:
    file = settings.data_dir.expanduser() / KEY_FILE
    if not (settings.master_key or file.exists()):
        write_key_file(file, new_key())
    vault = Vault(settings.master_key or file.read_text())
    migrate.upgrade(engine := engine_for(settings), file.parent / "backups")

    def give_up(tx: Tx) -> int:
        count, without_model = rotation.give_up_unreadable(tx)
        for learner_id in sorted(without_model):
            learner = learner_with_id(tx, learner_id)
            told = compose(wording(learner.language)("model-key-lost"))
            outbox.queue(tx, Outgoing(learner.home, told), learner.id)
        return count

    with closing(Database(engine, vault, SystemClock())) as db:
        count = loop.run(db.run(give_up))
    print(
        f"Gave up {count} in all, of model keys and waiting messages. Learners who lost a model will be told."
    )


@app.command("rotate-key")
def rotate_key(
    lost: Annotated[
        bool, typer.Option("--lost", help="The old key is gone: give up what was sealed with it.")
    ] = False,
) -> None:
    """Seal everything under a new master key. With MYNAH_MASTER_KEY, set it to NEW,OLD first."""
    settings = configured()
    fresh = new_key()
    file = settings.data_dir.expanduser() / KEY_FILE
    if lost:
        with _explained("The database"), _alone(settings):
            _start_afresh(settings)
        return
    if not (settings.master_key or file.exists()):
        raise SetupError(f"The master key {file} is missing: put it back, or run mynah rotate-key --lost.")

    async def reseal() -> int:
        with open_services(settings) as services:
            count = await services.db.run(rotation.reseal)
            await services.db.flush_log()
            return count

    with _alone(settings):
        if not settings.master_key:
            # Both keys are on disk until the end, so a crash halfway loses nothing.
            write_key_file(file, f"{fresh}\n{file.read_text().strip()}")
        elif "," not in settings.master_key:
            raise SetupError(
                f"Put a new key first, then run this again: MYNAH_MASTER_KEY={fresh},<the present key>"
            )
        try:
            count = loop.run(reseal())
        except InvalidTag:
            raise SetupError(
                "Something was sealed with a master key that is not set: add it after the new one."
            ) from None
        if not settings.master_key:
            write_key_file(file, fresh)
    print(f"Sealed {count} again. The old key is needed only for older backups.")
