import re

import pytest

from core.groups.store import answers
from core.review.rules import standing
from tests.fakes.speech import spoken

FIRST = "We're on track to finish by Friday."
MISS = "My brother cooks noodles at home."


async def open_group(server):
    manager = server.person("Teacher", manager=True).in_group
    assert "Message Content Intent" in await manager.say("/group setup")
    assert "time zone first" in await manager.tap("Open and post")
    assert "Asia/Shanghai" in await manager.fill("Time zone", "上海")
    assert "Evening: 21:00" in await manager.fill("Evening", "9pm")
    assert "study group now" in await manager.tap("Open and post")
    return manager


async def joined(server, count):
    members = [server.person(f"Pupil{number}").in_group for number in range(count)]
    for member in members:
        await member._press(*member.button("Join"))
    await server.world.settle()
    return members


def public(server):
    return "\n\n".join(message.text for message in server.in_channel())


async def test_thirty_members_answer_at_once_across_a_restart(world, silent, server):
    await open_group(server)
    members = await joined(server, 30)
    await world.wait_until("08:00")
    assert FIRST in server.in_channel()[-1].text
    await world.wait_until("21:00")
    assert "1/6" in await members[0].tap("Start the round")
    assert "1/6" in server.seen(server.channel.threads[0])[0].text
    for member in members:
        await member._press(*member.button("Answer"))
        assert member.result.modal

    given = (
        [FIRST] * 20 + ["We're on track to finish in Friday"] * 9 + ["We're on course to finish by Friday"]
    )
    for member, text in zip(members[:15], given, strict=False):
        await member.submit(text)
    await world.restart()
    assert "The answer" not in public(server)
    for member, text in zip(members[15:], given[15:], strict=True):
        await member.submit(text)  # Opened before the restart.
    await world.settle()

    [reveal] = (message.text for message in server.seen(server.channel.threads[0]))
    assert "✅ 20  🤔 1  🟡 9" in reveal and "Commonest mistake: preposition" in reveal and "2/6" in reveal
    assert "finish in Friday" not in public(server) and len(server.channel.threads) == 1
    assert await world.db.run(answers.count) == 30
    assert [len(await member.reviews()) for member in members] == [1] * 20 + [0] * 9 + [1]
    assert any("🟡 Almost (preposition)" in message.text for message in members[25].seen())

    await members[29].tap("I was right")
    assert [review.verdict for review in standing(await members[29].reviews())] == ["correct"]
    assert await world.db.run(answers.count, answers.c.verdict == "unsure") == 1


async def test_a_round_keeps_time_and_stands_in_for_the_quiz(world, silent, server):
    await open_group(server)
    ann = server.person("Ann")
    await ann.onboard()
    member, [other] = ann.in_group, await joined(server, 1)
    await member.tap("Start the round")
    assert "Not this time" in await member.fill("Answer", MISS)
    assert "already answered" in await member.fill("Answer", FIRST)
    await other.tap("Answer")
    await world.wait(44)
    assert "The answer" not in public(server)
    await world.wait(1)
    assert "❌ 1" in public(server) and "has closed" in await other._act(other.submit(FIRST))
    assert (await ann.card(FIRST)).progress.failed and await other.reviews() == []

    await world.wait(600)  # As if the bot had been down.
    assert "here is the question again" in server.in_channel()[-1].text
    for _ in range(5):
        await world.wait(45)
    assert "That's the round" in server.in_channel()[-1].text
    before = ann.seen()
    await world.wait_until("20:30")
    assert [m.text for m in ann.seen()] == [m.text for m in before]
    assert "周五" in await member.tap("Start the round")  # The miss comes first.


async def test_a_voice_answer_in_a_dm_is_waited_for(world, server):
    await open_group(server)
    ann = server.person("Ann")
    await ann.in_group.tap("Start the round")
    assert "I heard" in await ann.speak(spoken(FIRST))
    assert "✅ 1" in public(server) and "I heard" not in public(server)
    assert (await ann.reviews())[0].spoken


async def test_voice_in_the_thread_counts_only_when_allowed(world, server):
    await world.restart(discord_message_content=True)
    manager = server.person("Teacher", manager=True).in_group
    await manager.say("/group setup")
    await manager.fill("Time zone", "UTC+8")
    await manager.tap("Open and post")
    await manager.tap("Start the round")
    assert await manager.speak(spoken(FIRST)) == await manager.say("hello all") == ""
    await manager.tap("Voice in the thread")
    assert "✅ 1" in await manager.speak(spoken(FIRST))


