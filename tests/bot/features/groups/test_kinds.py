"""The kinds of question in a live round, the organiser's settings, and the one message that it edits."""

import asyncio

import discord
import pytest

from core.groups.store import groups, recordings, rounds
from core.learners.store import learners
from tests.bot.features.groups.test_groups import FIRST, joined, open_group, public
from tests.fakes.group_rounds import give, live_question, play_live, rightly, typing, wrongly

KINDS = ("Translation", "Mending", "Choices", "Listening")


async def only(manager, *kinds):
    await manager.tap("Rounds")
    for kind in KINDS:
        if kind not in kinds:
            await manager.tap(kind)


def in_thread(server):
    return server.seen(server.channel.threads[-1])


async def test_a_round_mixes_four_kinds_in_one_message(world, online, server):
    await open_group(server)
    ann, bob = await joined(server, 2)
    await ann.tap("Start the round")
    kinds = []
    while asked := await live_question(world):
        [shown] = in_thread(server)
        kinds.append(asked.kind)
        assert bool(shown.file) == (asked.kind == "listen")
        assert list(shown.buttons) == (list("ABCD") if asked.kind == "choose" else ["Answer"])
        if asked.kind == "listen":
            assert (
                asked.card.text in online.ssml[-1] and shown.source.attachments[0]["filename"] == "mynah.ogg"
            )
            assert asked.card.meaning not in shown.text
        assert (asked.card.text in shown.text) == (asked.kind == "choose")

        before = public(server)
        assert f"{asked.position + 1}/6  ✅ Right!" in await give(ann, asked, rightly)
        assert public(server) == before and not any("Right!" in seen.text for seen in bob.seen())
        told = await give(bob, asked, wrongly)
        assert f"The answer to question {asked.position + 1}" in told and "✅ 1" in told
    assert kinds == ["translate", "mend", "choose", "listen", "translate", "choose"]
    [result] = in_thread(server)
    assert "1. Pupil0 — 6\n2. Pupil1 — 0" in result.text and not result.file
    assert [(review.prompt, review.hinted) for review in await ann.reviews()][:4] == [
        ("recall", False),
        ("recall", True),
        ("meaning", True),
        ("listen", False),
    ]
    recap = await bob.tap("How did I do?")
    assert recap.count("You said") == 6 and FIRST in recap


async def test_a_round_reads_in_chinese(world, online, server):
    manager = await open_group(server)
    await manager.tap("Language")
    ann, bob = await joined(server, 2)
    await world.db.run(learners.set_where, language="zh")
    await ann.say("/group round")
    assert "用英语怎么说" in await ann.tap("开始答题")
    told = await give(ann, await live_question(world), typing("We're on track to finish in Friday"))
    assert "🟡 差一点（介词）" in told
    assert "第 1 题答案" in await give(bob, await live_question(world), typing("不知道"))
    assert "答对了" in await give(ann, await live_question(world), rightly)
    await world.wait(45)
    await play_live(world, {})
    assert "本轮结束" in public(server) and "你的回答" in await bob.tap("我答得怎样")


async def test_the_organiser_sets_the_kinds_length_and_timer(world, silent, server):
    manager = await open_group(server)
    [member] = await joined(server, 1)
    await only(manager, "Choices")
    assert "at least one kind" in await manager.tap("Choices")
    assert "from 1 to 20" in await manager.fill("Questions", "0")
    assert "from 15 to 180" in await manager.fill("Timer", "soon")
    await manager.fill("Questions", "3道")
    assert "Timer: 90 seconds" in await manager.fill("Timer", "1分30秒")
    assert "Kinds: Choices\nQuestions: 3\nTimer: 20 seconds" in await manager.fill("Timer", "20")
    assert "3 questions of 1 kind, 20 seconds each" in await manager.tap("Done")

    assert "A round of 3" in await member.say("/group round")
    assert "20 seconds" in await member.tap("Start the round")
    await manager.tap("Rounds")
    await manager.fill("Timer", "90")  # For the next round.
    await world.wait(19)
    assert "1/3" in public(server)
    await world.wait(1)
    assert [asked.kind for asked in await play_live(world, {}, 20)] == ["choose"] * 2
    await world.wait(900)
    assert "expired" in await manager.tap("Listening")


