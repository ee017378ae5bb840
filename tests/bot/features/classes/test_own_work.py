"""Essays and recordings as homework, from the pupil's side."""

import pytest

from core.classroom.own_work import says_finished
from core.classroom.store import Basis, responses
from tests.fakes.documents import docx
from tests.fakes.model_server import says
from tests.fakes.speech import spoken

FIRST = "Dear client, I am sorry for the delay."
SECOND = "We will ship <b>all</b> the parts on Friday."


async def set_task(world, console, medium="essay"):
    rubric = "道歉: sorry / apologise\n结构清晰"
    await console("/homework/task", task="Report a delay.", rubric=rubric, medium=medium, due="2027-03-04")
    await world.wait(1)


@pytest.fixture
async def writer(world, console, member):
    await set_task(world, console)
    assert "结构清晰" in await member.tap("Start")
    return member


async def handed_in(world):
    return [response.answer for response in await world.db.read(responses.where, responses.c.homework_id > 0)]


async def test_an_essay_comes_in_pieces_and_survives_an_interruption(world, console, writer):
    assert "8 words so far" in await writer.say(FIRST)
    assert "8 words so far" in await writer.say(FIRST)
    await writer.say("/cancel")
    await writer.say("/learn")
    await world.wait(3600)
    await writer.say("/homework")
    assert FIRST in await writer.tap("Start")
    await writer.say(SECOND)
    assert await handed_in(world) == [] and "sorry for" not in await console("/marks")
    assert "is handed in" in await writer.say("写完了")
    assert await handed_in(world) == [f"{FIRST}\n{SECOND}"]
    assert "&lt;b&gt;all" in await console("/marks")


@pytest.mark.parametrize("finished", ["好的，我写完了，交作业吧！", "I'm done."])
async def test_only_saying_so_hands_it_in(world, writer, finished):
    await writer.say(FIRST)
    for remark in ("？", "……", "👍", "我", "好"):
        assert "8 words so far" in await writer.say(remark)
    await writer.say(finished)
    assert await handed_in(world) == [FIRST]


@pytest.mark.parametrize(
    "text",
    [
        "ok done",
        "That’s it, thanks!",
        "I have finished my essay",
        "搞定",
        "老師我寫完了",
        "ok了，帮我交吧",
        "好了👌",
    ],
)
def test_being_finished_is_said_in_many_ways(text):
    assert says_finished(text)


@pytest.mark.parametrize(
    "text",
    [
        "写完了？",
        "写完了吗",
        "done?",
        "还没写完",
        "我不交了",
        "明天交",
        "我作文没了",
        "I'm not done",
        "almost done",
        "Thanks",
        "好的",
        "The work is done.",
        "We will submit it on Friday.",
        "Well done!",
    ],
)
def test_a_question_a_denial_or_a_line_of_the_essay_hands_nothing_in(text):
    assert not says_finished(text)


async def test_a_second_tap_hands_in_nothing_more(world, writer):
    await writer.say(FIRST)
    hand_in = writer.button("Hand it in")
    await writer.press(hand_in)
    assert "no longer open" in await writer.press(hand_in)
    assert await handed_in(world) == [FIRST]


async def test_starting_again_drops_the_draft_and_a_word_file_will_do(world, writer):
    await writer.say(SECOND)
    await writer.tap("Start again")
    await writer.send_file("作文.docx", docx([FIRST]))
    await writer.tap("Hand it in")
    assert await handed_in(world) == [FIRST]


async def test_what_is_not_the_work_is_refused_and_the_draft_stays(world, writer):
    assert "nothing to hand in" in await writer.say("done")
    await writer.say(FIRST)
    assert "is written" in await writer.speak(spoken("Hello there."))
    await writer.say("这个作业明天交可以吗")
    assert "didn't count" in await writer.say("wait a moment")
    await writer.say(SECOND)
    assert "8 words so far" in await writer.tap("Drop the last part")
    await writer.tap("Hand it in")
    assert await handed_in(world) == [FIRST]


async def test_a_paragraph_that_follows_an_interruption_is_never_left_out_silently(world, writer):
    await writer.say(FIRST)
    await writer.say("/learn")
    assert "isn't part of" in await writer.say(SECOND)
    await writer.press(
        next((m, m.buttons[name]) for m in writer.seen() for name in m.buttons if "essay" in name)
    )
    await writer.tap("Hand it in")
    assert await handed_in(world) == [f"{FIRST}\n{SECOND}"]
    assert "isn't part of" not in await writer.say(SECOND)


async def test_work_can_be_taken_back_until_it_is_marked(world, console, writer):
    await writer.say(FIRST)
    await writer.tap("Hand it in")
    assert FIRST in await writer.tap("Take it back") and "sorry for" not in await console("/marks")
    await writer.say(SECOND)
    await writer.tap("Hand it in")
    take_back = writer.button("Take it back")
    assert "waiting for your teacher" in await writer.say("/homework")
    await console("/marks/2", point=["", "0.5"])
    assert "gave 1.5/2" in writer.last.text and "结构清晰 → 0.5" in writer.last.text
    assert "has been marked" in await writer.press(take_back)
    assert "Report a delay. · 1.5/2" in await writer.say("/homework")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"point": ["", ""]}, "has no draft"),
        ({"score": ""}, "has no draft"),
        ({"point": ["1", "2"]}, "more than the 1"),
        ({"point": ["", ""], "total": "14"}, "more than the 2"),
        ({"point": ["", "nan"]}, "is no mark"),
    ],
)
async def test_no_mark_goes_out_while_a_point_is_unjudged_or_past_its_most(console, writer, form, cause):
    await writer.say(FIRST)
    await writer.tap("Hand it in")
    assert cause in await console("/marks/1", 400, **form)
    assert "is handed in" in writer.last.text


async def test_a_recording_cannot_be_typed(world, console, member):
    await set_task(world, console, "recording")
    await member.tap("Start")
    assert "is spoken" in await member.say(FIRST)
    assert await handed_in(world) == []


async def test_a_language_model_drafts_what_cannot_be_counted_and_the_pupil_hears_no_mark(world, llm, writer):
    llm.script.append(says('{"scores": [0, 0.5]}'))
    await writer.say("/cancel")
    await llm.connect(writer)
    await writer.say("/homework")
    await writer.tap("Start")
    await writer.say(FIRST)
    assert "%" not in await writer.tap("Hand it in")
    [response] = await world.db.read(responses.where)
    assert [(point.basis, point.score) for point in response.points] == [(Basis.WORDS, 1), (Basis.MODEL, 0.5)]
    assert (response.auto_score, response.score) == (0.75, None)
