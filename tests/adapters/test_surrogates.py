"""No single update, and no stray half of a surrogate pair, keeps anyone from their reply."""

import json
import re

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.telegram.client import read_json
from bot.console.server import listening
from core.chat import Button, Outgoing, Reply, Span, bold
from core.queues import inbox, outbox, pending
from core.surrogates import mended, mended_json, mended_text
from tests.fakes.bot_api import ME
from tests.fakes.model_server import says
from tests.fakes.people import until

HALF = "\ud83d"
TEXTS = st.lists(st.sampled_from([HALF, "\ude00", "😀", "\\", "ud83d", '"', "é", '{"update_id":7'])).map(
    "".join
)


@given(TEXTS)
def test_mending_json_is_mending_what_it_holds(text):
    read = json.loads(mended_json(json.dumps({text: [text]})))
    assert read == mended({text: [text]}) and read[mended_text(text)][0].encode() is not None
    assert mended_text(text).count("😀") == text.count("😀") + text.count(HALF + "\ude00")


@given(st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(["[" * 5000, "9" * 5000, "\\x", "tru"]))
def test_a_batch_is_read_around_an_update_that_is_not_json(texts, rubbish):
    good = [{"update_id": number, "message": {"text": text}} for number, text in enumerate(texts, 2)]
    batch = f'{{"ok":true,"result":[{{"update_id":1,"message":{rubbish}}},{json.dumps(good)[1:]}}}'
    assert read_json(batch.encode())["result"] == [{"update_id": 1}, *mended(good)]
    with pytest.raises(ValueError, match="not JSON"):
        read_json(batch[:-2].encode())


@pytest.fixture(params=["polling", "webhook"])
async def deliver(request, world):
    """Gets what has been written to the bot, which must accept all of it."""
    if request.param == "polling":
        yield world.settle
        return
    await world.restart(telegram_webhook_url="https://mynah.example/telegram")
    await until(lambda: world.api.webhook)
    secret = {"X-Telegram-Bot-Api-Secret-Token": world.api.webhook["secret_token"]}
    async with listening(world.services), aiohttp.ClientSession(world.services.console_url) as http:

        async def post():
            while world.api.updates:
                update = world.api.updates.popleft()
                assert (await http.post("/telegram", json=update, headers=secret)).status == 200
            await world.settle()

        yield post


async def test_a_surrogate_in_any_field_still_gets_its_reply(world, deliver):
    api = world.api
    api.admins.add(4)
    api.write(1, text=f"/add half {HALF} | 半")
    api.write(2, language=HALF, text="/help")["message"]["from"]["first_name"] = HALF
    api.write(3, document=api.upload("risk,风险".encode()) | {"file_name": f"a{HALF}.csv"}, caption=HALF)
    api.write(4, chat_id=-100, text="/group setup")["message"]["chat"]["title"] = f"Class {HALF}"
    api.tap(5, api._message(5, ME, text=HALF), HALF)
    await deliver()
    told = [world.on_telegram(number).last.text for number in range(1, 6)]
    expected = ["half \ufffd", "/learn", "a\ufffd", "Class \ufffd", "out of date"]
    assert [part in text for part, text in zip(expected, told, strict=True)] == [True] * 5


async def test_what_the_library_cannot_parse_is_answered_or_skipped(world, deliver):
    api = world.api
    api.write(1, text="/stats", reply_to_message={"poll": {"id": 1}})
    api.write(2, photo=[{"width": 1}])
    api._push(message=7)
    api._push(callback_query={"id": "1"})
    api.write(3, text="/help", date=10**30)
    api.write(4, text="/help")
    await deliver()
    assert "Your progress" in world.on_telegram(1).last.text
    assert "can't use that" in world.on_telegram(2).last.text and "/learn" in world.on_telegram(4).last.text


@pytest.mark.logs_errors
async def test_an_update_that_cannot_be_stored_is_skipped_alone(world, deliver, monkeypatch, caplog):
    seal = inbox.seal
    monkeypatch.setattr(inbox, "seal", lambda tx, event: seal(tx, event) if event.text != "bad" else 1 / 0)
    for number, text in enumerate(["/help", "bad", "/help"], 1):
        world.api.write(number, text=text)
    await deliver()
    assert [len(world.api.chats[number]) for number in (1, 2, 3)] == [1, 0, 1]
    assert "cannot be stored" in caplog.text


async def test_a_huge_update_is_not_left_to_come_again(world, deliver):
    world.api.write(1, text="/help", unknown="x" * 9 * 2**20)
    world.api.write(2, text="/help")
    await deliver()
    assert "/learn" in world.on_telegram(2).last.text


async def test_a_surrogate_goes_in_and_out_everywhere(world, person):
    assert "half \ufffd" in await person.say(f"/add half {HALF} | 半")
    reply = Reply((Span(f"a{HALF}"), bold(HALF)), ((Button(f"b{HALF}", "help"),),))
    await world.db.run(outbox.queue, Outgoing(person.who, reply))
    await world.settle()
    assert (person.last.text, list(person.last.buttons)) == ("a\ufffd\ufffd", ["b\ufffd"])


async def test_a_models_stray_surrogate_is_sent_and_remembered(llm, pupil):
    llm.will(says(f"Here it is {HALF} in full."))
    assert re.search("Here it is . in full", await pupil.say("Tell me something"))
    assert "OK." in await pupil.say("Tell me more") and re.search("Here it is . in full", llm.sent)


async def test_any_column_takes_one(world, learner):
    number = (await learner.learner()).id
    held = await world.db.run(pending.hold, number, HALF, words=[HALF])
    stored = await world.db.run(pending.pending.first, pending.pending.c.purpose == HALF)
    assert (stored.id, stored.purpose, stored.details) == (held.id, "\ufffd", {"words": ["\ufffd"]})


async def test_an_argument_that_is_not_utf8(mynah, tmp_path):
    (tmp_path / "a\udcff.csv").write_text("risk,风险", "utf-8")
    assert "1 row, 1 added" in await mynah("import", "a\udcff.csv")