@pytest.mark.parametrize(
    ("added", "kinds"),
    [
        (["deadline | 截止日期", "budget | 预算"], ["translate"] * 2),
        (["deadline | 截止日期", "budget | 预算", "vendor | 供应商"], ["choose"] * 3),
        (["Nous allons signer le contrat. | 我们要签合同。"], ["translate"]),
    ],
)
async def test_a_kind_that_a_card_or_host_cannot_give_falls_back(world, silent, server, added, kinds):
    manager = await open_group(server)
    for line in added:
        await manager.say(f"/add {line}")
    await manager.say("/group setup")
    await manager.tap("Deck")
    await manager.tap("My cards")
    await only(manager, "Mending", "Choices", "Listening")
    await manager.tap("Start the round")
    assert [asked.kind for asked in await play_live(world, {manager: rightly})] == kinds
    assert f"1. Teacher — {len(kinds)}" in public(server)


async def test_a_voice_that_hangs_holds_up_no_question(world, online, server):
    await open_group(server)
    [member] = await joined(server, 1)
    released, speak = asyncio.Event(), world.services.speaker.speak

    async def slowly(*arguments, **options):
        await released.wait()
        return await speak(*arguments, **options)

    world.services.speaker.speak = slowly
    await member._press(*member.button("Start the round"))
    async with asyncio.timeout(30):
        while not (server.channel.threads and in_thread(server)):
            await asyncio.sleep(0.01)
    assert "1/6" in in_thread(server)[0].text and online.ssml == []
    released.set()
    await world.settle()
    assert await world.db.run(recordings.count) == 1


async def test_a_channel_that_takes_no_files_gets_the_question_in_writing(world, online, server):
    manager = await open_group(server)
    await only(manager, "Translation", "Listening")
    await manager.tap("Start the round")
    [shown] = in_thread(server)
    path = f"/channels/{shown.source.channel_id}/messages/{shown.source.id}"
    server.env.inject_error("PATCH", path, status=403, code=50013, message="Missing Permissions")
    await world.wait(45)
    [shown] = in_thread(server)
    assert "in writing" in shown.text and "2/6  Say it" in shown.text and FIRST in shown.text
    assert [asked.kind for asked in await play_live(world, {manager: rightly})] == ["translate"] * 5
    assert (await world.db.run(groups.first)).is_open and server.seen(manager.user.dm_channel) == []


async def test_a_deleted_message_is_posted_again_and_then_edited(world, silent, server):
    await open_group(server)
    [member] = await joined(server, 1)
    await member.tap("Start the round")
    [deleted] = in_thread(server)
    server.env.backend.delete_message(deleted.source.channel_id, deleted.source.id)
    await world.wait(45)
    await world.restart()
    await give(member, await live_question(world), rightly)
    await play_live(world, {})
    [result] = in_thread(server)
    assert "1. Pupil0 — 1" in result.text


async def test_a_round_from_before_the_kinds_goes_on_with_its_old_buttons(world, silent, server):
    await open_group(server)
    ann, _ = await joined(server, 2)
    await ann.tap("Start the round")
    await world.db.run(rounds.set_where, questions=(), message_id="")
    [shown] = in_thread(server)
    assert shown.buttons == {"Answer": "00round.answer:1:0"}
    await ann.fill("Answer", "We're on track to finish in Friday")
    assert [asked.kind for asked in await play_live(world, {})] == ["translate"] * 6

    [shown] = in_thread(server)
    shown.source.components[0]["components"][0]["custom_id"] = "00round.mine:1:0"
    assert "🟡 You said: We're on track to finish in Friday" in await ann.tap("How did I do?")


async def test_a_week_of_a_channel_is_22_posts_and_7_thread_notices(world, online, server):
    await open_group(server)
    ann, bob = await joined(server, 2)
    before = len(server.in_channel())
    await world.wait_until("08:00")
    for _ in range(7):
        await world.wait_until("21:00")
        await ann.tap("Start the round")
        first = await live_question(world)
        for member in (ann, bob):
            await give(member, first, rightly)
        assert len(await play_live(world, {})) == 5
        await world.wait_until("22:00")
        await world.wait_until("08:00")
    posts = server.in_channel()[before + 1 :]  # From one morning's cards to those a week later.
    notices = [post for post in posts if post.source.type == discord.MessageType.thread_created.value]
    assert (len(posts) - len(notices), len(notices)) == (22, 7)
    assert "The week of Mar 1" in posts[-2].text and "together: 7" in posts[-2].text
    assert await world.db.run(recordings.count) <= 2
