"""Spoken cards on the disk. Under encryption both a note and its name are hidden by the master key."""

import hashlib
import hmac
import time
from pathlib import Path

from cryptography.exceptions import InvalidTag

from core.vault import Vault

KEEP_UNUSED_FOR = 30 * 86400
_PLAIN, _SEALED = ".ogg", ".sealed"
_DIGEST_BYTES = 32


class NoteCache:
    def __init__(self, folder: Path, vault: Vault | None = None, *, encrypted: bool = False) -> None:
        self._folder = folder
        self._vault = vault
        self._sealer = vault if encrypted else None

    def _path_of(self, digest: bytes) -> Path:
        if self._sealer is None:
            return self._folder / f"{digest.hex()}{_PLAIN}"
        return self._folder / f"{hmac.digest(self._sealer.secrets[0], digest, 'sha256').hex()}{_SEALED}"

    def _read(self, path: Path) -> tuple[bytes, bytes] | None:
        """The digest of its key, and the note. A sealed file holds both, so that it can be renamed."""
        try:
            if path.suffix == _PLAIN:
                return bytes.fromhex(path.stem), path.read_bytes()
            opened = self._vault.open(path.read_bytes()) if self._vault else b""
        except (FileNotFoundError, InvalidTag, ValueError):
            return None
        return (opened[:_DIGEST_BYTES], opened[_DIGEST_BYTES:]) if opened else None

    def _write(self, digest: bytes, note: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        draft = (path := self._path_of(digest)).with_suffix(".new")
        draft.write_bytes(self._sealer.seal(digest + note) if self._sealer else note)
        draft.replace(path)

    def get(self, key: str) -> bytes | None:
        path = self._path_of(hashlib.sha256(key.encode()).digest())
        if found := self._read(path):
            path.touch()
        return found[1] if found else None

    def keep(self, key: str, note: bytes) -> None:
        self._write(hashlib.sha256(key.encode()).digest(), note)

    def strays(self) -> list[Path]:
        """Notes in the other form."""
        return list(self._folder.glob(f"*{_PLAIN if self._sealer else _SEALED}"))

    def _rewrite(self, path: Path) -> None:
        found = self._read(path) if path.suffix in (_PLAIN, _SEALED) else None
        if found and self._path_of(found[0]) == path:
            return
        if found:
            self._write(*found)
        path.unlink(missing_ok=True)

    def bring_into_line(self) -> None:
        """Every note takes the present form and key. What cannot be opened is spoken again when needed."""
        for path in list(self._folder.glob("*.*")):
            self._rewrite(path)

    def tidy(self) -> None:
        for path in self._folder.glob("*.*"):
            if path.stat().st_mtime < time.time() - KEEP_UNUSED_FOR:
                path.unlink(missing_ok=True)
        for path in self.strays():  # On PostgreSQL, `mynah encrypt` may have run on another machine.
            self._rewrite(path)
