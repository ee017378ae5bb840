"""Real bot processes against the loopback Bot API."""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from tests.fakes.bot_api import TOKEN, BotApi


def share(marks: list[bool]) -> str:
    return f"{sum(marks) / len(marks):.1%} ({sum(marks)} of {len(marks)})"


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    p99 = ordered[int(0.99 * len(ordered))]
    return (
        f"median {median(ordered) * 1000:.1f} ms, p99 {p99 * 1000:.0f} ms, worst {ordered[-1] * 1000:.0f} ms"
    )


class Chats:
    def __init__(self, api: BotApi) -> None:
        self.api = api
        self.replies: defaultdict[int, asyncio.Queue[dict]] = defaultdict(asyncio.Queue)
        api.on_message = lambda message: self.replies[message["chat"]["id"]].put_nowait(message)

    async def reply(self, user: int, holding: str = "") -> str:
        while True:
            message = await asyncio.wait_for(self.replies[user].get(), 900)
            if holding in (text := message.get("text", "")):
                return text

    async def say(self, user: int, text: str, holding: str = "") -> str:
        self.api.write(user, text=text)
        return await self.reply(user, holding)

    def megabytes(self, which: str = "VmRSS") -> int:
        """The bot's resident memory, or with `VmHWM` its peak."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(rf"{which}:\s+(\d+)", status)[1]) * 1024 // 10**6

    async def waits_during(self, work: asyncio.Future) -> list[float]:
        """How long a bystander waits for each reply until the work is done."""
        waits = []
        while not work.done():
            started = time.perf_counter()
            await self.say(999_999, "/cancel")
            waits.append(time.perf_counter() - started)
            await asyncio.sleep(0.05)
        return waits


def environment_for(api: BotApi, folder: object) -> dict[str, str]:
    return {
        "TELEGRAM_BOT_TOKEN": TOKEN,
        "DISCORD_BOT_TOKEN": "",
        "MYNAH_TELEGRAM_API_URL": api.url,
        "MYNAH_DATA_DIR": str(folder),
        "MYNAH_ACCESS": "open",
        "MYNAH_RATE_LIMIT": "0",
        "MYNAH_TELEGRAM_LIMITS": "off",
        "MYNAH_LOCAL_ONLY": "1",
        "MYNAH_HTTP_PORT": "0",
    }


@asynccontextmanager
async def running(*module: str, **settings: str) -> AsyncIterator[Chats]:
    async with BotApi() as api:
        api.keeps_history = False
        api.next_update_id = int(time.time()) * 10_000  # A database that is used again knows the earlier ids.
        with tempfile.TemporaryDirectory() as folder:
            environment, started = os.environ | environment_for(api, folder) | settings, time.perf_counter()
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", *module, env=environment, stdout=asyncio.subprocess.DEVNULL
            )
            try:
                chats = Chats(api)
                await chats.say(999_999, "/cancel")
                chats.first_reply, chats.pid = time.perf_counter() - started, process.pid
                yield chats
            finally:
                process.kill()
                await process.wait()
