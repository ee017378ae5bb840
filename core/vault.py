"""AES-256-GCM under a master key that is kept outside the database."""

import base64
import os
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from filelock import FileLock

from core.errors import SetupError

_NONCE_BYTES = 12


def new_key() -> str:
    return base64.urlsafe_b64encode(os.urandom(32)).decode()


class Vault:
    def __init__(self, key: str) -> None:
        try:
            secret = base64.urlsafe_b64decode(key.strip())
        except ValueError:
            secret = b""
        if len(secret) != 32:
            raise SetupError(
                "The master key must be 32 bytes in base64: `openssl rand -base64 32` makes one."
            )
        self._cipher = AESGCM(secret)

    @classmethod
    def from_file(cls, path: Path) -> "Vault":
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_key_file(path, new_key())
        return cls(path.read_text())

    def seal(self, plain: bytes) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, plain, None)

    def open(self, sealed: bytes) -> bytes:
        return self._cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)


def write_key_file(path: Path, content: str) -> None:
    draft = path.with_suffix(".new")
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(content + "\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
