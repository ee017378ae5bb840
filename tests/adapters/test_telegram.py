"""What Telegram does to a bot, through the real python-telegram-bot."""

import json

import pytest

from bot.features import CATALOGUE
from bot.routing.declarations import Action
from core.queues import inbox
from tests.fakes.bot_api import ApiError
from tests.fakes.people import until


def check_type(types, names, value):
    if isinstance(value, list):
        for item in value:
            check_type(types, [name.removeprefix("Array of ") for name in names], item)
    elif isinstance(value, dict):
        check_fields(
            types,
            types[names[0]]["fields"] if "fields" in types[names[0]] else types["Message"]["fields"],
            value,
        )


def check_fields(types, fields, given):
    known = {field["name"]: field for field in fields}
    assert given.keys() <= known.keys()
    assert {name for name, field in known.items() if field["required"]} <= given.keys()
    for name, value in given.items():
        check_type(types, known[name]["types"], value)


async def test_requests_and_the_stand_in_follow_the_specification(world, learner, shared):
    await learner.send_file("deck.csv", "risk,风险".encode())
    await learner.send(location={"latitude": 27.7, "longitude": 85.3})
    assert (await learner.learner()).zone == "Asia/Kathmandu"
    for text in ("/export", "/settings"):
        await learner.say(text)
    await learner.tap("Intervals")
    spec = json.loads((shared / "telegram/bot-api.json").read_text())
    for method, fields in world.api.calls:
        check_fields(spec["types"], spec["methods"][method].get("fields", []), fields)
    for name, value in world.api.delivered:
        check_type(spec["types"], [name], value)
    assert len({method for method, _ in world.api.calls}) >= 8
    await until(lambda: not world.api.unanswered)


async def test_entities_count_utf16_units(learner):
    await learner.say("/add 😀 *hi* | 你好")
    await learner.tap("Edit")
    [entity] = learner.last.source["entities"][:1]
    assert entity == {"type": "bold", "offset": 0, "length": 7}


async def test_a_long_reply_is_split(learner):
    await learner.say("/add " + "\n".join(f"{n} {'😀' * 70} | 笑" for n in range(40)))
    assert sum(message.text.count("Added") for message in learner.seen()[-2:]) == 40


async def test_an_edit_that_changes_nothing_sends_nothing(learner):
    await learner.say("/settings")
    await learner.tap("Daily size")
    preset = learner.button("Exam")
    await learner.press(preset)
    assert await learner.press(preset) == ""


async def test_a_repeated_update_is_applied_once_and_a_lower_id_is_taken(world, learner):
    update = world.api.write(learner.id, text="/stats")
    await world.settle()
    count = len(learner.seen())
    world.api.updates.append(update)
    await world.settle()
    assert len(learner.seen()) == count
    world.api.next_update_id = 5
    assert "Your progress" in await learner.say("/stats")


@pytest.mark.logs_errors
async def test_errors_delay_messages_without_losing_or_reordering_them(world, learner, caplog):
    world.api.failures["getUpdates"].append(ApiError(409, "Conflict: terminated by other getUpdates request"))
    world.api.failures["sendMessage"] += [
        ApiError(429, "Too Many Requests", retry_after=1),
        ApiError(502, "Bad Gateway"),
    ]
    world.api.write(learner.id, text="/add one | 一")
    await learner.say("/add two | 二")
    assert [message.text[:10] for message in learner.seen()[-2:]] == ["Added: one", "Added: two"]
    assert "Another program" in caplog.text


async def test_an_answer_to_a_prompt_that_was_sent_twice_counts_untimed(world, learner):
    world.api.failures["sendMessage"].append("drop")
    world.api.write(learner.id, text="/quiz")
    await until(lambda: "1/5" in learner.last.text)
    await learner.say("We're on track to finish by Friday.")
    assert [(review.verdict, review.thinking) for review in await learner.reviews()] == [("correct", None)]


async def test_a_blocked_bot_stops_pushing_until_the_learner_writes(world, learner):
    world.api.blocked.add(learner.id)
    for at in ("20:30", "08:00", "20:30"):
        await world.wait_until(at)
    assert world.api.refused[403] == 1
    await learner.say("/help")
    await world.wait_until("08:00")
    assert "Good morning" in learner.last.text


async def test_limits_are_kept_and_replies_overtake_pushes(world):
    people = [world.on_telegram(number) for number in range(1, 101)]
    for person in people:
        world.api.write(person.id, text="/settings zone UTC+8")
    await world.settle()
    await world.restart(telegram_limits=True)
    world.api.limited, order = True, []

    def note(message):
        order.append(message["chat"]["id"])
        if len(order) == 5:
            for _ in range(5):
                world.api.write(999, text="/help")

    world.api.on_message = note
    await world.wait_until("08:00")
    await world.settle()
    assert sorted(order) == [*range(1, 101), *[999] * 5]
    assert order.index(999) < 50
    assert world.api.refused[429] <= 5  # Requests may bunch up on a busy machine.


async def test_an_oversized_file_is_refused_without_a_download(world, learner):
    told = await learner.send(document={"file_id": "x", "file_unique_id": "x", "file_size": 21 * 2**20})
    assert "over 20 MB" in told and "getFile" not in dict(world.api.calls)


@pytest.mark.logs_errors
async def test_a_failing_event_is_parked_and_blocks_nobody(world, learner, monkeypatch):
    def explode(turn):
        turn.change(name="half written")
        raise RuntimeError("boom")

    monkeypatch.setitem(CATALOGUE.commands, "boom", Action(explode))
    world.api.write(learner.id, text="/boom my-api-key")
    world.api.write(2, text="/stats")
    told = await learner.say("/stats")
    assert told.index("went wrong") < told.index("Your progress") and world.api.chats[2]
    assert (await learner.learner()).name == "User1"
    [kept] = await world.db.run(inbox.entries.where, inbox.entries.c.state == "parked")
    assert kept.payload is None
