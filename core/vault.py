"""AES-256-GCM under a master key that is kept outside the database."""

import base64
import os
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from filelock import FileLock

from core.errors import SetupError

_NONCE_BYTES = 12


def new_key() -> str:
    return base64.urlsafe_b64encode(os.urandom(32)).decode()


def _secret(key: str) -> bytes:
    try:
        secret = base64.urlsafe_b64decode(key)
    except ValueError:
        secret = b""
    if len(secret) != 32:
        raise SetupError(
            "The master key must be 32 bytes in base64, 44 characters: see that it was copied whole. "
            "For a new installation, `openssl rand -base64 32` makes one."
        )
    return secret


class Vault:
    def __init__(self, keys: str) -> None:
        """The first key seals. During a rotation older ones follow it, and still open."""
        self.secrets = tuple(map(_secret, keys.replace(",", " ").split() or [""]))
        self._cipher, *self._older = map(AESGCM, self.secrets)

    @classmethod
    def from_file(cls, path: Path) -> "Vault":
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_key_file(path, new_key())
        return cls(path.read_text())

    def seal(self, plain: bytes) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, plain, None)

    def opens(self, sealed: bytes) -> bool:
        try:
            self.open(sealed)
        except InvalidTag:
            return False
        return True

    def open(self, sealed: bytes) -> bytes:
        for cipher in (self._cipher, *self._older):
            with suppress(InvalidTag):
                return cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
        raise InvalidTag


def write_key_file(path: Path, content: str) -> None:
    draft = path.with_suffix(".new")
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(content + "\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
