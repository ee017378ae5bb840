"""`kill -9` under traffic, while the Bot API gives 429s, 5xx and dropped connections."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from benchmarks.harness import environment_for
from benchmarks.school.people import verdict_in
from core.db.engine import sqlite_engine
from core.db.postgres import postgres_engine
from scheduler.runner import MOST_STARTS
from tests.fakes.bot_api import ApiError, BotApi
from tests.fakes.commands import context
from tests.fakes.forked import COULD_NOT_START, run_mynah

ADDERS, ANSWERERS = range(1, 5), range(11, 15)
# A task that is cut off at every start is given up, as if it caused the crashes. So some lives are longer.
_LONG_LIFE_EVERY = MOST_STARTS // 2
TERMS = {"风险": "risk"}
_WORK = {"报告": "report", "预算": "budget", "合同": "contract", "设计": "design", "计划": "plan"}
SENTENCES = {
    f"我们需要更多时间来完成{zh}。": f"We need more time to finish the {en}." for zh, en in _WORK.items()
}


def _reworded(sentence):
    """Its verdict has to wait for the models."""
    return sentence.replace("more time to finish the", "some more time to complete this")


class Traffic:
    """Some people add numbered cards. Others answer each prompt once, even if a crash has it sent twice."""

    def __init__(self, api, chance, in_own_words):
        self.api, self.chance, self.busy, self._in_own_words = api, chance, True, in_own_words
        cards = SENTENCES if in_own_words else TERMS
        self._answers_to = cards | {text: meaning for meaning, text in cards.items()}
        self.added, self.answers, self.requests, self._seen = [], Counter(), 0, set()
        self.awaiting_verdict = {}  # Whether each needs the models.
        api.on_message = self._answer
        for user in ANSWERERS:
            for text in (*(f"/add {text} | {meaning}" for meaning, text in cards.items()), "/learn", "/quiz"):
                api.write(user, text=text)

    def _answer(self, message):
        user, keyboard = message["chat"]["id"], message.get("reply_markup")
        if user not in ANSWERERS or not keyboard:
            return
        first = keyboard["inline_keyboard"][0][0]["callback_data"]
        if (occasion := (user, first, self.answers[user] * (first == "more"))) in self._seen:
            return
        self._seen.add(occasion)
        if verdict_in(message["text"]):
            self.awaiting_verdict.pop(user, None)
        if self.busy and first.startswith(("more", "next")):
            self.requests += 1
            self.api.write(user, text=f"/{first[:4]}")
        elif self.busy and first.startswith("hint"):
            cue = max(self._answers_to, key=message["text"].rfind)
            right = self._answers_to[cue]
            said = _reworded(right) if self.chance.random() < 0.5 else right
            self.answers[user] += 1
            self.awaiting_verdict[user] = said != right
            self.api.write(user, text=said)

    async def keep_adding(self, faults):
        kinds = [ApiError(429, "Too Many Requests", retry_after=1), ApiError(502, "Bad Gateway"), "drop"]
        while self.busy:
            if not self._in_own_words or len(self.added) < self.answers.total() // 4:
                self.added.append(f"word {len(self.added)}")
                self.api.write(self.chance.choice(ADDERS), text=f"/add {self.added[-1]} | 词")
            if faults and self.chance.random() < 0.06:
                self.api.failures[self.chance.choice(["sendMessage"] * 3 + ["getUpdates"])].append(
                    self.chance.choice(kinds)
                )
            await asyncio.sleep(0.12)

    def verdicts_owed_now_are_given(self):
        owed = {user: self.answers[user] for user in self.awaiting_verdict}
        return lambda: (
            not any(user in self.awaiting_verdict and self.answers[user] == n for user, n in owed.items())
        )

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
            first_marks = "reviews JOIN identities USING (learner_id) WHERE replaces IS NULL"
            query = f"SELECT address, count(*) FROM {first_marks} GROUP BY 1"
            logged = Counter({int(who.partition(":")[2]): n for who, n in database.execute(sa.text(query))})
            query = "SELECT count(replaces), count(DISTINCT replaces) FROM reviews"
            second_marks, marked_again = database.execute(sa.text(query)).one()
        failed = sum("went wrong" in m["text"] for user in ANSWERERS for m in self.api.chats[user])
        return {
            "events": len(self.added) + self.answers.total() + self.requests,
            "answers": self.answers.total(),
            "marked by the models": marked_again,
            "lost": failed
            + len(self.awaiting_verdict)
            + sum(word not in words or f"Added: {word}" not in told for word in self.added)
            + (self.answers - logged).total(),
            "applied twice": second_marks
            - marked_again
            + sum(not line.startswith("Added") for line in told)
            + words.total()
            - len(words)
            + (logged - self.answers).total(),
            "repeated sends": told.total() - len(told),
        }


async def crashes(
    kills, folder, *, faults=True, postgres=None, url=None, least_answers=0, in_own_words=False
):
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
        traffic, commands = Traffic(api, chance, in_own_words), ["run", *["worker"] * (3 * bool(postgres))]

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

        pending = 0
        adding = asyncio.create_task(traffic.keep_adding(faults))
        running = [await started(command) for command in commands]
        try:
            for kill in range(4 * kills):
                if kill >= kills and traffic.answers.total() >= least_answers:
                    break
                await supervise_until(lambda before=sent(): sent() > before, 120)  # noqa: B008
                if in_own_words and not postgres and kill % _LONG_LIFE_EVERY == 0:
                    await supervise_until(traffic.verdicts_owed_now_are_given(), 120)
                await asyncio.sleep(chance.uniform(0, 0.25) + 0.25 * bool(postgres))
                if postgres and kill == kills // 2:
                    await asyncio.to_thread(postgres.crash_and_restart)
                victim = chance.randrange(len(running))
                pending += any(traffic.awaiting_verdict.values())
                running[victim].kill()
                await asyncio.to_thread(running[victim].join)
                running[victim] = await started(commands[victim])
            traffic.busy = False
            await adding
            with suppress(TimeoutError):  # They then count as lost.
                await supervise_until(lambda: not traffic.awaiting_verdict, 120)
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
    engine = postgres_engine(url) if url else sqlite_engine(Path(folder) / "mynah.db")
    return traffic.compare(engine) | {"kills with a verdict pending": pending}
