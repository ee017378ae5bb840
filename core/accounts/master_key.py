"""Finding the master key at the start, and never putting another in its place without a word."""

import logging
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection

from core.accounts import rotation
from core.accounts.rotation import KeyCheck, key_check
from core.db.engine import Tx
from core.errors import SetupError
from core.learners.store import learners
from core.vault import Vault, new_key, write_key_file

log = logging.getLogger(__name__)


def _check(tx: Tx, *, is_new: bool, trouble: str) -> None:
    if tx.is_postgres and not is_new:
        rotation.check_shared_key(tx.connection, tx.vault)
        return
    known = key_check.get(tx, "master")
    if known and tx.vault.opens(known.sealed):
        return
    if known or (is_new and learners.count(tx)):
        # On PostgreSQL other machines may hold the right key, so this one never takes its place.
        if (lost := rotation.count_unreadable(tx)) or tx.is_postgres:
            raise SetupError(
                f"{trouble}, and model keys or waiting messages are sealed with it ({lost}). Put it back, or "
                "set MYNAH_MASTER_KEY to it. If it is gone for good, run mynah rotate-key --lost."
            )
        log.warning("%s. Nothing was sealed with it, so Mynah goes on with a new one.", trouble)
    elif lost := rotation.count_unreadable(tx):
        log.warning(
            "Model keys or waiting messages (%s) were sealed with another master key. Put it back, or run "
            "mynah rotate-key --lost.",
            lost,
        )
        return
    key_check.put(tx, KeyCheck("master", tx.vault.seal(b"")))


def vault_for(connection: Connection, given: str | None, file: Path) -> Vault:
    """`given` is the setting, which comes before the file. Call it in a transaction."""
    with FileLock(file.with_suffix(".lock")):
        is_new = not given and not file.exists()
        keys = given or (new_key() if is_new else file.read_text())
        vault = Vault(keys)
        trouble = f"The master key {file} is missing" if is_new else "This database had another master key"
        _check(Tx(connection, 0, vault), is_new=is_new, trouble=trouble)
        if is_new:
            write_key_file(file, keys)
    return vault
