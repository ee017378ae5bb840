import asyncio
import gc
import weakref

import pytest
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import JobManager

from benchmarks.crashes import crashes
from bot.running.wiring import open_services
from core.chat import Incoming, Kind
from core.queues import inbox
from scheduler import cluster
from scheduler.dispatch import Dispatcher
from tests.fakes.people import until
from tests.fakes.postgres import Postgres


async def test_fifty_kills_lose_no_message_and_apply_none_twice(tmp_path):
    found = await crashes(50, tmp_path, least_answers=9)
    assert found["lost"] == found["applied twice"] == 0 and found["answers"] > 8


@pytest.mark.postgres
async def test_workers_are_killed_and_the_database_crashes(tmp_path):
    with Postgres() as server:
        found = await crashes(8, tmp_path, postgres=server, url=server.url, least_answers=5)
    assert found["lost"] == found["applied twice"] == 0 and found["answers"] > 4


def failing_once(original):
    failures = [ConnectorException()]

    async def attempt(*arguments, **keywords):
        if failures:
            raise failures.pop()
        return await original(*arguments, **keywords)

    return attempt


@pytest.mark.postgres
@pytest.mark.logs_errors
@pytest.mark.parametrize("is_handled", [True, False])
async def test_a_job_whose_end_cannot_be_recorded_lets_go_of_its_lane(
    world, learner, monkeypatch, is_handled
):
    """The worker outlives the database's failure, so nobody takes it for dead."""
    if is_handled:
        monkeypatch.setattr(JobManager, "finish_job", failing_once(JobManager.finish_job))
    else:
        monkeypatch.setattr(Dispatcher, "see_through", failing_once(Dispatcher.see_through))
        monkeypatch.setattr(JobManager, "retry_job", failing_once(JobManager.retry_job))
    async with asyncio.timeout(60):
        assert "Added: one" in await learner.say("/add one | 一")
        assert "Added: two" in await learner.say("/add two | 二")
    gc.collect()  # Or the failed job would be logged during a later test.


@pytest.mark.postgres
@pytest.mark.parametrize("has_one_failed", [True, False])
async def test_stopping_while_the_database_hangs_leaves_no_failure_unheard(
    world, monkeypatch, caplog, has_one_failed
):
    """An unheard one is logged as an error whenever the collector next runs."""
    asked, gives_up = [], asyncio.Event()

    async def hang_and_fail(_):
        asked.append(weakref.ref(asyncio.current_task()))
        if len(asked) > 1 or not has_one_failed:
            await gives_up.wait()
        raise ConnectorException

    await world.stop()
    monkeypatch.setattr(cluster, "_PATIENCE", 0.2)
    monkeypatch.setattr(JobManager, "register_worker", hang_and_fail)
    await world.start()
    await until(lambda: len(asked) >= len(cluster._AT_ONCE))
    await world.stop()
    gives_up.set()
    await asyncio.sleep(0.05)
    gc.collect()
    assert [worker() for worker in asked] == [None] * len(asked)
    assert "never retrieved" not in caplog.text


@pytest.mark.postgres
async def test_a_lane_belongs_to_one_process_until_it_asks_again_or_dies(world):
    def event(number, who):
        return Incoming(str(number), Kind.TEXT, who, who, 0.0, "hello")

    async def taken_by(db, most=2):
        return [entry.event_id for entry in await db.run(inbox.take_turns, "discord", held=[], most=most)]

    await world.db.run(inbox.store, [event(n, f"discord:{who}") for n, who in enumerate("aabcb")])
    with open_services(world.services.settings) as other:
        assert await taken_by(other.db, 1) == ["0"]
        assert await taken_by(world.db) == ["2", "3"]
        assert await taken_by(other.db, 9) == ["0", "1"]
    while await taken_by(world.db) != ["0", "1"]:  # The server takes a moment to notice.
        await asyncio.sleep(0.01)
