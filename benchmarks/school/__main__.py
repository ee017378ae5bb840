"""A school on default settings, through the real process and the loopback Bot API.

Usage: python -m benchmarks.school [DATA_FOLDER] [PART…]

Without a part, all of them run, which takes about two hours and 4 GB of disk. The folder holds the
public data, ../shared/data by default.
"""

import asyncio
import shutil
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from benchmarks.crashes import crashes
from benchmarks.harness import running
from benchmarks.school import costs, footprint, rush, settling, throughput, transactions
from benchmarks.school.seeding import LEARNERS, seed
from tests.fakes.commands import PRELOADED, context
from tests.fakes.postgres import Postgres

KILLS = 1000
# For the parts that do not depend on the size of the database, which is slow to copy.
SMALL_SCHOOL = LEARNERS // 10


class School:
    def __init__(self, scratch: Path, data: Path) -> None:
        self._scratch, self._data = scratch, data

    async def _seeded(self, count: int = SMALL_SCHOOL) -> Path:
        """A new copy for each part, so that none meets what another has left."""
        first, copy = self._scratch / str(count), self._scratch / f"copy-{count}"
        if not first.exists():
            await seed(first, count)
        shutil.rmtree(copy, ignore_errors=True)
        return shutil.copytree(first, copy)

    async def _evening(self, *measures: Callable[[rush.Roll], Awaitable[None]]) -> None:
        async with running("bot", "run", MYNAH_DATA_DIR=str(await self._seeded())) as chats:
            await (roll := rush.Roll(chats, self._data)).warm_up()
            for measure in measures:
                await measure(roll)
            print(f"  Memory afterwards: {chats.megabytes()} MB; at the peak, {chats.megabytes('VmHWM')} MB")

    async def steady(self) -> None:
        await self._evening(rush.steady)

    async def notes(self) -> None:
        await self._evening(rush.notes)

    async def settling(self) -> None:
        settling.settling(self._data)

    async def everyone(self) -> None:
        await self._evening(rush.everyone)

    async def answers(self) -> None:
        await throughput.answers(await self._seeded(LEARNERS))

    async def scale(self) -> None:
        await throughput.scale(await self._seeded(), await self._seeded(LEARNERS))

    async def push(self) -> None:
        await throughput.push(await self._seeded(LEARNERS))

    async def costs(self) -> None:
        await costs.costs(await self._seeded(LEARNERS // 50), self._data)

    async def transactions(self) -> None:
        await transactions.transactions()

    async def memory(self) -> None:
        await footprint.memory(await self._seeded(), self._data)

    async def small_host(self) -> None:
        await footprint.small_host(await self._seeded(), self._data)

    async def install(self) -> None:
        footprint.installed_size()

    async def sqlite_crashes(self) -> None:
        print(f"{KILLS} kills on SQLite:", await crashes(KILLS, self._scratch / "killed", in_own_words=True))

    async def postgres_crashes(self) -> None:
        with Postgres() as server:
            found = await crashes(
                KILLS, self._scratch / "served", postgres=server, url=server.url, in_own_words=True
            )
        print(f"{KILLS} kills on PostgreSQL:", found)


PARTS = [name for name in vars(School) if not name.startswith("_")]
_SEVERAL = {"crashes": ["sqlite_crashes", "postgres_crashes"]}


async def main(arguments: Sequence[str]) -> None:
    named = [part for argument in arguments for part in _SEVERAL.get(argument, [argument])]
    folders = [Path(name) for name in named if name not in PARTS] or [Path("../shared/data")]
    if len(folders) > 1 or not folders[0].is_dir():
        sys.exit(f"{__doc__}\nThe parts are: {', '.join(PARTS)}.")
    context.set_forkserver_preload([*PRELOADED, "benchmarks.school.preloaded"])
    with tempfile.TemporaryDirectory() as scratch:
        school = School(Path(scratch), folders[0])
        for part in [name for name in named if name in PARTS] or PARTS:
            await getattr(school, part)()
            sys.stdout.flush()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
