"""Where a round differs on Telegram: pop-ups, voice notes, private chats and the rate of posts."""

import pytest

from tests.adapters.test_telegram_groups import FIRST, OLD, at, set_up
from tests.fakes.bot_api import ApiError
from tests.fakes.group_rounds import live_question, own_question, rightly, tap_letter, wrongly
from tests.fakes.speech import spoken


@pytest.fixture
async def admin(world, online):
    person = world.on_telegram(1)
    await set_up(person)
    await person.in_group.tap("Join")
    return person


def calls(world, method):
    return [fields for name, fields in world.api.calls if name == method]


async def skip_to(world, kind):
    while (asked := await live_question(world)).kind != kind:
        await world.wait(45)
    return asked


async def test_a_round_is_one_message_and_a_voice_note(world, admin):
    member = admin.in_group
    await member.tap("Start the round")
    while asked := await live_question(world):
        if asked.choices:
            before = admin.seen()
            await tap_letter(member, wrongly(asked))
            assert (
                f"/6  ❌ Not this time. It's {asked.right_letter}."
                in calls(world, "answerCallbackQuery")[-1]["text"]
            )
            assert admin.seen() == before and not world.api.unanswered
        elif asked.kind == "listen":
            note = member.last
            assert note.file and note.text == "4/6  🎧"
            await member.send(text=rightly(asked), reply_to_message=note.source)
            assert int(calls(world, "deleteMessage")[0]["message_id"]) == note.source["message_id"]
        else:
            assert "✅ Right!" in await admin.say(rightly(asked))
    _, result, _ = member.seen()
    assert "1. User1 — 4" in result.text and len(calls(world, "deleteMessage")) == 1
    # Even a round that is over within a minute stays under Telegram's twenty.
    to_the_group = [name for name, fields in world.api.calls if fields.get("chat_id") == str(OLD)]
    assert len(to_the_group) - to_the_group.index("editMessageText") <= 10


async def test_a_choice_can_be_typed_and_a_late_pop_up_goes_in_private(world, admin):
    pupil = world.on_telegram(2)
    await pupil.in_group.tap("Join")
    await admin.in_group.tap("Start the round")
    asked = await skip_to(world, "choose")
    assert "tap its letter" in await admin.say("the second one")
    assert "✅ Right!" in await admin.say(asked.right_letter.lower())
    world.api.failures["answerCallbackQuery"].append(ApiError(400, "Bad Request: query is too old"))
    await tap_letter(pupil.in_group, asked.right_letter)
    assert pupil.last.text == "3/6  ✅ Right!"


async def test_an_answer_typed_as_the_message_moved_on_does_not_spend_the_next_turn(world, admin):
    await admin.in_group.tap("Start the round")
    await world.wait(45)
    await admin.in_group.send(text=FIRST, reply_to_message=admin.in_group.last.source)
    assert "has closed" in admin.last.text
    assert "2/6  ✅" in await admin.say("I'm still waiting")


async def test_the_timer_runs_from_the_delivery_of_the_edit(world, admin):
    await admin.in_group.tap("Start the round")
    edit = world.api._editMessageText

    async def slowly(**fields):
        world.clock.time += 30
        return await edit(**fields)

    world.api._editMessageText = slowly
    await world.wait(45)
    await world.wait(15)
    await world.wait(29)
    assert (await live_question(world)).position == 1
    await world.wait(1)
    assert (await live_question(world)).position == 2


async def test_a_group_that_allows_no_voice_notes_gets_the_question_in_writing(world, admin):
    await admin.in_group.tap("Start the round")
    await skip_to(world, "choose")
    before = admin.seen()
    world.api.failures["sendVoice"].append(
        ApiError(400, "Bad Request: not enough rights to send voice notes")
    )
    await world.wait(45)
    _, shown = admin.in_group.seen()
    assert "in writing" in shown.text and (await live_question(world)).kind != "listen"
    assert admin.seen() == before


async def test_playing_alone_goes_on_in_the_private_chat(world, admin):
    pupil = world.on_telegram(2, "zh")
    assert await pupil.in_group.say("/group solo") == ""
    while asked := await own_question(pupil):
        assert bool(pupil.last.file) == (asked.kind == "listen")
        if asked.choices:
            assert "选择题" in await pupil.say("hmm")
        told = await (tap_letter(pupil, rightly(asked)) if asked.choices else pupil.say(rightly(asked)))
    assert "6 题得 6 分" in told and len(pupil.in_group.seen()) == 1


@pytest.mark.logs_errors
async def test_a_solo_answer_can_be_spoken_and_a_note_that_fails_costs_no_turn(world, online, admin):
    await world.restart(stt_base_url=f"http://{online.address}/v1")
    await admin.in_group.say("/group solo")
    note = spoken(FIRST)
    online.status = 400
    assert "2/6" not in await admin.speak(note)
    online.status, online.transcript = 200, FIRST
    told = await admin.speak(note)
    assert "1/6  ✅ Right!" in told and "2/6" in told and (await admin.reviews())[0].spoken


async def test_a_forums_topics_share_the_focus_board_of_the_whole_chat(world):
    admin = world.on_telegram(1)
    await set_up(admin)
    await admin.in_group.tap("Join")
    await at(admin, topic=7).say("/focus 10")
    await world.wait(600)
    await admin.in_group.say("/group focus")
    assert "1. User1 — 10" in admin.last.text


async def test_asking_to_wait_uses_up_no_turn(admin):
    await admin.in_group.say("/group solo")
    assert "didn't count" in await admin.say("等一下")
    assert "1/6  ✅ Right!" in await admin.say(FIRST)
