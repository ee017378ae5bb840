"""What people say at a form, a list or a lesson, in place of the tap or the value that was asked for."""

from datetime import date, time

import pytest

from core.language.script import TRADITIONAL, in_script_of
from core.requests import times
from tests.fakes.documents import TEXT, own_cards

MONDAY = date(2027, 3, 1)


async def test_undo_in_words_takes_back_the_latest_change_first(world, learner):
    await learner.say("把测验改到九点")
    world.clock.time += 5
    await learner.say(f"/phrases {TEXT}")
    await learner.say("只要1、3")
    assert "Added 2 cards" in await learner.tap("Add the")
    assert "gone again" in await learner.say("撤销") and await own_cards(learner) == {}
    assert "Undone" in await learner.say("撤销刚才的")
    assert (await learner.learner()).preferences.evening == time(20, 30)
    await learner.say("/pause")
    assert "no recent change" in await learner.say("取消") and (await learner.learner()).paused_until


async def test_a_form_is_left_for_a_request_or_a_never_mind(learner):
    await learner.say("/add")
    assert "Cancelled" in await learner.say("算了")
    await learner.say("/add")
    assert (
        "Worth learning" in await learner.say(f"Just a heads-up: {TEXT}") and await own_cards(learner) == {}
    )
    for text, reply in (("加班怎么说", "overtime"), ("九点半", "21:30")):
        await learner.say("/settings")
        await learner.tap("Evening")
        assert reply in await learner.say(text)


async def test_what_is_meant_for_one_day_or_a_later_one_is_asked_about(learner):
    before = await learner.learner()
    assert "holds for every day" in await learner.say("今天的测验改到十点")
    change = learner.button("Move a reminder")
    assert "starts at once" in await learner.say("下周暂停提醒")
    assert await learner.learner() == before
    assert "22:00" in await learner.press(change)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("停到下周三", 9),
        ("until Friday", 4),
        ("这周别发了", 7),
        ("周末别发了", None),
        ("先别发了", 0),
        ("pause today", 1),
    ],
)
def test_the_length_of_a_pause(text, days):
    assert times.pause_in(text, MONDAY) == days


async def test_the_purpose_and_its_date_may_be_said_in_words(world):
    wei = world.on_telegram(language="zh-hans")
    await wei.say("/start")
    await wei.tap("北京")
    told = await wei.say("我想练面试，下周三就面了")
    assert "3月10日" in told and "今日主题：面试" in told and "还有 9 天" in await wei.say("/goal")


async def test_a_lessons_question_may_be_answered_by_its_letter(learner):
    await learner.press((learner.last, "pattern.teach:article_missing"))
    assert "That's it" in await learner.say("b") and "other one" in await learner.say("选A")


async def test_notes_in_two_languages_give_a_pick_list(learner):
    notes = (
        "会议纪要\n1. Tom 说 we need to touch base with the vendor.\n2. 预算 is up in the air, Lisa will "
        "follow up."
    )
    assert "up in the air  还没定" in await learner.say(notes)


async def test_a_request_to_check_is_no_answer_to_the_open_prompt(student):
    await student.say("/quiz")
    assert "He doesn't agree" in await student.say("帮我改一下：He don't agree with the plan.")
    assert await student.reviews() == []


@pytest.mark.parametrize(
    ("draft", "corrected"),
    [
        ("An Qi will send the report tomorrow.", "An Qi will send the report tomorrow."),
        (
            "Please send the 报价单 to 王总, he need it today.",
            "Please send the 报价单 to 王总, he needs it today.",
        ),
        ("I very like your proposal.", "I really like your proposal."),
        ("Hey dude, gonna be late lol", "Hey dude, gonna be late lol"),
    ],
)
def test_a_correction_keeps_names_and_meaning(models, draft, corrected):
    assert models.review(draft).corrected == corrected


def test_characters_that_stand_for_two():
    assert (
        in_script_of(TRADITIONAL, "这周就能签，向导师提问，这只能用一只手，标签")
        == "這週就能簽，向導師提問，這只能用一隻手，標籤"
    )
