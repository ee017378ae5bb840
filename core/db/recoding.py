"""Copying a SQLite file from one key, or none, to another, and proving the copy."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

from core.db.cipher import Cipher, driver
from core.errors import SetupError

DRAFT = ".partial"
_CATALOGUE = "SELECT type, name, sql FROM sqlite_master ORDER BY 1, 2"


def _open(file: Path, cipher: Cipher | None) -> closing[Any]:
    return closing((cipher or driver()).connect(file, isolation_level=None, timeout=2))


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """It takes the file's place only when it is whole and on the disk."""
    draft = file.with_name(file.name + DRAFT)
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)
        if os.name == "posix":  # The old key may be thrown away next, so the new name must last.
            folder = os.open(file.parent, os.O_RDONLY)
            os.fsync(folder)
            os.close(folder)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except driver().Error as failure:
        reason = {
            "SQLITE_BUSY": "is open in another program, such as mynah chat: close that first",
            "SQLITE_FULL": "cannot be copied, since the disk is full: make room for a second copy",
            "SQLITE_CORRUPT": "is damaged",
            "SQLITE_NOTADB": "is damaged",
        }.get(getattr(failure, "sqlite_errorname", ""), f"cannot be copied ({failure})")
        raise SetupError(f"{file} {reason}.") from None


def _is_same(original: Any, copy: Any) -> bool:
    catalogue = original.execute(_CATALOGUE).fetchall()
    if catalogue != copy.execute(_CATALOGUE).fetchall():
        return False
    queries = (f'SELECT * FROM "{name}" NOT INDEXED' for kind, name, _ in catalogue if kind == "table")
    return copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)] and all(
        ours == theirs
        for query in queries
        for ours, theirs in zip_longest(original.execute(query), copy.execute(query))
    )


def _export(original: Any, target: Path, cipher: Cipher | None) -> None:
    original.execute("ATTACH ? AS copy KEY ?", (str(target), cipher.raw_key if cipher else ""))
    original.execute("PRAGMA copy.journal_mode = OFF")
    original.execute("SELECT sqlcipher_export('copy')")
    original.execute("DETACH copy")
    with _open(target, cipher) as copy:
        if not _is_same(original, copy):
            raise SetupError(f"The copy {target} differs from its source, which is as it was.")


def copy_file(source: Path, was: Cipher | None, target: Path, cipher: Cipher | None) -> None:
    with _explained(source), draft_of(target) as draft, _open(source, was) as original:
        _export(original, draft, cipher)


def recode(file: Path, was: Cipher | None, cipher: Cipher | None) -> None:
    """In place. Whenever this is cut off, the file is whole, in the old form or the new."""
    with _explained(file), draft_of(file) as draft, _open(file, was) as original:
        # This empties and removes the log, and fails if anyone else has the database open.
        original.execute("PRAGMA journal_mode = DELETE")
        _export(original, draft, cipher)


def is_anothers(file: Path) -> bool:
    """Whether a plain database is sound enough to show that it is not Mynah's."""
    try:
        with _open(file, None) as database:
            return not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'outbox'").fetchall()
    except driver().Error:
        return False
