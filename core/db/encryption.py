"""Whether an installation is encrypted. A SQLite file shows it; PostgreSQL keeps a row that says so."""

import sqlalchemy as sa

from core.db.cipher import Cipher, WrongKey, current_cipher
from core.vault import Vault

# An engine's options: the master key if there is one yet, and on SQLite the file's cipher.
VAULT, CIPHER = "vault", "cipher"
ROW = "encrypted"
_KEY_CHECK = sa.table("key_check", sa.column("name"), sa.column("sealed"))


def _noted(connection: sa.Connection, name: str) -> bytes | None:
    if not sa.inspect(connection).has_table(_KEY_CHECK.name):
        return None
    return connection.execute(sa.select(_KEY_CHECK.c.sealed).where(_KEY_CHECK.c.name == name)).scalar()


def is_encrypted(connection: sa.Connection) -> bool:
    if connection.dialect.name == "sqlite":
        return connection.get_execution_options().get(CIPHER) is not None
    return _noted(connection, ROW) is not None


def note_on_postgres(connection: sa.Connection, *, encrypted: bool) -> None:
    connection.execute(sa.delete(_KEY_CHECK).where(_KEY_CHECK.c.name == ROW))
    if encrypted:
        connection.execute(sa.insert(_KEY_CHECK).values(name=ROW, sealed=b""))


def cipher_for_copies(connection: sa.Connection) -> Cipher | None:
    if not is_encrypted(connection):
        return None
    options = connection.get_execution_options()
    if connection.dialect.name == "sqlite":
        cipher: Cipher = options[CIPHER]
        return cipher
    # A backup under a stray key could never be opened.
    if (vault := options.get(VAULT)) is None or had_another_key(connection, vault):
        raise WrongKey("Backups of this database are encrypted: set MYNAH_MASTER_KEY to its master key.")
    return current_cipher(vault)


def had_another_key(connection: sa.Connection, vault: Vault) -> bool:
    check = _noted(connection, "master")
    return bool(check and not vault.opens(check))
