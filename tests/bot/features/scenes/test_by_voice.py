"""A whole scene by voice notes, on both platforms."""

import re

import pytest

from adapters.speech.audio import RATE, decode
from tests.conftest import simulate_discord
from tests.fakes.scenes import LATE, REPLIES, line
from tests.fakes.speech import encoded, spoken


@pytest.fixture(params=["telegram", "discord"])
async def speaker(request, world):
    if request.param == "discord":
        world.discord = await simulate_discord(world)
    person = world.discord.person(member=False) if world.discord else world.on_telegram()
    await person.onboard()
    return person


async def test_with_no_model_and_the_text_hidden(speaker):
    await speaker.say(LATE)
    assert len(decode(speaker.last.file)) > RATE
    await speaker.tap("Hide the text")
    told = await speaker.speak(spoken(REPLIES[0]))
    assert "I heard: No" in told and "holding" not in told and speaker.last.file
    assert "What's holding it up?" in await speaker.tap("Show this line")
    for reply in REPLIES[1:]:
        told = await speaker.speak(spoken(reply))
    assert "Goals 3/3" in told and "Long pauses: 0" in told and speaker.last.file
    assert 120 < int(re.search(r"(\d+) words a minute", told)[1]) < 260


async def test_a_dropped_ending_fillers_and_pauses_reach_the_debrief(learner):
    await learner.say(LATE)
    halves = [decode(spoken(text)) for text in ("No, um, we are late.", "He need more time.")]
    assert "He need more time" in await learner.speak(encoded([*halves[0], *[0] * RATE, *halves[1]]))
    told = await learner.tap("Finish")
    assert "Long pauses: 1" in told and "“um”: 1" in told


async def test_with_a_scripted_model(llm, speaker):
    await llm.connect(speaker)
    llm.will(
        line("Why?", slip="two days late"),
        line("So when?"),
        line("Do you need anything?", date="by next Tuesday"),
        line("I will.", over=True, help="find another engineer"),
    )
    await speaker.say(LATE)
    for reply in REPLIES:
        told = await speaker.speak(spoken(reply))
        assert speaker.last.file
    assert "🗣 I will." in told and "Goals 3/3" in told and "words a minute" in told
