"""Whatever a learner does while an answer is being marked, or a test is open, nothing is lost."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.features import CATALOGUE
from core.chat import Incoming, Kind
from core.classroom.store import assignments, responses
from core.queues import inbox
from core.quiz.store import quizzes
from core.review.rules import standing
from tests.fakes.classroom import open_item
from tests.fakes.model_server import says
from tests.fakes.people import until
from tests.fakes.speech import spoken

FIRST = "We're on track to finish by Friday."


@asynccontextmanager
async def held_up(world, monkeypatch, kind):
    """The real task waits at a gate. Yields a way to write that waits only for the reply."""
    gate, reached, perform = asyncio.Event(), asyncio.Event(), CATALOGUE.tasks[kind]

    async def gated(*arguments):
        reached.set()
        await gate.wait()
        return await perform(*arguments)

    async def meanwhile(person, action):
        await asyncio.wait_for(reached.wait(), 60)
        count = len(person.seen())
        await action
        await until(lambda: len(person.seen()) > count)

    monkeypatch.setitem(CATALOGUE.tasks, kind, gated)
    yield meanwhile
    gate.set()
    await world.settle()


@pytest.mark.parametrize("command", ["/next", "/stop", "/skip", "/quiz", "/review"])
async def test_a_pending_verdict_is_told_and_counted(world, llm, pupil, monkeypatch, command):
    await pupil.say("/quiz")
    llm.will(says('{"verdict": "correct"}'))
    async with held_up(world, monkeypatch, "second-opinion") as meanwhile:
        await pupil._write("We should be able to wrap this up by Friday.")
        await meanwhile(pupil, pupil._write(command))
    assert "✅" in pupil.last.text
    [review] = standing(await pupil.reviews())
    assert review.verdict == "correct"
    assert (await world.db.run(quizzes.require, review.learner_id)).items[0].verdict == "correct"


@pytest.mark.parametrize("command", ["/review", "/quiz", "/stop", "/skip"])
async def test_a_waiting_voice_note_is_marked(world, learner, monkeypatch, command):
    await world.wait(86400)
    await learner.say("/quiz")
    first = await learner.prompt()
    async with held_up(world, monkeypatch, "spoken-answer") as meanwhile:
        await learner._record(spoken(first.accepted[0]))
        await until(lambda: "ears" in learner.last.text)
        await meanwhile(learner, learner._write(command))
    assert "I heard" in learner.last.text and "✅" in learner.last.text
    [review] = await learner.reviews()
    assert review.spoken and review.verdict == "correct"


async def test_a_note_does_not_count_beside_a_typed_answer(world, learner, monkeypatch):
    await learner.say("/quiz")
    async with held_up(world, monkeypatch, "spoken-answer") as meanwhile:
        await learner._record(spoken(FIRST))
        await until(lambda: "ears" in learner.last.text)
        await meanwhile(learner, learner._write(FIRST))
    assert "wasn't counted again" in learner.last.text and len(await learner.reviews()) == 1


@pytest.mark.parametrize(
    "detour", [["/stats"], ["/nonsense"], ["/homework"], ["/add", "scope | 范围"], ["/help", "what's due?"]]
)
async def test_a_placement_outlasts_a_detour(world, learner, detour):
    await learner.say("/placement")
    item = await open_item(learner)
    for message in detour:
        await learner.say(message)
    await learner.say(item.question.answers[0])
    assert [(r.item, r.score) for r in await world.db.run(responses.where)] == [(item.key, 1)]


async def test_a_quiz_has_the_answers_until_it_ends_and_then_the_test_does(world, learner):
    await learner.say("/placement")
    item = await open_item(learner)
    await learner.say("/quiz")
    told = await learner.finish()
    assert "5 right" in told and "test is still open" in told
    assert item.question.text in await learner.tap("Show the question")
    await learner.say(item.question.answers[0])
    assert await world.db.run(responses.count) == 1
    await learner.say("/stop")
    assert await open_item(learner) is None


@pytest.mark.parametrize("command", ["/due", "/stats", "/cards", "/me", "/why on track"])
async def test_an_open_test_is_mentioned_once_and_after_the_reply(learner, command):
    await learner.say("/placement")
    await learner.say(command)
    assert "test is still open" in learner.last.text
    assert "test is still open" not in await learner.say(command)
    assert "test is still open" not in await learner.say("/settings")


async def test_cancel_lets_go_of_a_test(world, learner):
    await learner.say("/placement")
    await learner.say("/cancel")
    await learner.say("A")
    assert await world.db.run(responses.count) == 0


@pytest.mark.parametrize("command", ["/stats", "/placement", "stop"])
async def test_a_homework_answer_is_kept_whatever_comes_next(world, member, console, monkeypatch, command):
    await console(
        "/questions", format="open", text="Apologise.", answers="Says sorry", concepts="tact", level="2"
    )
    await console("/homework", concepts="tact", count="1", due="2027-03-03")
    await world.wait(1)
    await member.tap("Start")
    stop = member.button("Stop")
    assert "homework is still open" in await member.say("/due")
    async with held_up(world, monkeypatch, "mark-response") as meanwhile:
        await member._write("I am sorry for the delay")
        await meanwhile(member, member._press(*stop) if command == "stop" else member._write(command))
    assert [response.answer for response in await world.db.run(responses.where)] == [
        "I am sorry for the delay"
    ]
    [assignment] = await world.db.run(assignments.where)
    assert assignment.done_day and "teacher" in member.last.text


async def edit(person, message_id, text):
    world = person.world
    event = Incoming(
        f"edit:{text}", Kind.EDIT, person.who, person.who, world.clock.time, text, message_id=str(message_id)
    )
    return await person._act(world.db.run(inbox.store, [event]))


async def test_only_the_latest_answer_is_marked_again_and_it_is_untimed(world, learner):
    asked = await learner.say("/quiz")
    answer_id = learner.last.source["message_id"] + 1
    world.clock.time += 9
    assert "1/5" in asked and "❌" in await learner.say("no idea")
    told = await edit(learner, answer_id, FIRST)
    assert "✅" in told and "after your edit" in told and "2/5" in told
    [review] = standing(await learner.reviews())
    assert (review.answer, review.verdict, review.latency, review.thinking) == (FIRST, "correct", None, None)
    await learner.answer_rightly()
    assert "only your latest" in await edit(learner, answer_id, "banana")
    assert "5 right" in await learner.finish()


async def test_a_buttons_word_is_the_button_unless_it_is_the_answer(world, learner):
    await learner.say("/quiz")
    assert "💡" in await learner.say("提示") and "2/5" in await learner.say("Skip")
    await learner.say("暂停")
    assert "2/5" in await learner.say("继续") and await learner.reviews() == []
    other = world.on_telegram(2)
    for message in ("/settings zone Shanghai", "/add skip | 跳过", "/learn", "/quiz"):
        await other.say(message)
    assert "1 right" in await other.say("skip")
