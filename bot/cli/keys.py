"""The master key: encrypting under it, and replacing it."""

import sys
from contextlib import closing
from typing import Annotated

import typer
from cryptography.exceptions import InvalidTag

from bot.cli.app import app, configured
from bot.cli.guards import alone, explained
from bot.routing.turn import compose
from bot.running import loop
from bot.running.data_folder import BACKUPS, DATABASE_FILE, KEY_FILE, engine_for, known_vault, recode_all
from bot.running.wiring import open_services
from bot.settings import Settings
from bot.wording import wording
from core.accounts import rotation
from core.chat import Outgoing
from core.clock import SystemClock
from core.db import encryption, migrate
from core.db.engine import Database, Tx
from core.errors import SetupError
from core.learners.store import learner_with_id
from core.queues import outbox
from core.vault import Vault, new_key, write_key_file


def _warn_of_loss(settings: Settings) -> None:
    place = "MYNAH_MASTER_KEY" if settings.master_key else settings.data_dir.expanduser() / KEY_FILE
    lost = "every backup" if settings.database_url else "the database and every backup"
    print(f"Warning: if the master key ({place}) is lost, everything in {lost} is lost for good.")
    print("Keep a copy of the key on another machine.", flush=True)


def _check_before_encrypting(settings: Settings) -> None:
    """A slip in either setting would lock the wrong database, or use a key that nobody kept."""
    folder = settings.data_dir.expanduser()
    if not (settings.database_url or (folder / DATABASE_FILE).exists()):
        raise SetupError(
            f"There is no database in {folder}: check MYNAH_DATA_DIR. mynah doctor makes a new one."
        )
    engine, vault, file = engine_for(settings), known_vault(settings), folder / KEY_FILE
    with engine.connect() as connection:
        is_strange = vault is not None and encryption.had_another_key(connection, vault)
    engine.dispose()
    if vault and file.exists() and Vault(file.read_text()).secrets[0] not in vault.secrets:
        raise SetupError(
            f"MYNAH_MASTER_KEY is not the key in {file}. Nothing was changed: correct the setting, or if "
            "the file is out of date, remove it."
        )
    if is_strange:
        raise SetupError(
            "This database had another master key. Nothing was changed: check MYNAH_MASTER_KEY for a slip, "
            f"or put {KEY_FILE} back. If it is gone for good, run mynah rotate-key --lost."
        )


def _tell_encrypted(settings: Settings) -> None:
    folder = settings.data_dir.expanduser()
    if settings.database_url:
        print(f"Backups and spoken cards are encrypted from now on, and those in {folder} are too.")
        print("PostgreSQL's own files are not: docs/operating.md says how to encrypt them.")
    else:
        print(f"Encrypted and verified the database, its backups and the spoken cards in {folder}.")
    print("Exports, compressed backups and backups that you keep elsewhere are as they were.")
    if (folder / KEY_FILE).exists():
        print(
            f"Whoever takes the whole folder has the key too: copy it from {KEY_FILE} to MYNAH_MASTER_KEY, "
            "see that mynah doctor opens the database, and then delete that file."
        )


@app.command()
def encrypt(
    undo: Annotated[bool, typer.Option("--undo", help="Make everything plain again.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Encrypt the database, backups and spoken cards under the master key. Stop Mynah before this."""
    settings = configured()
    folder = settings.data_dir.expanduser()
    with explained("The database"), alone(settings):
        if not undo:
            _check_before_encrypting(settings)
            _warn_of_loss(settings)
            if sys.stdin.isatty() and not yes:
                typer.confirm("Encrypt now?", abort=True)
        with open_services(settings) as services:
            vault = services.db.vault
            if settings.database_url:
                with services.db.engine.begin() as connection:
                    encryption.note_on_postgres(connection, encrypted=not undo)
        faults = recode_all(folder, vault, encrypted=not undo)
    if undo:
        print("\n".join([f"Decrypted what is in {folder}.", *faults]))
        print("Backups that you keep elsewhere still need this master key: save it before you rotate it.")
    elif faults:
        done = "Backups are encrypted from now on" if settings.database_url else "The database is encrypted"
        then = f"Move that out of {folder}, or delete it, and run this again."
        raise SetupError("\n".join([f"{done}, but not every copy of it:", *faults, then]))
    else:
        _tell_encrypted(settings)


def _start_afresh(settings: Settings) -> None:
    file = settings.data_dir.expanduser() / KEY_FILE
    engine = engine_for(settings)  # First, since an encrypted database cannot do without its key.
    if not (settings.master_key or file.exists()):
        write_key_file(file, new_key())
    vault = Vault(settings.master_key or file.read_text())
    migrate.upgrade(engine, file.parent / BACKUPS)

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


async def _reseal(settings: Settings) -> tuple[int, bool]:
    """How much was sealed again, and whether the installation is encrypted."""
    with open_services(settings) as services:
        try:
            count = await services.db.run(rotation.reseal)
        except InvalidTag:
            raise SetupError(
                "Something was sealed with a master key that is not set: add it after the new one."
            ) from None
        await services.db.flush_log()
        return count, await services.db.run(lambda tx: encryption.is_encrypted(tx.connection))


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
        with explained("The database"), alone(settings):
            _start_afresh(settings)
        return
    if not (settings.master_key or file.exists()):
        engine_for(settings)  # An encrypted database has graver news.
        raise SetupError(f"The master key {file} is missing: put it back, or run mynah rotate-key --lost.")
    with alone(settings):
        if not settings.master_key:
            # Both keys are on disk until the end, so a crash halfway loses nothing.
            write_key_file(file, f"{fresh}\n{file.read_text().strip()}")
        elif "," not in settings.master_key:
            raise SetupError(
                f"Put a new key first, then run this again: MYNAH_MASTER_KEY={fresh},<the present key>"
            )
        count, is_encrypted = loop.run(_reseal(settings))
        if is_encrypted and (vault := known_vault(settings)):
            faults = recode_all(file.parent, vault, encrypted=True)
            keep = (
                "keep it after the new one"
                if settings.master_key
                else f"it stays in {file}, after the new one"
            )
            print("\n".join([f"Sealed {count} again, and encrypted everything under the new key.", *faults]))
            print(f"Save the new key. Older backups need the old one, so {keep}.")
            return
        if not settings.master_key:
            write_key_file(file, fresh)
    print(f"Sealed {count} again. The old key is needed only for older backups.")
