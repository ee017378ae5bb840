"""The cost of an answer, answers a second, and importing a large deck.

Usage: python -m benchmarks.daily_loop DATA_FOLDER
"""

import asyncio
import re
import sys
import tempfile
import time
import uuid
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

from adapters.decks.table import read_rows
from benchmarks.harness import Chats, running, spread
from bot.routing.conversation import Conversation
from bot.running.wiring import open_services
from bot.services import Services
from bot.settings import Settings
from core.cards import starter
from core.chat import Delivery, Incoming, Kind
from core.collection import importing
from core.learners import store
from core.marking import prompts
from core.queues import inbox, outbox
from core.quiz.store import Phase, quizzes
from core.review.store import count_cards, progress, study_card, study_cards
from scheduler.dispatch import Dispatcher

LEARNERS, ROUNDS, SECONDS = 40, 3, 6


async def time_answers(services: Services, who: str, count: int) -> list[float]:
    """From stored event to committed reply. One answer in four is wrong."""
    db, conversation, costs = services.db, Conversation(services), []
    dispatcher = Dispatcher(db, "telegram", conversation.handle, conversation.apologise)

    def next_text(tx, wrong):
        for message in outbox.messages.where(tx, outbox.messages.c.state == outbox.State.OPEN):
            outbox.mark_sent(tx, message, Delivery("", tx.now))
        quiz = quizzes.get(tx, store.find(tx, who).id)
        if quiz is None or quiz.phase != Phase.ASKING:
            return "/more"
        right = prompts.build(study_card(tx, quiz.learner_id, quiz.item.card_id), quiz.item.ask).accepted[0]
        return "no idea" if wrong else right

    while len(costs) < count:
        text = await db.run(next_text, len(costs) % 4 == 3)
        await db.run(inbox.store, [Incoming(uuid.uuid4().hex, Kind.TEXT, who, who, time.time(), text)])
        started = time.perf_counter()
        await dispatcher.step()
        costs += [time.perf_counter() - started] * (text != "/more")
    await db.run(next_text, False)
    return costs


async def answer_cost(deck: bytes, rows: int | None) -> None:
    """Every card has been studied and is due."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_services(Settings(data_dir=folder, rate_limit=0)) as services,
    ):
        db = services.db
        learner = await db.run(store.register, "telegram:1", "", "en")
        await db.run(
            importing.publish, learner, await importing.stage(db, learner, "deck", read_rows(deck)[:rows])
        )

        def make_due(tx):
            day = learner.day(tx.now) - timedelta(1)
            progress.add_many(
                tx,
                (replace(s.progress, introduced_day=day, due_day=day) for s in study_cards(tx, learner.id)),
            )

        await db.run(make_due)
        costs, size = await time_answers(services, learner.home, 1000), await db.run(count_cards, learner.id)
        print(f"Stored event to committed reply, {size} cards: {spread(costs[50:])}")


async def reply_in_step(chats: Chats, user: int, text: str) -> str:
    """Passes over what else the bot says between quizzes, so that every answer meets an open prompt."""
    reply = await chats.say(user, text)
    while reply != text and not re.search(r"^\d+/\d+ |✍️" if text == "/more" else "^[✅🟡❌🤔]", reply):
        reply = await (chats.say(user, text) if "didn't count it" in reply else chats.reply(user))
    return reply


async def answers_a_second(chats: Chats, respond) -> float:
    """Each learner writes again as soon as they are answered. Only answers count, not /more."""
    started, counted = time.perf_counter(), 0

    async def learner(user: int) -> None:
        nonlocal counted
        text = "/more"
        while time.perf_counter() - started < SECONDS:
            reply = await reply_in_step(chats, user, text)
            counted += not text.startswith("/")
            text = respond(reply)

    await asyncio.gather(*map(learner, range(1, LEARNERS + 1)))
    return counted / (time.perf_counter() - started)


_ANSWERS = {
    cue: answer
    for c in starter.read()
    for cue, answer in ((c.meaning, c.text), (c.situation, c.text), (c.text, c.meaning))
}


def respond_rightly(reply: str) -> str:
    cues = [line for line in reply.splitlines() if line in _ANSWERS]
    return _ANSWERS[cues[-1]] if cues and "✍️" not in reply else "/more"


async def throughput() -> None:
    async with running("benchmarks.echo_bot") as echo, running("bot", "run") as mynah:
        for user in range(1, LEARNERS + 1):
            await mynah.say(user, "/settings preset exam")
        rates = [
            (await answers_a_second(echo, lambda _: "hello"), await answers_a_second(mynah, respond_rightly))
            for _ in range(ROUNDS)
        ]
    bare, ours = (median(column) for column in zip(*rates, strict=True))
    print(f"Answers a second: {ours:.0f}, against the echo bot's {bare:.0f}: {ours / bare:.2f} of it")


async def large_import(deck: bytes) -> None:
    async with running("bot", "run") as chats:
        await asyncio.sleep(2)
        started = time.perf_counter()
        chats.api.write(1, document=chats.api.upload(deck) | {"file_name": "tatoeba.tsv"})
        report = asyncio.ensure_future(chats.reply(1, "rows"))
        waits = await chats.waits_during(report)
        print(f"Import in chat: {time.perf_counter() - started:.1f} s. {report.result().splitlines()[0]}")
        print(f"Another learner's replies meanwhile: {spread(waits)}")


async def main(data: Path) -> None:
    deck = (data / "decks/tatoeba-cmn-eng.tsv").read_bytes()
    await large_import(deck)
    for rows in (230, None):
        await answer_cost(deck, rows)
    await throughput()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
