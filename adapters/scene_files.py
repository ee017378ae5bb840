"""The scenes on offer: Mynah's own, and those in the operator's folder, read again when they change."""

import logging
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from adapters.decks.cells import decode
from core.errors import Refusal
from core.scenes import script
from core.scenes.script import BadScene, Scene

log = logging.getLogger(__name__)

BUILT_IN = Path(script.__file__).with_name("library")


def _key_of(file: Path) -> str:
    """A button has to carry it, and a file may be called anything."""
    name = file.stem.lower()
    return name if re.fullmatch(script.NAME, name) else f"own-{zlib.crc32(name.encode(errors='replace')):08x}"


def read_scene(file: Path) -> Scene:
    try:
        if file.stat().st_size > script.LARGEST_FILE:
            raise BadScene(f"it is larger than {script.LARGEST_FILE // 1000} kB")
        return script.parse(_key_of(file), "\n".join(decode(file.read_bytes()).splitlines()))
    except OSError as failure:
        raise BadScene(str(failure.strerror)) from None
    except Refusal:
        raise BadScene("it is not a text file") from None


@cache
def built_in() -> dict[str, Scene]:
    return {scene.key: scene for scene in map(read_scene, sorted(BUILT_IN.glob("*.toml")))}


@dataclass(frozen=True)
class Shelf:
    scenes: dict[str, Scene]
    faults: dict[Path, str]

    def add(self, files: list[Path]) -> None:
        for file in files:
            try:
                self.scenes[_key_of(file)] = read_scene(file)
            except BadScene as fault:
                self.faults[file] = str(fault)


class SceneFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._shelf: Shelf | None = None
        self._versions: dict[Path, int] = {}

    def shelf(self) -> Shelf:
        """A file with the name of one of Mynah's own takes its place."""
        files = [
            f for f in sorted(self.folder.glob("*.[tT][oO][mM][lL]")) if f.is_file() and f.name[0] != "."
        ]
        versions = {file: file.stat().st_mtime_ns for file in files}
        if self._shelf is None or versions != self._versions:
            shelf = Shelf(dict(built_in()), {})
            shelf.add(files)
            for file, fault in shelf.faults.items():
                log.warning("The scene %s is left out: %s", file, fault)
            self._shelf = shelf
            self._versions = versions
        return self._shelf

    def all(self) -> list[Scene]:
        return list(self.shelf().scenes.values())

    def get(self, key: str) -> Scene | None:
        return self.shelf().scenes.get(key)

    def require(self, key: str) -> Scene:
        if scene := self.get(key):
            return scene
        raise Refusal("scene-gone")
