"""A page that only reads neither waits for the writer nor holds it up."""

import asyncio
import re
import threading
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.console import health
from bot.console.server import listening
from bot.console.visit import PAGES
from core.classroom import access, overview
from core.learners.store import update
from tests.fakes.classroom import signed_in, sit

GIVE_UP_AFTER = 60  # Only so that a failure ends.
EXPORT = "/admin/classes/{group_id}/export/{what}"  # It writes a line of the audit log.
SYSTEM = "/admin/system"  # It reports on the writer.
RECORDING = "/admin/classes/{group_id}/recordings/{id}"  # This class has none.
READING_PAGES = [
    path for path, method, _ in PAGES if method == "GET" and path not in (EXPORT, SYSTEM, RECORDING)
]


@asynccontextmanager
async def writer_held(db):
    held = threading.Event()
    released = threading.Event()

    def block(_tx):
        held.set()
        released.wait()

    blocking = asyncio.create_task(db.run(block))
    try:
        assert await asyncio.to_thread(held.wait, GIVE_UP_AFTER)
        async with asyncio.timeout(GIVE_UP_AFTER):
            yield
    finally:
        released.set()
        await blocking


@pytest.fixture
async def owners_console(world, teacher, member):
    """The teacher is the operator too, and the class has answers, homework and a lesson."""
    await world.db.run(update, await teacher.learner(), is_owner=True)
    async with listening(world.services), signed_in(teacher) as visit:
        await visit("/homework", concepts="risk", count="5", due="2027-03-03")
        await world.wait(1)
        await member.tap("Start")
        await sit(member, lambda item: False)
        await visit("/lessons", x="1")
        yield visit


@pytest.fixture
async def http(world, owners_console):
    async with aiohttp.ClientSession(world.services.console_url) as session:
        yield session


async def test_pages_are_the_same_while_the_writer_is_busy(world, owners_console):
    addresses = [re.sub("{.*?}", "1", path.replace("{learner_id}", "2")) for path in READING_PAGES]
    usual = {address: await owners_console(address) for address in addresses}
    async with writer_held(world.db):
        assert {address: await owners_console(address) for address in addresses} == usual


async def test_refusals_and_metrics_need_no_writer(world, owners_console, http):
    async with writer_held(world.db):
        await owners_console("/pupils/99", 404)
        await owners_console("/lessons/99/slides", 404)
        await owners_console("/admin/classes/99", 404)
        await owners_console("/deck?from=x", 400)
        assert (await http.get("/admin")).status == 401
        assert "mynah_learners 2.0" in await (await http.get("/metrics")).text()


async def test_health_shows_a_stuck_writer(world, owners_console, http, monkeypatch):
    async with writer_held(world.db):
        with monkeypatch.context() as patched:
            patched.setattr(health, "DATABASE_PATIENCE", 0.2)
            answer = await http.get("/healthz")
            page = await owners_console(SYSTEM)
    assert answer.status == 503
    assert (await answer.json())["checks"] == {"database": False}
    assert "✗ Database" in page and "Drafted a lesson" in page
    assert (await http.get("/healthz")).status == 200


@pytest.mark.parametrize("name", ["mastery.csv", "answers.csv"])
async def test_an_export_needs_the_writer_only_for_its_audit_line(world, owners_console, monkeypatch, name):
    wants_to_write = asyncio.Event()
    run = world.db.run

    async def watched(work, *arguments, **keywords):
        if arguments == ("export", name):
            wants_to_write.set()
        return await run(work, *arguments, **keywords)

    monkeypatch.setattr(world.db, "run", watched)
    async with writer_held(world.db):
        export = asyncio.create_task(owners_console(f"/export/{name}"))
        await wants_to_write.wait()
        assert not export.done()
    assert "User11" in await export
    [entry] = await world.db.read(access.latest_changes, most=1)
    assert (entry.action, entry.detail) == ("export", name)


async def test_a_slow_page_holds_up_no_answer_and_fails_no_check(owners_console, member, http, monkeypatch):
    began = threading.Event()
    released = threading.Event()
    heat_map_of = overview.heat_map_of

    def slowly(*arguments, **keywords):
        found = heat_map_of(*arguments, **keywords)
        began.set()
        released.wait()
        return found

    monkeypatch.setattr(overview, "heat_map_of", slowly)
    page = asyncio.create_task(owners_console(""))
    try:
        assert await asyncio.to_thread(began.wait, GIVE_UP_AFTER)
        async with asyncio.timeout(GIVE_UP_AFTER):
            assert "/learn" in await member.say("/help")
            assert (await http.get("/healthz")).status == 200
    finally:
        released.set()
    assert "User11" in await page
