"""How long the writer is held by what touches a whole collection, or a whole class."""

import re
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp

from benchmarks.console import build
from benchmarks.daily_loop import respond_rightly
from benchmarks.harness import Chats
from benchmarks.school.seeding import mid_morning_zone
from bot.console.server import listening
from bot.features.classes.teacher import console_link
from bot.running.serving import telegram_for, warm_up
from bot.running.wiring import in_background, open_services, serving, settled
from bot.services import Services
from bot.settings import Settings
from core.learners import preferences, store
from tests.fakes.bot_api import TOKEN, BotApi

CARDS, PUPILS, WEEKS = 100_000, 500, 12
MOST_TIMES = 50
COLLECTOR, SECOND_ACCOUNT, ORDINARY = 1, 2, 3
LOOKS = ("/me", "/stats", "/report", "/cards number 77", "/learn")


def _deck_file(count: int, meaning: str = "号的意思") -> bytes:
    rows = (f"sentence number {n} of the list\t第{n}{meaning}\ttopic{n % 40}" for n in range(count))
    return "\n".join(["front\tback\ttags", *rows]).encode()


def _study(folder: Path, learners: str, their_cards: str) -> None:
    """Each gets a copy of one real answer and its progress, on a day in the last year."""
    with closing(sqlite3.connect(folder / "mynah.db")) as database, database:
        for table in ("progress", "reviews"):
            past, coming = (f"date('now', '{sign}' || (1 + cards.id % 360) || ' days')" for sign in "-+")
            own = dict.fromkeys(("day", "introduced_day", "graded_day"), past) | {
                "due_day": coming,
                "learner_id": "learners.id",
                "card_id": "cards.id",
                "id": "'copy-' || learners.id || '-' || cards.id",
                "at": "one.at - 86400 * (1 + cards.id % 360)",
            }
            names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(own.get(name, f'one."{name}"') for name in names)
            database.execute(
                f"INSERT OR IGNORE INTO {table} SELECT {columns} FROM learners, cards, "
                f"(SELECT * FROM {table} WHERE {'attempts' if table == 'progress' else 1} LIMIT 1) AS one "
                f"WHERE learners.id IN ({learners}) AND cards.id IN ({their_cards})"
            )


class Stopwatch:
    def __init__(self, services: Services, chats: Chats) -> None:
        self._chats = chats
        self.services, self.held, self.longest, self.replies = services, list[float](), {}, {}
        transact = services.db._transact

        def timed(work):
            started = time.perf_counter()
            try:
                return transact(work)
            finally:
                self.held.append(time.perf_counter() - started)

        services.db._transact = timed

    async def time(self, name: str, work: Awaitable[Any]) -> Any:
        self._chats.replies.clear()
        self.held.clear()
        started = time.perf_counter()
        result = await work
        await settled(self.services, "telegram")
        self.longest[name], self.replies[name] = max(self.held), time.perf_counter() - started
        return result


@asynccontextmanager
async def _watched() -> AsyncIterator[tuple[Stopwatch, Chats]]:
    async with BotApi() as api:
        with tempfile.TemporaryDirectory() as folder:
            chosen = {"telegram_bot_token": TOKEN, "telegram_api_url": api.url, "telegram_limits": False}
            settings = Settings(
                data_dir=folder, rate_limit=0, access="open", local_only=True, http_port=0, **chosen
            )
            with open_services(settings) as services:
                await (telegram := telegram_for(services)).connect()
                async with serving(services, telegram), in_background(telegram.listen()):
                    await warm_up(services)  # As `mynah run` does.
                    chats = Chats(api)
                    yield Stopwatch(services, chats), chats
                await telegram.close()


async def _ordinary_answer(watch: Stopwatch, chats: Chats) -> float:
    text, costs = "/more", []
    while len(costs) < 60:
        reply = await watch.time("", chats.say(ORDINARY, text))
        costs += [watch.longest[""]] * (text != "/more")
        text = respond_rightly(reply)
    watch.longest.clear()
    return median(costs)


