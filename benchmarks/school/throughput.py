"""Answers that are the card's own words, and the morning push."""

import asyncio
import itertools
import json
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.daily_loop import answers_a_second, respond_rightly, time_answers
from benchmarks.harness import Chats, running, spread
from benchmarks.school.seeding import LEARNERS
from bot.running.wiring import open_services
from bot.settings import Settings
from core.days import local
from core.learners import agenda
from core.learners.store import learners
from scheduler.tick import tick
from tests.fakes.people import until

ROUNDS = 7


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
        running("bot", "run", MYNAH_DATA_DIR=str(folder)) as mynah,
    ):
        print(f"Start to first reply: {mynah.first_reply:.2f} s")
        for user in range(1, 41):
            await mynah.say(user, "/settings preset exam")
        rates = [
            (await answers_a_second(echo, lambda _: "hello"), await answers_a_second(mynah, respond_rightly))
            for _ in range(ROUNDS)
        ]
        bare, ours = map(median, zip(*rates, strict=True))
        ratios = sorted(answered / echoed for echoed, answered in rates)
        print(f"Answers a second: {ours:.0f}, against the echo bot's {bare:.0f}")
        print(f"  Of the echo bot's: {median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}")
        print(
            "Answer to reply at 25 a second: "
            f"{spread(await at_a_steady_rate(mynah, 25, range(100, 300), for_seconds(60)))}"
        )
        print(f"Peak memory: {mynah.megabytes('VmHWM')} MB")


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
    async with running("bot", "run", MYNAH_DATA_DIR=str(folder), MYNAH_TELEGRAM_LIMITS="on") as chats:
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
