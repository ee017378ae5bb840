"""A school of 23,000 learners, through the real process and the loopback Bot API.

Usage: python -m benchmarks.school [PART…]

The parts are answers, scale, push and crashes; all of them by default, which takes about 35 minutes and 3 GB
of disk. Each learner has the 200 starter cards and a month of reviews, copied from one who lived that month.
"""

import asyncio
import itertools
import json
import re
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from benchmarks.crashes import crashes
from benchmarks.daily_loop import answers_a_second, respond_rightly, time_answers
from benchmarks.harness import Chats, running, spread
from benchmarks.intervals import Pupil, live_a_day
from bot.running.wiring import open_services
from bot.settings import Settings
from core.cards import starter
from core.days import local
from core.learners import agenda, preferences, store
from core.learners.store import learners
from scheduler.tick import tick
from tests.fakes.people import FakeClock, until
from tests.fakes.postgres import Postgres

LEARNERS = 23_000
WITHOUT_MODELS = {"MYNAH_GRADING_MODEL": "off", "MYNAH_EMBEDDING_MODEL": "off"}
_COPIED = {
    "learners": "id",
    **dict.fromkeys(("identities", "subscriptions", "progress", "reviews", "days", "schedule"), "learner_id"),
}


def mid_morning_zone() -> str:
    """So that no job but the one being measured falls due."""
    return f"UTC{(8 - datetime.now(UTC).hour + 12) % 24 - 12:+03}:00"


async def seed(folder: Path, count: int) -> None:
    clock, pupil = FakeClock(), Pupil(1)
    clock.time = time.time() - 30 * 86400
    with open_services(Settings(data_dir=folder), clock) as services:
        db = services.db
        learner = await db.run(
            preferences.set_zone, await db.run(store.register, "telegram:1", "", "en"), mid_morning_zone()
        )
        await db.run(starter.choose, learner.id)
        for day in range(30):
            await db.run(live_a_day, learner, pupil, day)
            clock.time += 86400
        await db.run(
            preferences.choose,
            await db.run(learners.change, learner, seen_day=learner.day(clock.time)),
            morning=None,
        )
    with closing(sqlite3.connect(folder / "mynah.db")) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-1000000")
        for table, key in _COPIED.items():
            own = {key: "n", "address": "'telegram:' || n", "home": "'telegram:' || n"} | (
                {"id": "printf('%06d', n) || id"} if table == "reviews" else {}
            )
            columns = [
                own.get(name, f'"{name}"') for _, name, *_ in database.execute(f"PRAGMA table_info({table})")
            ]
            database.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
            numbers = (
                "WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < "
                f"{count})"
            )
            database.execute(
                f"{numbers} INSERT INTO {table} SELECT {', '.join(columns)} FROM numbers CROSS JOIN "
                f"one_{table}"
            )
        database.commit()
        print(
            f"Seeded {count} learners with "
            f"{database.execute('SELECT count(*) FROM reviews').fetchone()[0]:,} reviews"
        )


async def at_a_steady_rate(chats: Chats, rate: int, users: range, done: Callable[[], bool]) -> list[float]:
    """Messages go out by the clock, whether or not earlier ones have been answered."""
    ready, waits, under_way = deque((user, "/more") for user in users), [], set()
    fresh = iter(range(users.stop, LEARNERS))

    async def one(user, text):
        started = time.perf_counter()
        reply = await chats.say(user, text)
        waits.append(time.perf_counter() - started)
        await asyncio.sleep(1.5)  # A lesson may follow a summary; and Telegram allows one message a second.
        while not chats.replies[user].empty():
            reply = await chats.reply(user)
        ready.append((user, respond_rightly(reply)))

    for at in itertools.count(time.perf_counter(), 1 / rate):
        await asyncio.sleep(at - time.perf_counter())
        if done():
            break
        under_way.add(asyncio.create_task(one(*(ready.popleft() if ready else (next(fresh), "/more")))))
    await asyncio.gather(*under_way)
    return waits


