"""Upgrades, topics, anonymous administrators, replies and refused posts."""

import json

import pytest

from core.classroom.store import classes
from core.groups.store import groups, members, servers
from core.learners.store import learners
from tests.adapters.test_telegram import check_fields, check_type
from tests.fakes.bot_api import ApiError
from tests.fakes.people import TelegramMember

FIRST = "We're on track to finish by Friday."
OLD, NEW = TelegramMember.CHAT, -1001234
MUTED = ApiError(400, "Bad Request: not enough rights to send text messages to the chat")
ANONYMOUS = {
    "from": {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"},
    "sender_chat": {"id": OLD, "type": "supergroup", "title": "Class"},
}


def at(person, chat=OLD, topic=None):
    member = person.in_group
    member.CHAT, member.topic = chat, topic
    return member


async def set_up(admin, topic=None):
    admin.world.api.admins.add(admin.id)
    await at(admin, topic=topic).say("/group setup")
    await admin.tap("Time zone")
    await admin.say("UTC+8")
    await admin.tap("Open and post")


@pytest.fixture
async def admin(world):
    person = world.on_telegram(1)
    await set_up(person)
    return person


def topics(world, chat=OLD):
    return [message.get("message_thread_id") for message in world.api.chats[chat]]


def announce_upgrade(api):
    api.write(1, chat_id=OLD, migrate_to_chat_id=NEW)
    api.write(1, chat_id=NEW, migrate_from_chat_id=OLD, **ANONYMOUS)


@pytest.mark.parametrize("first", ["service message", "error"])
async def test_an_upgrade_to_a_supergroup_keeps_everything(world, first):
    await world.restart(access="invite")
    owner, pupil, api = world.on_telegram(1), world.on_telegram(2), world.api
    await owner.say("/start " + world.announced[-1].rpartition("=")[2])
    await set_up(owner)
    await owner.in_group.say("/class")
    await pupil.in_group.tap("Join")
    await pupil.in_group.say("/focus 20")
    before = await world.db.run(groups.where)

    api.upgraded[OLD] = NEW
    if first == "service message":
        api.write(1, chat_id=OLD, text="/group round")  # Its post is made for the old address.
        announce_upgrade(api)
        await world.settle()
    else:
        await owner.in_group.say("/group round")
        announce_upgrade(api)
        await world.settle()
    [invitation] = at(pupil, NEW).seen()
    assert "A round of" in invitation.text

    newcomer = world.on_telegram(3)
    await at(newcomer, NEW).say("/focus")
    assert "20 minutes to go" in newcomer.last.text
    refused = api.refused[400]
    await world.wait(1200)
    assert "all 2 of you" in at(pupil, NEW).last.text
    await world.wait_until("08:00")
    assert FIRST in at(pupil, NEW).last.text and api.refused[400] == refused
    [group] = await world.db.run(groups.where)
    assert (group.id, group.is_open) == (before[0].id, True)
    assert await world.db.run(classes.get, group.id) and await world.db.run(members.count) == 1
    assert not any("no longer write" in message.text for message in owner.seen())


async def test_posts_that_wait_during_an_upgrade_go_once_and_in_order(world, admin):
    world.api.upgraded[OLD] = NEW
    world.api.write(1, chat_id=OLD, text="/focus 5")
    await admin.in_group.say("/group round")
    assert [message.text[0] for message in at(admin, NEW).seen()] == ["🍅", "🌙"]
    assert await world.db.run(servers.count) == 0  # A move admits nobody.


@pytest.mark.parametrize("is_opened", [False, True])
async def test_a_group_set_up_again_before_the_upgrade_is_known_does_not_post_twice(world, admin, is_opened):
    await at(admin, NEW).say("/group setup")
    if is_opened:
        await admin.tap("Time zone")
        await admin.say("UTC+8")
        await admin.tap("Open and post")
    world.api.upgraded[OLD] = NEW
    announce_upgrade(world.api)
    await world.settle()
    await world.wait_until("08:00")
    assert sum(FIRST in message.text for message in at(admin, NEW).seen()) == 1


async def test_a_group_set_up_in_a_topic_posts_there(world, shared):
    admin = world.on_telegram(1)
    await set_up(admin, topic=7)
    await set_up(admin, topic=9)
    await world.wait_until("08:00")
    assert sorted(topics(world)) == [7, 7, 9, 9]
    await at(admin, topic=9).say("/group round")
    assert "1/6" in await admin.in_group.tap("Start the round")
    await at(admin, topic=3).say("/focus 1")
    await world.wait(60)
    assert topics(world)[4:7] == [9, 9, 3] and topics(world)[7:].count(3) == 1 and None not in topics(world)
    spec = json.loads((shared / "telegram/bot-api.json").read_text())
    for method, fields in world.api.calls:
        check_fields(spec["types"], spec["methods"][method].get("fields", []), fields)
    for name, value in world.api.delivered:
        check_type(spec["types"], [name], value)


async def test_a_whole_chats_group_answers_in_any_topic_until_it_is_moved(world, admin):
    pupil = world.on_telegram(2)
    await at(pupil, topic=7).say("/group join")
    assert "You're in" in pupil.last.text
    await at(pupil, topic=7).say("/group setup")
    await admin.in_group.send(text="/group round", message_thread_id=55)  # A reply's, and no topic.
    assert topics(world) == [None, None]
    await at(admin, topic=7).say("/group setup")
    assert "now go to the topic" in admin.seen()[-2].text
    await world.wait_until("08:00")
    assert topics(world)[2:] == [7] and await world.db.run(groups.count) == 1


async def test_a_deleted_topics_group_can_be_moved(world):
    admin = world.on_telegram(1)
    await set_up(admin, topic=7)
    world.api.refusing[OLD, 7] = ApiError(400, "Bad Request: message thread not found")
    await world.wait_until("08:00")
    assert "topic has been deleted" in admin.last.text
    await at(admin, topic=9).say("/group setup")
    await world.wait_until("20:30")
    assert topics(world) == [7, 9] and await world.db.run(groups.count) == 1


async def test_an_anonymous_administrator_sets_up_a_class_by_tapping(world):
    admin, pupil = world.on_telegram(1), world.on_telegram(2)
    world.api.admins.add(1)
    assert "/group setup as yourself" in await admin.in_group.send(text="/group setup", **ANONYMOUS)
    await pupil.in_group.tap("Continue")
    assert "admin" in pupil.last.text and await world.db.run(groups.count) == 0
    assert await admin.in_group.tap("Continue") == ""
    await admin.tap("Time zone")
    await admin.say("UTC+8")
    await admin.tap("Open and post")
    await admin.in_group.send(text="/class@mynah_test_bot", **ANONYMOUS)
    await admin.in_group.tap("Continue")
    [class_] = await world.db.run(classes.where)
    assert class_.teacher_id == (await admin.learner()).id and await world.db.run(learners.count) == 2


async def test_other_anonymous_messages_are_explained_or_left_alone(world):
    member = world.on_telegram(1).in_group
    for text in ("/stats", "@mynah_test_bot hello", "/skills " + "x" * 60):
        assert "Remain anonymous" in await member.send(text=text, **ANONYMOUS) and not member.last.buttons
    for text in ("hello", "/weather", "/group@other_bot"):
        assert await member.send(text=text, **ANONYMOUS) == ""
    assert await member.send(text="/group setup", is_automatic_forward=True, **ANONYMOUS) == ""
    assert await world.db.run(learners.count) == 0


async def test_the_tap_does_not_get_round_admission(world, learner):
    await world.restart(access="invite")
    world.api.admins.add(learner.id)
    await learner.in_group.send(text="/group setup", **ANONYMOUS)
    await learner.in_group.tap("Continue")
    assert "/group admit" in learner.last.text and await world.db.run(groups.count) == 0


async def test_a_reply_to_a_prompt_answers_it(world, admin):
    pupil = world.on_telegram(2)
    await pupil.in_group.tap("Join")
    await admin.in_group.tap("Start the round")
    prompt = admin.in_group.last.source
    note = world.api.upload(b"note") | {"duration": 1}
    await pupil.in_group.send(voice=note, reply_to_message=prompt)
    assert "in private only" in pupil.last.text
    assert (
        await pupil.in_group.send(text=FIRST, reply_to_message=prompt) == "" and "Right!" in pupil.last.text
    )
    assert "✅ 1  ❌ 1" in await admin.in_group.send(text="banana", reply_to_message=prompt)
    assert await pupil.in_group.send(text=FIRST, reply_to_message=prompt) == ""
    assert "has closed" in pupil.last.text


async def test_a_reply_to_another_post_is_a_question_that_shows_nothing_private(world, llm, pupil):
    await pupil.say("/add project falcon | 猎鹰计划")
    await pupil.say("My boss is called Quentin")
    await set_up(pupil)
    member, post = pupil.in_group, pupil.in_group.last.source
    llm.requests.clear()
    assert await member.send(text="Why in the evening?", reply_to_message=post) == "OK."
    assert "This is a study group now" in llm.sent and "Quentin" not in llm.sent and "falcon" not in llm.sent
    assert "DMs" in await member.send(text="show my stats", reply_to_message=post)
    assert (
        await member.send(text="/stats", reply_to_message=post) == "" and "Your progress" in pupil.last.text
    )
    other = world.api._message(OLD, world.api._user(2), text="hello")
    opening = post | {"forum_topic_created": {"name": "English", "icon_color": 1}}
    for replied_to in (other, opening):
        assert await member.send(text="Why?", reply_to_message=replied_to) == ""


@pytest.mark.parametrize(
    ("refusal", "told"),
    [
        (MUTED, "not allowed to post there (Not enough rights"),
        (ApiError(400, "Bad Request: TOPIC_CLOSED"), "topic is closed"),
        (ApiError(400, "Bad Request: SOMETHING_NEW"), "Something_new"),
        (ApiError(403, "Forbidden: bot was kicked from the supergroup chat"), "been removed"),
    ],
)
async def test_a_manager_hears_of_refused_posts_once_and_why(world, admin, refusal, told):
    before = len(admin.seen())
    world.api.refusing[OLD, None] = refusal
    for time in ("08:00", "20:30", "08:00"):
        await world.wait_until(time)
        await world.restart()
    [report] = admin.seen()[before:]
    assert "Class" in report.text and told in report.text


async def test_a_refusal_after_a_recovery_is_news_again(world, admin):
    for time, refusal in (("08:00", MUTED), ("20:30", None), ("08:00", MUTED), ("20:30", MUTED)):
        world.api.refusing[OLD, None] = refusal
        await world.wait_until(time)
    assert sum("refused" in message.text for message in admin.seen()) == 2
    assert "A round of" in admin.in_group.last.text


async def test_the_owner_hears_when_the_manager_has_been_forgotten(world, admin):
    owner = world.on_telegram(9)
    await owner.say("/start " + world.announced[-1].rpartition("=")[2])
    await world.db.run(groups.set_where, manager="")
    world.api.refusing[OLD, None] = MUTED
    await world.wait_until("08:00")
    assert "refused one of my posts" in owner.last.text


async def test_a_post_that_no_upgrade_can_readdress_is_given_up(world):
    admin = world.on_telegram(1)
    await set_up(admin, topic=7)
    world.api.upgraded[OLD] = NEW
    await world.wait_until("08:00")
    assert not (await world.db.run(groups.where))[0].is_open and "migrated" in admin.last.text
