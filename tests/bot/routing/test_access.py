import re
from collections import Counter

import pytest


def code_in(text):
    return re.search(r"start=(\w+)", text)[1]


@pytest.fixture
async def owner(world):
    await world.restart(access="invite")
    person = world.on_telegram()
    assert "You're the owner" in await person.say(f"/start {code_in(world.announced[-1])}")
    return person


async def test_a_stranger_needs_an_invitation_that_works_once(world, owner):
    guest, stranger = world.on_telegram(2), world.on_telegram(3, "zh-hans")
    assert "需要邀请" in await stranger.say("/learn")
    code = code_in(await owner.say("/invite"))
    await owner.say(f"/start {code}")
    assert "time zone" in await guest.say(f"/start {code}")
    assert "已被使用" in await stranger.say(f"/start {code}")
    assert await stranger.learner() is None
    assert "Only the owner" in await guest.say("/invite")


async def test_there_is_one_owner(world, owner):
    assert "has been used" in await world.on_telegram(2).say(f"/start {code_in(world.announced[1])}")
    await world.restart()
    assert "owner" not in world.announced[-1]


async def test_a_flood_is_cut_off_with_one_warning(world):
    await world.restart(rate_limit=10)
    flooder = world.on_telegram()
    for _ in range(30):
        world.api.write(1, text="/stats")
    assert "Your progress" in await world.on_telegram(2).say("/stats")
    # Progress is read away from the writer, so the warning does not wait for it.
    assert Counter(m.text[:6] for m in flooder.seen()) == {"📊 Your": 10, "That's": 1}
    await world.wait(60)
    assert "Your progress" in await flooder.say("/stats")


async def test_a_button_cannot_reach_another_learners_card(world):
    author, other = world.on_telegram(1), world.on_telegram(2)
    await author.say("/add project falcon | 猎鹰计划")
    await other.say("/help")
    assert "falcon" not in await other.press((other.last, author.button("Edit")[1]))
