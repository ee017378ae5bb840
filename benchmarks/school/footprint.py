"""Memory, and the size of an installation. Linux only."""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Chats, running
from benchmarks.school.people import all_at_once, made_ready
from benchmarks.school.rush import Roll

IDLE_SECONDS = 1800
_ROOT = Path(__file__).parents[2]


async def _use_every_model(chats: Chats, data: Path) -> None:
    await (roll := Roll(chats, data)).warm_up()
    await all_at_once(await made_ready([*roll.typists(40), *roll.speakers(10)]))
    await asyncio.sleep(2)


async def _use_the_local_voice(chats: Chats) -> None:
    chats.api.write(1, text="/say")
    while "voice" not in await chats.replies[1].get():
        pass


async def memory(seeded: Path, data: Path) -> None:
    async with running("bot", "run", MYNAH_DATA_DIR=str(seeded)) as chats:
        await _use_every_model(chats, data)
        print(
            f"With every model loaded: {chats.megabytes()} MB; at the peak, {chats.megabytes('VmHWM')} MB",
            flush=True,
        )
        await _use_the_local_voice(chats)
        print(f"With the piper extra's voice too: {chats.megabytes()} MB", flush=True)
        await asyncio.sleep(IDLE_SECONDS)
        print(f"After an idle half hour: {chats.megabytes()} MB")


async def small_host(seeded: Path, data: Path) -> None:
    async with running("bot", "run", MYNAH_DATA_DIR=str(seeded), MYNAH_SMALL_HOST="on") as chats:
        await _use_every_model(chats, data)
        print(f"Memory on a small host: {chats.megabytes()} MB; at the peak, {chats.megabytes('VmHWM')} MB")


def installed_size() -> None:
    """What `pip install .` adds to an empty environment."""

    def megabytes(folder: str, named: str = "*") -> float:
        return sum(file.lstat().st_size for file in Path(folder).rglob(named) if not file.is_dir()) / 10**6

    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        empty, compiled = megabytes(folder), megabytes(folder, "*.pyc")
        subprocess.run(
            [f"{folder}/bin/pip", "install", "-q", "-c", _ROOT / "constraints.txt", _ROOT], check=True
        )
        whole, compiled = megabytes(folder) - empty, megabytes(folder, "*.pyc") - compiled
        print(f"Installed: {whole - compiled:.0f} MB; with the bytecode that pip compiles, {whole:.0f} MB")
