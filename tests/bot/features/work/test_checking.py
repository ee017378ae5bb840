import json

import pytest

from core.slips.store import writings
from tests.fakes.documents import docx
from tests.fakes.model_server import calls, says
from tests.fakes.pictures import send_photo
from tests.fakes.speech import spoken

DRAFT = (
    "Hi Tom,\n\nI has three meeting with Falcon on 3 May. We need discuss the price.\nGive me the "
    "data.\n\nLi Wei"
)
MENDED = (
    "Hi Tom,\n\nI have three meetings with Falcon on 3 May. We need to discuss the price.\nGive me the "
    "data.\n\nLi Wei"
)
FORWARDED = {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "x"}}


async def test_a_pasted_draft_comes_back_ready_to_copy_with_reasons_and_tone(world, person, with_models):
    await person.onboard()
    told = await person.say(DRAFT)
    assert person.seen()[-2].text.strip("`") == MENDED
    assert "has → have. The verb follows its subject" in told
    assert "may sound blunt: Give me the data." in told and "Could you give me the data?" in told
    await person.say(f"/check {DRAFT}")
    [filed] = await world.db.run(writings.where)
    assert len(filed.slips) == 2
    await person.tap("Not mine")
    assert await world.db.run(writings.where) == []


async def test_a_draft_may_be_forwarded_photographed_spoken_or_a_file(learner, with_models):
    sentence = "We need discuss the price."
    for send in (
        lambda: learner.send(text=sentence, **FORWARDED),
        lambda: send_photo(learner, sentence),
        lambda: learner.send_file("draft.docx", docx([sentence])),
    ):
        await learner.say("fix my sentence")
        assert "We need to discuss the price." in await send()
    await learner.say("/check")
    told = await learner.speak(spoken("Give me the data."))
    assert "This is what I heard" in told and "blunt" in told


async def test_the_limit_and_text_that_is_no_english(learner):
    assert "over 1,000 words" in await learner.say("/check " + "a b " * 501)
    assert "no English sentence" in await learner.say("/check 你好")
    assert "I found no errors" in await learner.say("/check Thanks, I will look at it today.")
    await learner.say("/check")
    assert "21:00" in await learner.say("把测验改到九点")


async def test_an_email_in_mid_quiz_is_no_answer(learner, with_models):
    await learner.say("/quiz")
    assert "Ready to copy" in await learner.say(DRAFT) and await learner.reviews() == []
    assert "✅" in await learner.say((await learner.prompt()).accepted[0])


@pytest.mark.parametrize(
    "content",
    [
        {"text": DRAFT},
        {"text": "帮我看看这句有没有错 Falcon need two more week"},
        {"text": "We has to stop the Falcon project, because it cost too much.", **FORWARDED},
        {"text": "Falcon 项目下周停掉，先别对外说", **FORWARDED},
    ],
)
async def test_work_text_reaches_no_model_then_or_later(world, llm, pupil, content):
    assert "127.0.0.1" in await pupil.send(**content) and llm.requests == []
    llm.will(calls(("search_history", {"words": "project week"})))
    await pupil.say("Why is the sky blue?")
    await world.wait(86400)
    assert llm.requests and "Falcon" not in llm.sent


async def test_a_tap_sends_it_and_a_forward_can_still_only_propose(llm, pupil):
    await pupil.send(text="Falcon 项目：把测验改到三点", **FORWARDED)
    llm.will(calls(("change_time", {"which": "evening", "time": "03:00"})))
    assert "Shall I" in await pupil.tap("Send it to the tutor") and "Falcon" in llm.sent


async def test_a_models_polish_is_thrown_away_if_it_changes_a_figure(llm, pupil):
    await pupil.say("/check We need 250 unit before Friday.")
    llm.will(says(json.dumps({"text": "Could we have 200 units by Friday?"})))
    assert "changed a figure" in await pupil.tap("Polish")
    llm.will(
        says(json.dumps({"text": "Could we have 250 units by Friday?", "why": ["A question is softer."]}))
    )
    told = await pupil.tap("Polish")
    assert "Could we have 250 units" in told and "softer" in told


async def test_how_to_say_it_without_a_model_says_what_it_is(learner):
    told = await learner.say("我们比计划晚了 用英语怎么说")
    assert "no translation" in told and "two days behind schedule" in told and "计划  plan" in told


async def test_how_to_say_it_with_a_model_gives_two_wordings(llm, pupil):
    llm.will(
        says(json.dumps({"neutral": "I can't make it.", "polite": "I'm afraid I can't make it.", "note": 3}))
    )
    told = await pupil.say("“我去不了”英文怎么说")
    assert "Neutral:\nI can't make it." in told and "More polite:\nI'm afraid" in told
    await pupil.tap("I'm afraid")
    assert (await pupil.card("I'm afraid I can't make it")).card.meaning == "我去不了"
    llm.will(says(json.dumps({"neutral": "我去不了", "polite": ""})))
    assert "gave no wording" in await pupil.say("/how 我去不了")
