"""The folder that holds what one release stored and offered."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RELEASES = Path(__file__).parents[2] / "tests" / "release"
DATABASE = "mynah.db"
BACKUP = "backup.db"
ARCHIVE = "archive.json"
MASTER_KEY = "master.key"
SCENE = "scene.json"


@dataclass(frozen=True)
class Recording:
    folder: Path

    @property
    def scene(self) -> dict[str, Any]:
        """When the release was stopped, and who was in the middle of what."""
        return json.loads((self.folder / SCENE).read_text("utf-8"))

    def write_scene(self, scene: dict[str, Any]) -> None:
        (self.folder / SCENE).write_text(json.dumps(scene, ensure_ascii=False, indent=2) + "\n", "utf-8")

    def listed(self, name: str) -> set[str]:
        return set((self.folder / f"{name}.txt").read_text("utf-8").splitlines())

    def write_list(self, name: str, lines: Iterable[str]) -> None:
        (self.folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")

    def pack(self, file: Path) -> None:
        (self.folder / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))

    def unpack(self, name: str, into: Path) -> Path:
        into.mkdir(parents=True, exist_ok=True)
        (into / name).write_bytes(gzip.decompress((self.folder / f"{name}.gz").read_bytes()))
        return into / name

    def install(self, data_dir: Path) -> Path:
        """Lay the data folder out as the release left it. Returns the database."""
        self.unpack(MASTER_KEY, data_dir).chmod(0o600)
        return self.unpack(DATABASE, data_dir)


def recordings() -> list[Recording]:
    return [Recording(scene.parent) for scene in sorted(RELEASES.glob(f"*/{SCENE}"))]