async def test_leaderboard_rewards_steadiness_and_two_keep_the_streak(world, silent, server):
    await open_group(server)
    keen, steady = await joined(server, 2)

    async def play(*players):
        await players[0].say("/group round")
        await players[0].tap("Start the round")
        for player in players:
            await player.fill("Answer", FIRST if player is keen else MISS)
        for _ in range(6):
            await world.wait(45)

    await play(keen, steady)
    await play(keen)
    await world.wait(86400)
    await play(steady)
    board = await steady.say("/group board")
    assert re.search(r"1\. Pupil1 — 20\n2\. Pupil0 — 10", board) and "together: 1" in board
    await steady.tap("Hide my name")
    assert "Pupil1" not in await keen.say("/group board")
    await world.wait(6 * 86400)
    await world.wait_until("08:00")
    assert "The week of Mar 1" in public(server) and "together" not in server.in_channel()[-2].text


async def test_only_managers_set_up_and_personal_things_stay_private(world, server):
    manager, pupil = await open_group(server), server.person("@everyone **x**")
    assert "Manage Channels" in await pupil.in_group.say("/group setup")
    await manager.say("/add project falcon | 猎鹰计划")
    await manager.say("/add ship it | 发布")
    await manager.say("/cards falcon")
    await manager.tap("1")
    await manager.tap("Make private")
    await manager.say("/group setup")
    await manager.tap("Deck")
    await manager.tap("My cards")
    await pupil.in_group.tap("Join")
    await world.wait_until("08:00")
    assert "No card matches" in await pupil.say("/cards falcon")
    assert "Your progress" in await pupil.in_group.say("/stats")
    await pupil.in_group.tap("Start the round")
    await pupil.in_group.fill("Answer", "ship it")
    assert "1. @everyone **x** — 1" in public(server)
    assert "falcon" not in public(server) and "Your progress" not in public(server)
    assert not any(message.source.mention_everyone for message in server.in_channel())


async def test_a_quiz_asked_for_in_a_channel_goes_on_in_the_dm(server):
    ann = server.person()
    await ann.onboard()
    assert "carry on in your DMs" in await ann.in_group.say("/quiz")
    assert "1/5" in ann.last.text and public(server) == ""


async def test_a_server_is_admitted_by_the_owner(world, server):
    await world.restart(access="invite")
    owner, member, outsider = server.person("Owner"), server.person("Ann"), server.person("Bob", member=False)
    assert "/group admit" in await member.in_group.say("/learn")
    await owner.say("/start " + world.announced[-1].rpartition("=")[2])
    await owner.in_group.say("/group admit")
    assert "time zone" in await member.say("/start") and "private" in await outsider.say("/start")


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50013)])
async def test_a_lost_channel_is_reported_once(world, server, status, code):
    manager = await open_group(server)
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=status, code=code, times=None)
    tried = sum(request.path == path for request in server.env.http_requests)
    for at in ("08:00", "21:00", "08:00"):
        await world.wait_until(at)
    assert sum(request.path == path for request in server.env.http_requests) == tried + 1
    assert ["no longer write" in m.text for m in server.seen(manager.user.dm_channel)] == [True]


async def test_a_shared_pomodoro_counts_as_study_time(world, server):
    ann, bob = server.person("Ann").in_group, server.person("Bob").in_group
    await ann.say("/focus 20")
    await world.wait(300)
    assert "15 minutes to go" in await bob.tap("Join")
    await world.wait(900)
    assert "all 2 of you" in public(server)
    assert "20 min" in await ann.say("/stats") and "15 min" in await bob.say("/stats")


async def test_a_telegram_group_plays_with_answers_in_private(world):
    world.api.admins.add(1)
    admin, pupil = world.on_telegram(1), world.on_telegram(2)
    await pupil.in_group.say("/group setup")
    assert "admin" in pupil.last.text
    await admin.in_group.say("/group@mynah_test_bot setup")
    await admin.tap("Time zone")
    await admin.say("Taipei")
    await admin.tap("Open and post")
    await pupil.in_group.tap("Join")
    assert "1/6" in await admin.in_group.tap("Start the round")
    assert await admin.in_group.say("chatter") == await admin.in_group.tap("Answer") == ""
    assert "Right!" in await admin.say(FIRST) and "No points" in await pupil.say("banana")
    reveal = admin.in_group.last.text
    assert "✅ 1  ❌ 1" in reveal and "banana" not in reveal
