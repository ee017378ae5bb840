"""`kill -9` under traffic, while the Bot API gives 429s, 5xx and dropped connections."""

import asyncio
import random
from collections import Counter
from pathlib import Path

import sqlalchemy as sa

from benchmarks.harness import environment_for
from core.db.engine import sqlite_engine
from core.db.postgres import postgres_engine
from tests.fakes.bot_api import ApiError, BotApi
from tests.fakes.commands import context
from tests.fakes.forked import COULD_NOT_START, run_mynah

ADDERS, ANSWERERS = range(1, 5), range(11, 15)


class Traffic:
    """Some people add numbered cards. Others answer each prompt once, even if a crash has it sent twice."""

    def __init__(self, api, chance):
        self.api, self.chance, self.busy = api, chance, True
        self.added, self.answers, self._seen = [], Counter(), set()
        api.on_message = self._answer
        for user in ANSWERERS:
            for text in ("/add risk | 风险", "/learn", "/quiz"):
                api.write(user, text=text)

    def _answer(self, message):
        user, keyboard = message["chat"]["id"], message.get("reply_markup")
        if user not in ANSWERERS or not self.busy or not keyboard:
            return
        first = keyboard["inline_keyboard"][0][0]["callback_data"]
        if (occasion := (user, first, self.answers[user] * (first == "more"))) not in self._seen:
            self._seen.add(occasion)
            if first == "more":
                self.api.write(user, text="/more")
            elif first.startswith("hint"):
                self.answers[user] += 1
                self.api.write(user, text="risk" if "风险" in message["text"] else "风险")

    async def keep_adding(self, faults):
        kinds = [ApiError(429, "Too Many Requests", retry_after=1), ApiError(502, "Bad Gateway"), "drop"]
        while self.busy:
            self.added.append(f"word {len(self.added)}")
            self.api.write(self.chance.choice(ADDERS), text=f"/add {self.added[-1]} | 词")
            if faults and self.chance.random() < 0.06:
                self.api.failures[self.chance.choice(["sendMessage"] * 3 + ["getUpdates"])].append(
                    self.chance.choice(kinds)
                )
            await asyncio.sleep(0.12)

    def compare(self, engine):
        told = Counter(
            m["text"].splitlines()[0]
            for user in ADDERS
            for m in self.api.chats[user]
            if not m["text"].startswith("I'm")
        )
        with engine.connect() as database:
            words = Counter(
                database.execute(sa.text("SELECT text FROM cards WHERE text LIKE 'word %'")).scalars()
            )
            query = "SELECT address, count(*) FROM reviews JOIN identities USING (learner_id) GROUP BY 1"
            logged = Counter({int(who.partition(":")[2]): n for who, n in database.execute(sa.text(query))})
        return {
            "events": len(self.added) + self.answers.total(),
            "answers": self.answers.total(),
            "lost": sum(word not in words or f"Added: {word}" not in told for word in self.added)
            + (self.answers - logged).total(),
            "applied twice": sum(not line.startswith("Added") for line in told)
            + words.total()
            - len(words)
            + (logged - self.answers).total(),
            "repeated sends": told.total() - len(told),
        }


async def crashes(kills, folder, *, faults=True, postgres=None, url=None, least_answers=0):
    """With `postgres`, three workers run beside `mynah run`, and the database crashes halfway.

    On a slow machine the kills go on, up to four times as many, until `least_answers` have been sent.
    """
    chance = random.Random(2)
    async with BotApi() as api:
        environment = (
            environment_for(api, folder)
            | {"MYNAH_LOG_LEVEL": "error"}
            | ({"MYNAH_DATABASE_URL": url} if url else {})
        )
        traffic, commands = Traffic(api, chance), ["run", *["worker"] * (3 * bool(postgres))]

        async def started(command):
            await asyncio.to_thread(
                (process := context.Process(target=run_mynah, args=(environment, command))).start
            )
            return process

        def sent():
            return sum(map(len, api.chats.values()))

        async def supervise_until(condition, seconds):
            """A process that starts while the database is down exits, and leaves the retry to its host."""
            async with asyncio.timeout(seconds):
                while not condition():
                    for number, process in enumerate(running):
                        if postgres and process.exitcode == COULD_NOT_START:
                            running[number] = await started(commands[number])
                    await asyncio.sleep(0.002)

        adding = asyncio.create_task(traffic.keep_adding(faults))
        running = [await started(command) for command in commands]
        try:
            for kill in range(4 * kills):
                if kill >= kills and traffic.answers.total() >= least_answers:
                    break
                await supervise_until(lambda before=sent(): sent() > before, 120)  # noqa: B008
                await asyncio.sleep(chance.uniform(0, 0.25) + 0.5 * bool(postgres))
                if postgres and kill == kills // 2:
                    await asyncio.to_thread(postgres.crash_and_restart)
                victim = chance.randrange(len(running))
                running[victim].kill()
                await asyncio.to_thread(running[victim].join)
                running[victim] = await started(commands[victim])
            traffic.busy = False
            await adding
            for user in (*ADDERS, *ANSWERERS):
                api.write(user, text="/help")
            await supervise_until(
                lambda: all(
                    api.chats[user] and api.chats[user][-1]["text"].startswith("I'm Mynah")
                    for user in (*ADDERS, *ANSWERERS)
                ),
                120 + 1.4 * kills,
            )
        except TimeoutError as stuck:
            stuck.add_note(f"Exit codes: {[process.exitcode for process in running]}")
            stuck.add_note(f"Updates not yet taken: {len(api.updates)}")
            for user, chat in api.chats.items():
                stuck.add_note(f"Last told to {user}: {[message['text'][:30] for message in chat[-2:]]}")
            raise
        finally:
            for process in running:
                process.kill()
                await asyncio.to_thread(process.join)
    return traffic.compare(postgres_engine(url) if url else sqlite_engine(Path(folder) / "mynah.db"))
