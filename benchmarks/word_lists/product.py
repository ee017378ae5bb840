"""Runs the product as a user would."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

_SECONDS = 600
_OFF = ("STT", "EDGE_TTS", "SOUND_MODEL", "EMBEDDING_MODEL", "GRADING_MODEL", "GRAMMAR_MODEL")


@dataclass(frozen=True)
class Card:
    text: str
    reading: str
    meanings: tuple[str, ...]
    alternatives: tuple[str, ...]


class CommandFailed(Exception):
    pass


def _mynah(folder: str, *arguments: str) -> str:
    # No setting is inherited, nor a .env file: either could point the import at a real database.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MYNAH_")}
    environment |= {f"MYNAH_{name}": "off" for name in _OFF}
    environment |= {"MYNAH_DATA_DIR": folder, "PYTHONUTF8": "1"}
    try:
        done = subprocess.run(
            [str(Path(sys.executable).with_name("mynah")), *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise CommandFailed(f"mynah {arguments[0]} ran for over {_SECONDS} s") from error
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-600:]
        raise CommandFailed(f"mynah {arguments[0]} ended with status {done.returncode}:\n{said}")
    return done.stdout


def cards_from(path: Path) -> list[Card]:
    with tempfile.TemporaryDirectory() as folder:
        _mynah(folder, "import", str(path.resolve()), "--yes")
        exported = _mynah(folder, "export", "-")
    rows = [json.loads(line) for line in exported.split("\n") if line.startswith("{")]
    return [
        Card(
            row["text"],
            row.get("reading") or "",
            (row["meaning"], *row["other_meanings"]),
            tuple(row["alternatives"]),
        )
        for row in rows
    ]
