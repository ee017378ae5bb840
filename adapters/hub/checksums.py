"""Whether files on the disk are still what was fetched or converted."""

import hashlib
import json
import re
import zlib
from pathlib import Path

_MANIFEST = "checksums.json"
_BLOCK = 2**20


def _digest(path: Path, algorithm: str, prefix: bytes = b"") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.new(algorithm, prefix)).hexdigest()


def matches_hub(path: Path) -> bool | None:
    """The hub's cache links each file to a blob named by its hash. None where it does not, as on Windows."""
    if not path.exists():
        return False
    name = path.readlink().name if path.is_symlink() else ""
    if re.fullmatch(r"[0-9a-f]{64}", name):
        return name == _digest(path, "sha256")
    if re.fullmatch(r"[0-9a-f]{40}", name):
        as_in_git = b"blob %d\0" % path.stat().st_size
        return any(name == _digest(path, "sha1", prefix) for prefix in (as_in_git, b""))
    return None


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            crc = zlib.crc32(block, crc)
    return crc


def record(folder: Path) -> None:
    sums = {path.name: _crc(path) for path in folder.iterdir()}
    (folder / _MANIFEST).write_text(json.dumps(sums))


def check(folder: Path) -> None:
    """Raises if a file is damaged. Where nothing was recorded, only loading the weights can tell."""
    for path in folder.iterdir():
        if matches_hub(path) is False:
            raise ValueError(f"{path.name} is damaged")
        if path.suffix == ".json" and not path.is_symlink() and not (folder / _MANIFEST).exists():
            json.loads(path.read_bytes())
    if (folder / _MANIFEST).exists():
        for name, crc in json.loads((folder / _MANIFEST).read_text()).items():
            if _crc(folder / name) != crc:
                raise ValueError(f"{name} is damaged")
