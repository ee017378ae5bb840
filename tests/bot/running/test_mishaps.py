"""A wrong clock, a lost key, a full disk."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from apscheduler.schedulers import base

from bot.running import loop, retention, wiring
from bot.running.supported import NEWEST, OLDEST, objection
from core.cards.store import cards, decks
from core.collection import importing, staging
from core.collection.editing import new_card
from core.errors import SetupError
from core.vault import new_key
from scheduler import tick
from tests.fakes.model_server import KEY, ModelServer
from tests.fakes.people import until

WEEK = 7 * 86400


async def test_pushes_go_on_after_the_clock_jumps_ahead_and_back(world, teacher):
    await world.wait_until("07:50")
    start = world.clock.time
    await world.wait(WEEK + 600)
    await world.wait(-WEEK - 600)
    for day in range(1, 9):
        counts = len(teacher.seen()), len(teacher.in_group.seen())
        await world.wait(start + (day - 1) * 86400 + 600 - world.clock.time)
        assert len(teacher.seen()) > counts[0] and len(teacher.in_group.seen()) > counts[1], day
        await teacher.say("/due")


async def test_a_tap_from_the_future_does_not_lock_someone_out(world, learner):
    await world.restart(rate_limit=60)
    world.clock.time += WEEK
    await learner.tap("Quiz me")
    world.clock.time -= WEEK
    assert "/learn" in await learner.say("/help")


async def test_the_tick_itself_outlasts_a_jump(world, monkeypatch):
    ticks, ahead = [], timedelta(days=7)

    class Wrong(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + ahead

    async def counted(*_):
        ticks.append(ahead)

    monkeypatch.setattr(tick, "tick", counted)
    monkeypatch.setattr(base, "datetime", Wrong)
    monkeypatch.setattr(wiring, "datetime", Wrong)
    async with wiring.ticking(world.services):
        await until(lambda: ticks)
        ahead = timedelta()
        await until(lambda: ticks.count(ahead) >= 2, 20)


@pytest.mark.sqlite
async def test_a_lost_key_stops_the_start_if_anything_needs_it(world, pupil):
    file = world.folder / "data/master.key"
    key = file.read_text()
    file.unlink()
    with pytest.raises(SetupError, match=r"master.key is missing, and model keys .* \(1\)"):
        await world.restart()
    assert not file.exists()
    with pytest.raises(SetupError, match="another master key"):
        await world.restart(master_key=new_key())
    await world.restart(master_key=key)
    assert "OK." in await pupil.say("hello")


@pytest.mark.sqlite
async def test_a_lost_key_that_sealed_nothing_is_replaced_with_a_word(world, learner, caplog):
    (world.folder / "data/master.key").unlink()
    await world.restart()
    [warning] = [record for record in caplog.records if record.levelno == logging.WARNING]
    assert "master.key is missing" in warning.getMessage() and "/learn" in await learner.say("/help")


async def test_a_key_that_is_gone_for_good_can_be_given_up(mynah, tmp_path):
    async with ModelServer() as llm:
        await mynah(
            "chat", typed=f"/add scope | 范围\n/model {llm.url} m {KEY}\n", MYNAH_LLM_ALLOWED_HOSTS=llm.host
        )
    (tmp_path / "data/master.key").unlink()
    assert "rotate-key --lost" in await mynah("stats", status=1)
    assert "Gave up 1" in await mynah("rotate-key", "--lost")
    told = await mynah("chat", typed="/cards\n")
    assert "connect it again" in told and "scope" in told


def limit_pages(tx, spare):
    used = tx.connection.exec_driver_sql("PRAGMA page_count").scalar()
    tx.connection.exec_driver_sql(f"PRAGMA max_page_count={used + spare}")


@pytest.mark.sqlite
async def test_an_import_that_fills_the_disk_says_so_and_leaves_nothing(world, learner):
    before = await world.db.run(cards.count)
    deck = "\n".join(f"word number {n},第{n}个" for n in range(5000)).encode()
    await world.db.run(limit_pages, 60)
    assert "disk is full" in await learner.send_file("big.csv", deck)
    assert await world.db.run(cards.count) == before
    assert await world.db.run(decks.count, decks.c.kind == "staging") == 0
    await world.db.run(limit_pages, 10**6)
    assert "5,000" in await learner.send_file("big.csv", deck)


@pytest.mark.sqlite
async def test_an_import_stops_while_there_is_still_room_to_take_it_back(world, learner, monkeypatch):
    def used():
        return sum(path.stat().st_size for path in (world.folder / "data").glob("mynah.db*"))

    size, before = used() + staging.ROOM_TO_LEAVE + 300_000, await world.db.run(cards.count)
    monkeypatch.setattr(staging.shutil, "disk_usage", lambda _: SimpleNamespace(free=size - used()))
    deck = "\n".join(f"word number {n},第{n}个" for n in range(30_000)).encode()
    assert "disk is full" in await learner.send_file("big.csv", deck)
    assert await world.db.run(cards.count) == before


async def test_cards_staged_before_a_crash_are_cleared_away_later(world, learner):
    before = await world.db.run(cards.count)
    await importing.stage(world.db, await learner.learner(), "cut", [importing.Row(1, new_card("a", "甲"))])
    await retention.tidy(world.services)
    assert await world.db.run(cards.count) == before + 1
    world.clock.time += staging.ABANDONED_AFTER + 1
    await retention.tidy(world.services)
    assert await world.db.run(cards.count) == before


def test_other_pythons_and_systems_are_refused_by_name():
    assert objection(OLDEST, "Linux", "aarch64") == objection(NEWEST, "Windows", "AMD64") == ""
    assert "this is 3.10" in objection((3, 10), "Linux", "x86_64")
    assert "this is 3.15" in objection((3, 15), "Linux", "x86_64")
    assert "Darwin on x86_64" in objection(OLDEST, "Darwin", "x86_64")


def test_windows_gets_a_selector_loop(monkeypatch):
    class Selector(asyncio.SelectorEventLoop):
        pass

    async def own_loop():
        return asyncio.get_running_loop()

    monkeypatch.setattr(asyncio, "SelectorEventLoop", Selector)
    monkeypatch.setattr(loop, "sys", SimpleNamespace(platform="win32"))
    assert isinstance(loop.run(own_loop()), Selector)
