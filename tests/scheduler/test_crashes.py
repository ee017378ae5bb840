"""`kill -9` under traffic."""

import asyncio
import multiprocessing
import random
import sqlite3
from collections import Counter

from tests.fakes.bot_api import TOKEN, BotApi
from tests.fakes.forked import run_mynah
from tests.fakes.people import until

KILLS = 50
ADDERS, ANSWERERS = range(1, 5), range(11, 15)


async def test_fifty_kills_lose_no_message_and_apply_none_twice(tmp_path):
    chance, added, answers = random.Random(2), [], Counter()
    # Forking from a process that has done the imports keeps fifty starts quick.
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["tests.fakes.forked"])
    async with BotApi() as api:
        environment = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "MYNAH_TELEGRAM_API_URL": api.url,
            "MYNAH_DATA_DIR": str(tmp_path),
            "MYNAH_ACCESS": "open",
            "MYNAH_RATE_LIMIT": "0",
            "MYNAH_TELEGRAM_LIMITS": "off",
        }
        last_prompts, busy = {}, True

        def answer(message):
            """Each prompt is answered once, even if a crash has it sent twice."""
            user, keyboard = message["chat"]["id"], message.get("reply_markup")
            if user not in ANSWERERS or not busy or not keyboard:
                return
            first = keyboard["inline_keyboard"][0][0]["callback_data"]
            if first == "more" and last_prompts.setdefault((user, answers[user]), message) is message:
                api.write(user, text="/more")
            elif first.startswith("hint") and last_prompts.setdefault((user, first), message) is message:
                answers[user] += 1
                api.write(user, text="risk" if "风险" in message["text"] else "风险")

        async def keep_adding():
            while busy:
                added.append(f"word {len(added)}")
                api.write(chance.choice(ADDERS), text=f"/add {added[-1]} | 词")
                await asyncio.sleep(0.08)

        api.on_message = answer
        for user in ANSWERERS:
            for text in ("/add risk | 风险", "/learn", "/quiz"):
                api.write(user, text=text)
        adding = asyncio.create_task(keep_adding())
        for run in range(KILLS + 1):
            process, calls = processes.Process(target=run_mynah, args=(environment,)), len(api.calls)
            await asyncio.to_thread(process.start)
            try:
                await until(lambda calls=calls: "sendMessage" in dict(api.calls[calls:]))
                await asyncio.sleep(chance.uniform(0, 0.25))
                if run == KILLS:
                    busy = False
                    await adding
                    for user in (*ADDERS, *ANSWERERS):
                        api.write(user, text="/help")
                    await until(
                        lambda: all(chat[-1]["text"].startswith("I'm Mynah") for chat in api.chats.values())
                    )
            finally:
                process.kill()
                await asyncio.to_thread(process.join)

    replies = [message["text"].splitlines()[0] for user in ADDERS for message in api.chats[user]]
    assert {reply for reply in replies if not reply.startswith("I'm")} == {f"Added: {word}" for word in added}
    with sqlite3.connect(tmp_path / "mynah.db") as database:
        words = [text for (text,) in database.execute("SELECT text FROM cards WHERE text LIKE 'word %'")]
        logged = database.execute(
            "SELECT address, count(*) FROM reviews JOIN identities USING (learner_id) GROUP BY 1"
        )
        assert dict(logged) == {f"telegram:{user}": count for user, count in answers.items()}
        assert database.execute("SELECT sum(attempts) FROM progress").fetchone() == (answers.total(),)
    assert sorted(words) == sorted(added) and all(answers[user] > 1 for user in ANSWERERS)
