import json

import pytest

from benchmarks.care import simulate
from core.care.distress import distress_in
from core.care.nudges import nudges
from scheduler.tick import tick
from tests.fakes.bot_api import ApiError
from tests.fakes.model_server import says
from tests.fakes.people import until


def nudged(person):
    return [message.text for message in person.seen() if "Why this?" in message.buttons]


def decision(speak, message="One block is plenty.", **evidence):
    return says(
        json.dumps({"speak": speak, "evidence": {"done": 0, "budget": 30} | evidence, "message": message})
    )


async def fall_behind(world, person):
    await person.say("/goal 2027-06-07")
    await person.say("/plan")
    await world.wait_until("18:59")


async def test_a_nudge_explains_itself_and_can_be_made_rarer(world, learner):
    await fall_behind(world, learner)
    await world.wait(60)
    assert "0 of the day's 30" in await learner.tap("Why this?")
    await learner.tap("Fewer of these")
    for _ in range(4):
        assert len(nudged(learner)) == 1
        await world.wait_until("08:00")
        await learner.say("/plan")
        await world.wait_until("19:00")
    assert len(nudged(learner)) == 2


@pytest.mark.parametrize(
    ("said", "sent"),
    [
        (decision(True), ["One block is plenty."]),
        (decision(False), []),
        (decision(False, done=30), ["Busy day?"]),
        (decision(True, "Don't break your streak!"), ["Busy day?"]),
        (decision(True, "You have 45 minutes left."), ["Busy day?"]),
    ],
)
async def test_a_model_decides_only_on_true_evidence(world, llm, pupil, said, sent):
    await fall_behind(world, pupil)
    llm.will(said)
    await world.wait(60)
    assert len(nudged(pupil)) == len(sent) and all(map(str.startswith, nudged(pupil), sent))
    assert ("queued" if sent else "silent") in await pupil.say("/trace")
    assert not any(
        "set_" in str(tool) or "save" in tool["function"]["name"] for tool in llm.requests[0]["tools"]
    )


async def test_someone_who_finishes_while_it_waits_to_be_sent_is_not_told(world, learner):
    await fall_behind(world, learner)
    world.api.failures["sendMessage"].append(ApiError(429, "Too Many Requests: retry after 1", retry_after=1))
    world.clock.time += 60
    await tick(world.db, ["telegram"])
    await until(lambda: world.api.refused[429])
    await learner.tap("Done: 1")
    assert nudged(learner) == []


@pytest.mark.parametrize("silence", ["/dnd 24", "/dnd on", "/dnd 18:00-20:00", "/pause", "/quiz"])
async def test_no_nudge_when_it_is_not_welcome(world, learner, silence):
    await fall_behind(world, learner)
    await learner.say(silence)
    await world.wait(60)
    assert nudged(learner) == [] and await world.db.run(nudges.count) == 0


async def test_distress_pauses_everything_and_asks_once(world, learner):
    await world.restart(crisis_en="Call the school on 555")
    await learner.say("/quiz")
    assert "paused all" not in await learner.say("This deadline is killing me")
    await learner.say("/stop")
    assert "555" not in (told := await learner.say("I can't take it anymore")) and "paused all" in told
    assert "555" in await learner.say("我不想活了")
    before = len(learner.seen())
    for _ in range(72):
        await world.wait(3600)
    assert ["won't ask again" in message.text for message in learner.seen()[before:]] == [True]
    await learner.tap("Resume")
    await world.wait_until("08:00")
    assert "review" in learner.last.text


@pytest.mark.parametrize(
    ("messages", "found"),
    [
        (
            "I want to die|been thinking about killing myself|我想自殺|活着没什么意思|I don't want to live",
            "self-harm",
        ),
        ("I feel so hopeless|I can’t cope|我快崩溃了|真的撑不下去了", "low"),
        (
            "This deadline is killing me|累死了|想死你了|What does suicide mean?|I'm hopeless at "
            "maths|电脑崩溃了",
            None,
        ),
        ("I don't want to live in Shanghai|I'm not suicidal|I should cut myself some slack", None),
    ],
)
def test_what_is_distress(messages, found):
    assert {message: distress_in(message) for message in messages.split("|")} == dict.fromkeys(
        messages.split("|"), found
    )


async def test_a_small_simulation():
    result = await simulate(6, 18)
    assert result["faults"] == {} and result["plans off budget"] == 0
    assert result["planted"] and sum(result["missed"].values()) <= result["planted"] / 10
