"""Looking after an installation."""

import asyncio
import json
import os
import shutil
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import Engine

from bot.cli.app import app, configured, with_services
from bot.cli.guards import alone, explained
from bot.running import doctor as checks
from bot.running.data_folder import BACKUPS, DATABASE_FILE, engine_for, known_vault, opening_lock
from bot.running.serving import work_as_worker
from bot.settings import Settings
from core.db import encryption, migrate, recoding
from core.db.checks import is_sound_backup
from core.db.cipher import MARK, PLAIN_MARK, Cipher, cipher_of, current_cipher, header_of
from core.db.engine import sqlite_engine
from core.db.moving import copy_to_postgres
from core.errors import SetupError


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
    with explained(file):
        migrate.snapshot(engine_for(settings), file)
    need = (
        "it is encrypted under that key"
        if header_of(file).startswith(MARK)
        else "learners' model keys need it"
    )
    print(f"Saved {file}. Keep the master key too, apart from it: {need}.")


def _cipher_after_restore(settings: Settings, of_backup: Cipher | None) -> Cipher | None:
    """An installation stays encrypted, or plain. A new or ruined one follows the backup."""
    if settings.database_url:
        with engine_for(settings).connect() as connection:
            return encryption.cipher_for_copies(connection) or of_backup
    header = header_of(settings.data_dir.expanduser() / DATABASE_FILE)
    if header == PLAIN_MARK or not (header.startswith(MARK) or of_backup):
        return None
    if (vault := known_vault(settings)) is None:
        raise SetupError(
            "The database is encrypted, and the master key is missing: put it back. If it is gone for good, "
            f"move {DATABASE_FILE} out of the data folder, and run this again."
        )
    return current_cipher(vault)


def _upgraded_copy(file: Path, was: Cipher | None, folder: Path, cipher: Cipher | None) -> Path:
    copy = folder / "restored.db"
    if was == cipher:
        copy.touch(0o600)
        shutil.copyfile(file, copy)
    else:
        recoding.copy_file(file, was, copy, cipher)
    engine = sqlite_engine(copy, cipher)
    fault = f"{file} is damaged, or is no Mynah backup"
    with explained(fault):
        if not is_sound_backup(engine):
            raise SetupError(f"{fault}. Nothing was changed.")
    migrate.upgrade(engine)
    engine.dispose()
    return copy


def _copy_to_postgres(source: Engine, settings: Settings, *, replacing: bool) -> dict[str, int]:
    target = engine_for(settings)
    migrate.upgrade(target, settings.data_dir.expanduser() / BACKUPS)
    return copy_to_postgres(source, target, replacing=replacing)


@app.command()
def restore(file: Path) -> None:
    """Put a backup in place of the database, which is itself saved first. Stop Mynah before this."""
    settings = configured()
    folder = settings.data_dir.expanduser()
    live = folder / DATABASE_FILE
    kept = folder / BACKUPS / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    kept.parent.mkdir(parents=True, exist_ok=True)
    file.stat()  # So that a missing one is named, and not made.
    with (
        explained("The database"),
        alone(settings),
        opening_lock(folder),
        tempfile.TemporaryDirectory(dir=folder) as scratch,
    ):
        was = cipher_of(file, known_vault(settings))
        copy = _upgraded_copy(file, was, Path(scratch), cipher := _cipher_after_restore(settings, was))
        if settings.database_url:
            migrate.upgrade(engine_for(settings), kept.parent)
            migrate.snapshot(engine_for(settings), kept)
            _copy_to_postgres(sqlite_engine(copy, cipher), settings, replacing=True)
        else:
            # Moved and not read, since it may be the damage that calls for a restore.
            for ending in ("-shm", "-wal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{live}{ending}").replace(f"{kept}{ending}")
            copy.replace(live)
    print(f"Restored {file}. What was there is in {kept}." if kept.exists() else f"Restored {file}.")
    if was and not cipher:
        print("The backup is encrypted, but the database here was plain and stays so: run mynah encrypt.")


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
    with explained("The database"), alone(settings):
        engine = sqlite_engine(source, cipher_of(source, known_vault(settings)))
        migrate.upgrade(engine, source.parent / BACKUPS)
        counts = _copy_to_postgres(engine, settings, replacing=False)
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
