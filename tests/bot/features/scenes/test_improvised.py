"""Scenes with a language model as the counterpart."""

import pytest

from tests.fakes.model_server import calls, fails, says
from tests.fakes.scenes import LATE, REPLIES, latest, line, play, writes

pytestmark = pytest.mark.usefixtures("silent")
SITUATION = "明天要跟德国客户解释为什么模具要重开，还得让他们同意多等两周，陪我练一下"
OWN = writes(
    title="Remaking the mould",
    counterpart="your client",
    setting="The mould must be remade.",
    goals=["Explain why", "Get two more weeks"],
    opening="Hello. You said there was a problem with the mould?",
)


async def test_the_counterpart_is_told_the_level_the_goals_and_the_due_phrases(llm, pupil):
    await pupil.say("/settings private on")
    await pupil.say("/add Project Falcon is late. | 猎鹰项目延期了。")
    await pupil.say("/more")
    await pupil.say(LATE)
    llm.will(line("Two days? That's a lot. Why?", slip="running two days late"))
    assert "That's a lot. Why?" in await pupil.say(REPLIES[0])
    assert "A2 English" in llm.sent and "push back" in llm.sent and "behind schedule" in llm.sent
    assert "Give a new date" in llm.sent and "Falcon" not in llm.sent
    assert (await latest(pupil)).met["slip"].quote == "running two days late"


async def test_a_goal_needs_the_learners_own_words(llm, pupil):
    await pupil.say(LATE)
    llm.will(
        line("Why?", slip="we will be late", date="still good for Friday", help="we", other=REPLIES[0]),
        line("And when?", over=True, slip="The payments API", date="The payments API"),
    )
    await play(pupil, REPLIES[:2])
    rehearsal = await latest(pupil)
    assert list(rehearsal.met) == ["slip"] and rehearsal.stage == "playing"
    assert "didn't quite follow" in await pupil.say("hjkl hjkl asdf") and len(llm.requests) == 2
    llm.will(writes(hint="Give a day: We can…", answer="We can finish on Tuesday."))
    assert "Give a day" in await pupil.say("Morning. Are we still good for Friday?")


async def test_a_long_winded_model_is_cut_to_the_level_and_stopped_at_eight_turns(llm, pupil):
    await pupil.say(LATE)
    llm.otherwise = line(
        "Let me think about this very carefully for a moment. " * 4 + "What else can you say?"
    )
    told = await pupil.say(REPLIES[0])
    assert "What else can you say?" in told and told.count("Let me think") == 1
    assert "Goals 0/3" in await play(
        pupil, [f"We have {number} more things to test." for number in range(2, 9)]
    )


@pytest.mark.parametrize("failure", [fails(400), says("not JSON"), line("请用中文回答。")])
async def test_a_failing_model_hands_over_to_the_script(llm, pupil, failure):
    await pupil.say(LATE)
    llm.will(line("Oh no. Why is that?", slip="running two days late"), failure)
    told = await play(pupil, REPLIES[:2])
    assert "from the script" in told and "when can I expect it?" in told
    assert "Goals 3/3" in await play(pupil, REPLIES[2:]) and len(llm.requests) == 2


async def test_a_real_situation_is_rehearsed_and_ends_with_a_debrief_if_the_model_fails(world, llm, pupil):
    llm.will(OWN, line("I see. How long?", g1="the steel has a crack"))
    told = await pupil.say(SITUATION)
    assert "Get two more weeks" in told and "problem with the mould?" in told and "德国客户" in llm.sent
    await world.restart()
    assert "How long?" in await pupil.say("Yes, the steel has a crack.")
    llm.will(fails(400))
    told = await pupil.say("We need two weeks.")
    assert "debrief so far" in told and "Goals 1/2" in told
    assert "problem with the mould?" in await pupil.tap("Harder")
    llm.will(line("That's not good enough."))
    await pupil.say("The steel has a crack.")
    assert "push back on most answers" in llm.requests[-1]["messages"][0]["content"]
    llm.will(writes(quote="The steel has a crack.", smoother="We've found a crack in the steel."))
    assert "We've found a crack in the steel." in await pupil.tap("Finish")


async def test_a_phrasing_that_changes_the_facts_and_a_broken_set_up_are_thrown_away(llm, pupil):
    llm.will(writes(title="Only a title"))
    assert "couldn't set up" in await pupil.say(SITUATION) and (await latest(pupil)).scene
    await pupil.say(LATE)
    llm.will(line("Why?"), writes(quote=REPLIES[0], smoother="We're running three days late."))
    await pupil.say(REPLIES[0])
    assert "three days" not in await pupil.say("/stop")


async def test_the_tutor_can_start_a_scene(llm, pupil):
    llm.will(calls(("start_rehearsal", {"situation": "Interview"})), says("Good luck!"))
    assert "Your goals" in await pupil.say("I'm not ready for Thursday, you be the recruiter")
    assert (await latest(pupil)).scene.startswith("interview")
