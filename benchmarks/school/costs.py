"""Processor time for an answer on each database, and for each role that a process can have. Linux only."""

import asyncio
import os
import shutil
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from statistics import median

import psycopg

from benchmarks.daily_loop import LEARNERS, reply_in_step, respond_rightly
from benchmarks.harness import Chats, running
from benchmarks.school.people import all_at_once, made_ready, unseen_clips
from benchmarks.school.rush import Roll
from bot.routing.conversation import Conversation
from bot.running.serving import telegram_for
from bot.running.wiring import open_services
from bot.settings import Settings
from core.db import migrate
from core.db.engine import sqlite_engine
from core.db.moving import copy_to_postgres
from core.db.postgres import postgres_engine
from core.queues import outbox
from scheduler.courier import Courier
from scheduler.dispatch import Dispatcher
from tests.fakes.bot_api import TOKEN, BotApi
from tests.fakes.postgres import Postgres

ROUNDS, MESSAGES, MIXED = 7, 22, 100


def _seconds_used_by(pid: int | str) -> float:
    """With its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def _seconds_used_by_server(server: Postgres | None) -> float:
    if server is None:
        return 0.0
    first = (server.folder / "data/postmaster.pid").read_text().split()[0]
    seconds = _seconds_used_by(first)
    for child in Path(f"/proc/{first}/task/{first}/children").read_text().split():
        with suppress(OSError):
            seconds += _seconds_used_by(child)
    return seconds


@contextmanager
def _on_postgres(folder: Path) -> Iterator[Postgres]:
    with Postgres() as server:
        migrate.upgrade(engine := postgres_engine(server.url))
        copy_to_postgres(sqlite_engine(folder / "mynah.db"), engine, replacing=False)
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")
        yield server


async def _spent_on(work: Awaitable, chats: Chats, server: Postgres | None) -> tuple[object, float, float]:
    """Its result, and the seconds of Mynah's processor time and of the server's."""
    ours, theirs = _seconds_used_by(chats.pid), _seconds_used_by_server(server)
    result = await work
    return result, _seconds_used_by(chats.pid) - ours, _seconds_used_by_server(server) - theirs


async def _exact(chats: Chats, server: Postgres | None) -> float:
    """A set number of messages, not of seconds, so that both databases are at the same point of the day."""

    async def answers_by(user: int) -> int:
        text, answers = "/more", 0
        for _ in range(MESSAGES):
            answers += text != "/more"
            text = respond_rightly(await reply_in_step(chats, user, text))
        return answers

    counts, ours, theirs = await _spent_on(
        asyncio.gather(*map(answers_by, range(1, LEARNERS + 1))), chats, server
    )
    return (ours + theirs) / sum(counts)


async def _mixed(chats: Chats, server: Postgres | None, data: Path) -> float:
    await (roll := Roll(chats, data)).warm_up()
    learners = await made_ready(
        [one for _ in range(MIXED // 5) for one in roll.typists(4) + roll.speakers(1)]
    )
    _, ours, theirs = await _spent_on(all_at_once(learners), chats, server)
    return (ours + theirs) / len(learners)


def _compare(name: str, on_sqlite: float, on_postgres: float) -> None:
    print(
        f"Processor time for {name}: {on_sqlite * 1000:.1f} ms on SQLite, "
        f"{on_postgres * 1000:.1f} ms on PostgreSQL with its server: {on_postgres / on_sqlite:.2f} times"
    )


async def _roles(folder: Path, server: Postgres) -> None:
    """One role at a time, in this process, so the stand-in's own time counts towards intake and sending."""
    spent, answers = Counter(), 0
    async with BotApi() as api:
        api.next_update_id = int(time.time()) * 10_000
        chosen = {"telegram_bot_token": TOKEN, "telegram_api_url": api.url, "telegram_limits": False}
        settings = Settings(data_dir=folder, database_url=server.url, rate_limit=0, **chosen)
        with open_services(settings) as services:
            db, chats, conversation = services.db, Chats(api), Conversation(services)
            await (telegram := telegram_for(services)).connect()
            dispatcher = Dispatcher(
                db, "telegram", conversation.handle, conversation.apologise, conversation.examine
            )
            courier, texts, offset = (
                Courier(db, telegram, conversation),
                dict.fromkeys(range(1, LEARNERS + 1), "/more"),
                None,
            )

            @contextmanager
            def counting(role: str) -> Iterator[None]:
                started = time.process_time()
                yield
                spent[role] += time.process_time() - started

            for turn in range(70):
                if turn == 20:  # What is read or compiled once has been by now.
                    spent, answers = Counter({"the server": -_seconds_used_by_server(server)}), 0
                for user, text in texts.items():
                    api.write(user, text=text)
                with counting("intake"):
                    offset = await telegram._receiver._poll(offset, timedelta())
                with counting("turns"):
                    while not await dispatcher.step():
                        pass
                with counting("sending"):
                    while await db.run(outbox.heads, "telegram"):
                        await courier._step()
                        await asyncio.gather(*courier._sends)
                for user in texts:
                    while not chats.replies[user].empty():
                        texts[user] = respond_rightly(reply := await chats.reply(user))
                        answers += reply.startswith("✅")
            spent["the server"] += _seconds_used_by_server(server)
            await telegram.close()
    print(
        "Of an exact answer on PostgreSQL:",
        ", ".join(f"{role} {1000 * seconds / answers:.2f} ms" for role, seconds in spent.items()),
    )


async def costs(seeded: Path, data: Path) -> None:
    unseen_clips(data)  # Slow, and it would hold up the stand-in while messages are under way.
    other = shutil.copytree(seeded, seeded.with_name("on-postgres"))
    with _on_postgres(other) as server:
        async with AsyncExitStack() as stack:
            plain = await stack.enter_async_context(running("bot", "run", MYNAH_DATA_DIR=str(seeded)))
            served = await stack.enter_async_context(
                running("bot", "run", MYNAH_DATA_DIR=str(other), MYNAH_DATABASE_URL=server.url)
            )
            for chats in (plain, served):
                for user in range(1, LEARNERS + 1):
                    await chats.say(user, "/settings preset exam")
            rounds = [(await _exact(plain, None), await _exact(served, server)) for _ in range(1 + ROUNDS)]
            _compare("an exact answer", *map(median, zip(*rounds[1:], strict=True)))
            print("  Round by round:", ", ".join(f"{second / first:.2f}" for first, second in rounds[1:]))
            _compare(
                "an answer in their own words, one in five aloud",
                await _mixed(plain, None, data),
                await _mixed(served, server, data),
            )
        await _roles(other, server)