def for_seconds(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


async def answers(folder: Path) -> None:
    async with (
        running("benchmarks.echo_bot") as echo,
        running("bot", "run", MYNAH_DATA_DIR=str(folder), **WITHOUT_MODELS) as mynah,
    ):
        print(f"Start to first reply: {mynah.first_reply:.2f} s")
        for user in range(1, 41):
            await mynah.say(user, "/settings preset exam")
        rates = [
            (await answers_a_second(echo, lambda _: "hello"), await answers_a_second(mynah, respond_rightly))
            for _ in range(3)
        ]
        bare, ours = map(median, zip(*rates, strict=True))
        print(f"Answers a second: {ours:.0f}, against the echo bot's {bare:.0f}: {ours / bare:.2f} of it")
        print(
            "Answer to reply at 25 a second: "
            f"{spread(await at_a_steady_rate(mynah, 25, range(100, 300), for_seconds(60)))}"
        )
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{mynah.pid}/status").read_text())[1]
        print(f"Peak memory: {int(peak) / 1024:.0f} MB")


async def scale(small: Path, large: Path) -> None:
    costs = defaultdict(list)
    for turn in range(5):
        for folder in (small, large):
            with open_services(Settings(data_dir=folder, rate_limit=0)) as services:
                for user in range(1000 + 10 * turn, 1010 + 10 * turn):
                    costs["An answer", folder] += await time_answers(services, f"telegram:{user}", 12)
                for _ in range(200):
                    started = time.perf_counter()
                    await tick(services.db, ["telegram"])
                    costs["An idle tick", folder].append(time.perf_counter() - started)
    for name in ("An answer", "An idle tick"):
        few, many = (1000 * median(costs[name, folder]) for folder in (small, large))
        print(
            f"{name}: {few:.2f} ms with a tenth of the learners, {many:.2f} ms with all: "
            f"{many / few:.2f} times"
        )


async def push(folder: Path) -> None:
    def make_due(tx):
        learner = learners.require(tx, LEARNERS)
        at = local(tx.now, learner.zone).time().replace(second=0, microsecond=0)
        learners.set_where(tx, preferences=replace(learner.preferences, morning=at))
        agenda.slots.add_many(
            tx, (agenda.Slot(n, "morning", "telegram", tx.now + 10) for n in range(1, LEARNERS + 1))
        )

    with open_services(Settings(data_dir=folder)) as services:
        await services.db.run(make_due)
    async with running(
        "bot", "run", MYNAH_DATA_DIR=str(folder), MYNAH_TELEGRAM_LIMITS="on", **WITHOUT_MODELS
    ) as chats:
        sends, pushed, pass_on, chats.api.limited = [], Counter(), chats.api.on_message, True

        def watch(message):
            is_push = '"callback_data": "review"' in json.dumps(message) and "✍️" not in message["text"]
            pushed.update([message["chat"]["id"]] * (is_push and message["chat"]["id"] > 2000))
            sends.extend([time.perf_counter()] * bool(pushed))
            if not is_push:
                pass_on(message)

        chats.api.on_message = watch
        await until(lambda: pushed, 600)
        waits = await at_a_steady_rate(chats, 5, range(400, 1000), lambda: len(pushed) >= LEARNERS - 2000)
    rate = (len(sends) - 1) / (sends[-1] - sends[0])
    print(
        f"Morning push: {rate:.1f} sends a second, {rate / 30:.0%} of the limit; "
        f"{chats.api.refused[429]} refused; {pushed.total() - len(pushed)} twice"
    )
    print(f"Five replies a second meanwhile: {spread(waits)}")


async def main(parts: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        large, small = Path(scratch, "large"), Path(scratch, "small")
        if set(parts) - {"crashes"}:
            await seed(large, LEARNERS)
        if "scale" in parts:
            await seed(small, LEARNERS // 10)
            await scale(small, large)
        if "answers" in parts:
            await answers(large)
        if "push" in parts:
            await push(large)
        if "crashes" in parts:
            print("200 kills on SQLite:", await crashes(200, Path(scratch, "sqlite")))
            with Postgres() as server:
                print(
                    "200 kills on PostgreSQL:",
                    await crashes(200, Path(scratch, "postgres"), postgres=server, url=server.url),
                )


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["answers", "scale", "push", "crashes"]))
