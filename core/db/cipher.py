"""SQLCipher under the master key: telling what a file needs, and opening it.

The master key is the passphrase, with SQLCipher 4's defaults, so its own tools open the file too. The salt,
which is a file's first 16 bytes, marks it as Mynah's and names the key. A wrong key is thus told from damage.
"""

import base64
import hashlib
import hmac
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from core.errors import SetupError
from core.vault import Vault

PLAIN_MARK = b"SQLite format 3\0"
MARK = b"\0Mynah\0\1"
_ROUNDS = 256_000


class WrongKey(SetupError):
    pass


@cache
def _stretched(secret: bytes, salt: bytes) -> bytes:
    """Once, where SQLCipher would take a tenth of a second for each connection."""
    return hashlib.pbkdf2_hmac("sha512", base64.urlsafe_b64encode(secret), salt, _ROUNDS, 32)


@dataclass(frozen=True)
class Cipher:
    secret: bytes = field(repr=False)

    @property
    def salt(self) -> bytes:
        return MARK + hmac.digest(self.secret, b"which key", "sha256")[:8]

    @property
    def raw_key(self) -> str:
        return f"x'{_stretched(self.secret, self.salt).hex()}{self.salt.hex()}'"

    def connect(self, *arguments: Any, **options: Any) -> Any:
        """It takes what `sqlite3.connect` does, and so serves as that function's `factory`."""
        options.pop("factory", None)
        connection = driver().connect(*arguments, **options)
        connection.execute(f'PRAGMA key = "{self.raw_key}"')
        connection.execute("PRAGMA cipher_log_level = NONE")  # Its failures are raised as well.
        return connection


def driver() -> Any:
    from sqlcipher3 import dbapi2

    return dbapi2


def current_cipher(vault: Vault) -> Cipher:
    return Cipher(vault.secrets[0])


def header_of(file: Path) -> bytes:
    """Never while this process has the database open: on POSIX, closing any copy drops all its locks."""
    if not file.exists():
        return b""
    with file.open("rb") as opened:
        return opened.read(len(PLAIN_MARK))


def cipher_of(file: Path, vault: Vault | None) -> Cipher | None:
    """None for a file that is not encrypted."""
    if not (header := header_of(file)).startswith(MARK):
        return None
    for secret in vault.secrets if vault else ():
        if (cipher := Cipher(secret)).salt == header:
            return cipher
    if vault is None:
        raise WrongKey(
            f"{file} is encrypted, and the master key is missing. Put master.key back, or set "
            "MYNAH_MASTER_KEY to it: nothing can be read without it."
        )
    raise WrongKey(
        f"{file} is encrypted under another master key. Check MYNAH_MASTER_KEY for a slip. If it has been "
        "replaced since, set it to <the present key>,<that key>: nothing can be read without that key."
    )
