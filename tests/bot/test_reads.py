"""Reads have connections of their own: they write nothing, hold up nobody, and can be stopped."""

import asyncio
import gc
import threading

import pytest
import sqlalchemy as sa

from bot.features import CATALOGUE
from core.collection import editing
from core.db.readers import MOST_AT_ONCE
from core.learners.store import learners, update
from tests.fakes.model_server import calls
from tests.fakes.people import until

GIVE_UP_AFTER = 60  # Only so that a failure ends.
ENDLESS = sa.text("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n WHERE i < 0")
# PostgreSQL runs on if a cancellation comes before the statement, and ENDLESS would fill its disk.
ENDLESS_SLEEP = sa.text("SELECT pg_sleep(3600)")
FAILED = '{"error": "The tool failed."}'
ARGUMENTS = {
    "query": "track",
    "word": "scope",
    "about": "work",
    "words": "scope",
    "pattern": "plural",
    "text": "We need touch base.",
    "wanted": "延期",
}


def never_ends(began):
    def read(tx, *_, **__):
        began.append(True)
        return tx.execute(ENDLESS_SLEEP if tx.is_postgres else ENDLESS).all()

    return read


async def test_a_read_cannot_write(world, learner):
    with pytest.raises(sa.exc.DBAPIError, match=r"read-?only"):
        await world.db.read(update, await learner.learner(), name="Changed")
    assert (await learner.learner()).name != "Changed"


async def test_a_read_sees_one_moment(world, learner):
    has_looked, has_changed = threading.Event(), threading.Event()

    def look_twice(tx):
        first = learners.count(tx)
        has_looked.set()
        has_changed.wait(GIVE_UP_AFTER)
        return first, learners.count(tx)

    reading = asyncio.create_task(world.db.read(look_twice))
    await until(has_looked.is_set)
    await world.db.run(learners.remove_where)
    has_changed.set()
    assert await reading == (1, 1)
    assert await world.db.read(learners.count) == 0


async def test_answers_are_marked_while_every_reader_is_busy(world, learner):
    began = []
    reads = [asyncio.create_task(world.db.read(never_ends(began))) for _ in range(MOST_AT_ONCE)]
    async with asyncio.timeout(GIVE_UP_AFTER):
        await until(lambda: len(began) == MOST_AT_ONCE)
        await learner.say("/quiz")
        assert "✅" in await learner.answer_rightly()
        for read in reads:
            read.cancel()
        assert await world.db.read(learners.count) == 1


async def test_closing_waits_for_reads_that_are_being_stopped(world, caplog):
    began = []
    reads = [asyncio.create_task(world.db.read(never_ends(began))) for _ in range(MOST_AT_ONCE)]
    await until(lambda: len(began) == MOST_AT_ONCE)
    for read in reads:
        read.cancel()
    await asyncio.gather(*reads, return_exceptions=True)
    world.db._readers.close()
    world.db._readers = None
    gc.collect()  # A task tells of a lost exception only when it is collected.
    assert "never retrieved" not in caplog.text


async def test_one_learners_search_holds_up_nobody_else(world, learner, monkeypatch):
    other = world.on_telegram(2)
    await other.onboard()
    began, released = threading.Event(), threading.Event()
    search = editing.search

    def slowly(*arguments, **keywords):
        began.set()
        released.wait(GIVE_UP_AFTER)
        return search(*arguments, **keywords)

    monkeypatch.setattr(editing, "search", slowly)
    await learner._write("/cards on track")
    await until(began.is_set)
    await other._write("/quiz")
    await until(lambda: "1/" in other.last.text, GIVE_UP_AFTER / 2)
    released.set()
    await world.settle()
    assert "We're on track" in learner.last.text


async def test_a_tools_timeout_stops_its_statement(world, llm, pupil, monkeypatch):
    began = []
    monkeypatch.setattr(editing, "search", never_ends(began))
    monkeypatch.setattr(CATALOGUE.tools["search_cards"], "timeout", 0.5)
    llm.will(calls(*[("search_cards", {"query": "track"})] * MOST_AT_ONCE))
    assert await pupil.say("go") == "OK."
    assert len(began) > MOST_AT_ONCE  # So each attempt gave its connection back.
    assert llm.results == [FAILED] * MOST_AT_ONCE


@pytest.mark.parametrize("has_studied", [False, True])
async def test_every_read_tool_works_without_the_writer(world, llm, pupil, has_studied):
    if has_studied:
        await pupil.say("/quiz")
        await pupil.finish()
        for request in ("/goal", "/plan", "/mood 4", "/note demo on Friday", "/path"):
            await pupil.say(request)
    await world.wait(86400)
    await pupil.say("/cancel")
    for tool in [tool for tool in CATALOGUE.tools.values() if not tool.writes]:
        required = tool.schema["function"]["parameters"].get("required", [])
        llm.will(calls((tool.name, {name: ARGUMENTS[name] for name in required})))
        await pupil.say("/ask go")
        assert llm.results[-1] != FAILED, tool.name
