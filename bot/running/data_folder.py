"""The data folder: where its files are, and putting them all under one key, or none."""

import os
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine

from adapters.speech.note_cache import NoteCache
from bot.services import VOICE_FOLDER
from bot.settings import Settings
from core.db import encryption, recoding
from core.db.cipher import MARK, PLAIN_MARK, Cipher, cipher_of, current_cipher, header_of
from core.db.engine import sqlite_engine
from core.db.postgres import postgres_engine
from core.errors import SetupError
from core.vault import Vault

DATABASE_FILE = "mynah.db"
KEY_FILE = "master.key"
BACKUPS = "backups"


def known_vault(settings: Settings) -> Vault | None:
    """None before the first start has made a key, or if it is lost."""
    file = settings.data_dir.expanduser() / KEY_FILE
    return Vault(settings.master_key or file.read_text()) if settings.master_key or file.exists() else None


def engine_for(settings: Settings) -> Engine:
    vault = known_vault(settings)
    if settings.database_url:
        engine = postgres_engine(settings.database_url)
        engine.update_execution_options(**{encryption.VAULT: vault})
        return engine
    file = settings.data_dir.expanduser() / DATABASE_FILE
    return sqlite_engine(file, cipher_of(file, vault))


def opening_lock(folder: Path) -> FileLock:
    """Held while the database is opened or replaced, so that no command is left with the old file."""
    return FileLock(folder / "opening.lock", is_singleton=True)


def _is_a_copy(file: Path) -> bool:
    if file.name.endswith(f".db{recoding.DRAFT}"):
        return True
    if file.name.endswith(".db-wal"):  # A log goes with its database, unless that is gone.
        return not file.with_suffix(".db").exists()
    if file.suffix in (".lock", ".db-shm") or not os.access(file, os.R_OK):
        return False
    if (header := header_of(file)) == PLAIN_MARK:
        return not recoding.is_anothers(file)
    # What a restore set aside may have lost its header.
    return header.startswith(MARK) or (file.parent.name, file.suffix) == (BACKUPS, ".db")


def copies_in(folder: Path) -> list[Path]:
    """Every database of Mynah's but the live one, by any name: in Docker, `mynah backup` writes here."""
    found = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    others = (
        file for file in found if file != folder / DATABASE_FILE and file.parent != folder / VOICE_FOLDER
    )
    return sorted(file for file in others if file.is_file() and not file.is_symlink() and _is_a_copy(file))


def plain_copies_in(folder: Path) -> list[Path]:
    return [file for file in copies_in(folder) if not header_of(file).startswith(MARK)]


def _put_under(file: Path, vault: Vault, cipher: Cipher | None) -> None:
    if file.suffix == recoding.DRAFT:  # Left by a command that was cut off.
        file.unlink()
    elif (was := cipher_of(file, vault)) != cipher:
        recoding.recode(file, was, cipher)


def recode_all(folder: Path, vault: Vault, *, encrypted: bool) -> list[str]:
    """The database, its copies and the spoken cards. Returns what is wrong with each copy that was left."""
    cipher = current_cipher(vault) if encrypted else None
    faults = []
    with opening_lock(folder):
        if (live := folder / DATABASE_FILE).exists():
            _put_under(live, vault, cipher)
        for file in copies_in(folder):
            try:
                if file.exists():  # A draft goes when its file is done.
                    _put_under(file, vault, cipher)
            except SetupError as fault:
                faults.append(str(fault))
        NoteCache(folder / VOICE_FOLDER, vault, encrypted=encrypted).bring_into_line()
    return faults
