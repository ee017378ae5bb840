"""Playing the day's round alone, and the reminder before the streak lapses."""

import pytest

from core.groups.store import groups, rounds
from core.learners.store import learners
from core.queues.timers import timers
from tests.bot.features.groups.test_groups import FIRST, joined, open_group, public
from tests.fakes.group_rounds import (
    give,
    live_question,
    own_question,
    play_alone,
    play_live,
    rightly,
    typing,
    wrongly,
)

RISK = "streak ends tonight"


@pytest.fixture
async def pair(world, silent, server):
    """Two members of a group whose rounds have two questions."""
    await open_group(server)
    await world.db.run(groups.set_where, round_length=2)
    return await joined(server, 2)


async def test_someone_who_missed_the_round_plays_it_once_and_it_counts(world, online, server):
    await open_group(server)
    await world.db.run(groups.set_where, round_length=4)
    ann, bob = await joined(server, 2)
    await ann.tap("Start the round")
    assert "being played right now" in await bob.say("/group solo")
    live = await play_live(world, {ann: wrongly})
    before = public(server)
    assert "in a row" not in before

    assert "1/4" in await bob.tap("Play alone")
    first = bob.button("Answer")
    for asked in live:
        assert await own_question(bob) == asked and bool(bob.last.file) == (asked.kind == "listen")
        told = await give(bob, asked, rightly)
        if asked.position == 2:
            await world.restart()
    assert "4 out of 4" in told and "together: 1" in told and public(server) == before
    assert len(await bob.reviews()) == 4

    await bob.press(first)
    assert "already answered" in await bob._act(bob.submit(FIRST))
    for member in (ann, bob):
        assert "played today's round" in await member.say("/group solo")
    await ann.tap("Start the round")
    await give(ann, await live_question(world), rightly)
    await play_live(world, {})
    assert "1. Pupil1 — 11.5\n2. Pupil0 — 10\n" in await ann.say("/group board")


async def test_a_solo_play_reads_in_chinese(world, online, server):
    await open_group(server)
    await world.db.run(groups.set_where, round_length=4)
    ann, bob = await joined(server, 2)
    await world.db.run(learners.set_where, language="zh")
    told = await play_alone(ann, lambda asked: (wrongly if asked.position in (1, 2) else rightly)(asked))
    assert all(words in told for words in ("不限时", "这句有错", "应选", "听一听", "4 题得 2 分"))
    assert "今天不计入" in await play_alone(bob, typing("哈哈哈"))


async def test_a_latecomer_makes_up_only_what_came_before_they_joined(world, silent, server):
    await open_group(server)
    ann, _ = await joined(server, 2)
    await ann.tap("Start the round")
    await world.wait(45)
    await world.wait(45)
    await give(ann, await live_question(world), rightly)
    await play_live(world, {})
    told = await play_alone(ann, rightly)
    assert "2/6" in told and "4/6" not in told and "3 out of 6" in told


async def test_with_no_live_round_the_day_is_played_alone_and_ends_at_four(world, pair):
    ann, bob = pair
    await play_alone(ann, rightly)
    assert "together: 1" in await play_alone(bob, wrongly) and await world.db.run(rounds.count) == 1

    await world.wait_until("23:00")
    await world.wait(86400)
    await ann.say("/group solo")
    asked = await own_question(ann)
    await world.wait_until("04:00")
    assert "has closed" in await give(ann, asked, rightly)
    assert "1. Pupil0 — 11.5\n2. Pupil1 — 10\n" in await ann.say("/group board")


async def test_playing_alone_moves_the_group_on_to_other_cards(world, pair):
    ann, _ = pair
    assert "周五" in await play_alone(ann, rightly)
    await world.wait(86400)
    assert "周五" not in await play_alone(ann, rightly)


async def test_one_reminder_comes_and_only_when_the_streak_would_lapse(world, server, pair):
    ann, bob = pair
    await world.wait_until("22:00")
    for member in pair:
        await play_alone(member, rightly)
    assert RISK not in public(server)  # There was none to lose.

    await world.wait_until("21:00")
    await play_alone(ann, rightly)
    await play_alone(bob, typing("asdf qwer"))
    await world.wait_until("21:59")
    assert RISK not in public(server)
    await world.wait(60)
    assert "1-day streak ends tonight, unless one more of you plays" in server.in_channel()[-1].text
    await world.restart()
    manager = server.person("Head", manager=True).in_group
    await manager.say("/group setup")
    await manager.fill("Evening", "21:20")
    await world.wait_until("22:20")
    await world.wait_until("22:20")  # It has lapsed.
    assert public(server).count(RISK) == 1


async def test_a_round_under_way_is_waited_for_and_a_late_reminder_is_dropped(world, server, pair):
    ann, bob = pair
    for member in pair:
        await play_alone(member, rightly)
    await world.db.run(timers.remove, "group.reminder:1")  # As in a group from before there were any.
    await world.wait(86400)
    await world.wait_until("21:59")
    await world.wait(50)
    await ann.tap("Start the round")
    await world.wait(10)
    await play_live(world, {ann: rightly, bob: wrongly})
    await world.wait(120)
    await world.wait_until("21:00")
    await world.wait_until("22:31")  # As if the bot had been down.
    assert RISK not in public(server) and await world.db.run(timers.get, "group.reminder:1")


async def test_a_late_invitation_is_itself_the_reminder(world, server, pair):
    manager = server.person("Head", manager=True).in_group
    await manager.say("/group setup")
    await manager.fill("Evening", "23:30")
    await world.wait_until("23:30")
    for member in pair:
        await play_alone(member, rightly)
    for at in ("22:30", "23:30", "00:30"):
        await world.wait_until(at)
    assert public(server).count(RISK) == 1 and "A round of" in server.in_channel()[-1].text