async def _tap(chats: Chats, user: int, asking: str, action: str) -> None:
    chats.api.write(user, text=asking)
    while True:
        message = await chats.replies[user].get()
        for row in message.get("reply_markup", {}).get("inline_keyboard", []):
            if found := next((each for each in row if each["callback_data"].startswith(action)), None):
                chats.api.tap(user, message, found["callback_data"])
                await chats.reply(user, "is deleted")
                return


async def _collection(watch: Stopwatch, chats: Chats, size: int) -> None:
    """Half of the cards have been studied. So have a thousand of them under a second account."""
    db, folder = watch.services.db, watch.services.settings.data_dir

    async def send(user: int, deck: bytes) -> None:
        chats.api.write(user, document=chats.api.upload(deck) | {"file_name": "list.tsv"})
        await chats.reply(user, "rows")

    for user, count in ((SECOND_ACCOUNT, 1000), (COLLECTOR, size)):
        learner = await db.run(store.register, f"telegram:{user}", "", "en")
        await db.run(preferences.set_zone, learner, mid_morning_zone())
        await watch.time("Importing", send(user, _deck_file(count)))
        theirs = f"SELECT cards.id FROM cards JOIN decks ON decks.id = deck_id WHERE owner_id = {learner.id}"
        _study(folder, str(learner.id), f"{theirs} LIMIT {max(1000, count // 2)}")
    for text in (*LOOKS, "/home", "/plan", "/due", "/decks", "/skills", "/quiz", "no idea", "/stop", "/more"):
        await watch.time(text, chats.say(COLLECTOR, text))
    await watch.time("Importing other meanings", send(COLLECTOR, _deck_file(size // 10, "号的别义")))
    await watch.time(
        "/goal", chats.say(COLLECTOR, f"/goal IELTS exam on {learner.day(time.time()) + timedelta(60)}")
    )
    code = re.search(r"/link \S+", await chats.say(SECOND_ACCOUNT, "/link", "/link"))[0]
    await watch.time("/link", chats.say(COLLECTOR, code, "Linked"))
    await watch.time("/forgetme", _tap(chats, COLLECTOR, "/forgetme", "forget"))


async def _class(watch: Stopwatch) -> None:
    """Every pupil has studied the whole starter pack."""
    services = watch.services
    teacher, group, _ = await services.db.run(build, PUPILS, WEEKS)
    _study(
        services.settings.data_dir,
        "SELECT learner_id FROM pupils",
        f"SELECT id FROM cards WHERE deck_id = {group.deck_id}",
    )
    async with (
        listening(services),
        aiohttp.ClientSession(services.console_url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as http,
    ):
        entered = await http.get(await services.db.run(console_link, services, teacher))
        token = re.search('name="token" value="(.*?)"', await entered.text())[1]
        base = f"/admin/classes/{group.id}"

        async def post(path: str, **form: str) -> None:
            answered = await http.post(base + path, data={"token": token, **form}, allow_redirects=False)
            assert answered.status == 303, await answered.text()

        due = str(group.day(time.time()) + timedelta(3))
        await watch.time("Setting homework", post("/homework", concepts="risk", count="10", due=due))
        await watch.time("Copying a class's deck", post("/deck/copy"))
        await watch.time("Closing a class", post("/close", sure="1"))


async def transactions() -> None:
    async with _watched() as (small, chats):
        await _ordinary_answer(small, chats)
        await _collection(small, chats, CARDS // 10)
    async with _watched() as (watch, chats):
        usual = await _ordinary_answer(watch, chats)
        await _collection(watch, chats, CARDS)
        await _class(watch)
    print(f"An ordinary answer holds the writer for {usual * 1000:.1f} ms. The longest transaction of")
    for name, seconds in watch.longest.items():
        print(
            f"  {name}: {seconds * 1000:.0f} ms, {seconds / usual:.0f} times; in {watch.replies[name]:.2f} s"
        )
    growth = (f"{text} {watch.replies[text] / small.replies[text]:.1f}" for text in LOOKS)
    print(f"Times as long for ten times the cards: {', '.join(growth)}")
