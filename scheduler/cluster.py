"""On PostgreSQL: takes people's events from the inbox, and pushes and tasks from Procrastinate,
beside any number of other processes."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import procrastinate
import psycopg
import sqlalchemy as sa
from procrastinate.exceptions import ConnectorException
from procrastinate.worker import Worker
from psycopg_pool import AsyncConnectionPool
from sqlalchemy.dialects.postgresql import JSONB

from core.db import postgres
from core.db.engine import Database, Tx
from core.queues import inbox, jobs
from core.queues.tasks import tasks
from scheduler.dispatch import Dispatcher
from scheduler.runner import Runner

log = logging.getLogger(__name__)

HEARTBEAT = 2.0
DEAD_AFTER = 10.0
_PATIENCE = 3.0  # For workers to stop of their own accord.
_AT_ONCE = [
    (jobs.TASKS, 48),
    (jobs.SPEECH, jobs.NOTES_AT_ONCE),
    (jobs.PUSHES, 1),
    (jobs.BULK, 2),
]
_JOBS = sa.table(
    "procrastinate_jobs",
    sa.column("id"),
    sa.column("queue_name"),
    sa.column("task_name"),
    sa.column("status"),
    sa.column("worker_id"),
    sa.column("args", JSONB),
)
_NUMBER = _JOBS.c.args["number"].as_integer()
_STATUS = sa.cast(_JOBS.c.status, sa.Text)


def _is_live(name: str, number: Any) -> sa.Exists:
    return sa.exists().where(_JOBS.c.task_name == name, number == _NUMBER, _STATUS.in_(["todo", "doing"]))


def defer_orphans(tx: Tx) -> None:
    """Rows that have no job: after a restore or a move from SQLite, or if a job was lost."""
    if not tx.execute(sa.select(sa.func.pg_try_advisory_xact_lock(postgres.lock_key("orphans")))).scalar():
        return
    # An earlier version gave people's events jobs too.
    tx.execute(sa.delete(_JOBS).where(_JOBS.c.queue_name.endswith(f".{jobs.TURNS}")))
    entries = inbox.entries
    pushes = (entries.c.state == inbox.State.WAITING, entries.c.is_job)
    for entry in entries.where(tx, *pushes, ~_is_live("event", entries.c.id)):
        if jobs.is_for_workers(tx, entry.platform):
            jobs.defer_event(tx, entry.platform, entry.id, entry.lane, entry.is_job)
    for task in tasks.where(tx, ~_is_live("task", tasks.c.id)):
        if jobs.is_for_workers(tx, task.platform):
            jobs.defer_task(tx, task.platform, task.id, task.lane, task.learner_id, task.is_job)


def _held_by(tx: Tx, worker_ids: Sequence[int]) -> set[int]:
    held = sa.select(_JOBS.c.id).where(sa.text("status = 'doing'"), _JOBS.c.worker_id.in_(worker_ids))
    return set(tx.execute(held).scalars())


async def _stop(parts: Sequence[asyncio.Task[Any]]) -> None:
    """The connection pool sometimes swallows a cancellation, so it is repeated."""
    while running := [part for part in parts if part.cancel()]:
        await asyncio.wait(running, timeout=_PATIENCE)


class Cluster:
    def __init__(self, db: Database, url: str, platform: str, dispatcher: Dispatcher, runner: Runner) -> None:
        self._platform = platform
        self._db = db
        self._url = postgres.plain_url(url)
        self._dispatcher = dispatcher
        self._runner = runner
        self._jobs_under_way: set[int | None] = set()

    async def run(self) -> None:
        parts = [
            asyncio.create_task(self._forever(work))
            for work in (self._work, self._relay_wakes, self._dispatcher.run)
        ]
        try:
            await asyncio.wait(parts)
        finally:
            await _stop(parts)

    async def _forever(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await work()
            except Exception as failure:
                log.warning("Lost the database (%s), and will connect again", type(failure).__name__)
            await asyncio.sleep(1)

    async def _relay_wakes(self) -> None:
        async with await psycopg.AsyncConnection.connect(self._url, autocommit=True) as connection:
            await connection.execute(f"LISTEN {postgres.CHANNEL}")
            async for notice in connection.notifies():
                self._db.hear(notice.payload)

    async def _do(self, job_id: int | None, work: Awaitable[None]) -> None:
        self._jobs_under_way.add(job_id)
        try:
            await work
        finally:
            self._jobs_under_way.discard(job_id)

    async def _dropped_by(self, workers: Sequence[Worker]) -> set[int]:
        """A job whose end was never recorded would hold its lock for as long as its worker lives."""
        worker_ids = [worker.worker_id for worker in workers if worker.worker_id]
        return await self._db.run(_held_by, worker_ids) - self._jobs_under_way

    async def _take_over(self, app: procrastinate.App, workers: Sequence[Worker]) -> None:
        dropped_before: set[int] = set()  # Seen once, a job may only be starting or ending.
        for round_ in itertools.count():
            stalled = await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=DEAD_AFTER)
            dropped = await self._dropped_by(workers)
            for job_id in {job.id for job in stalled if job.id} | (dropped & dropped_before):
                with suppress(ConnectorException):  # Another process got there first.
                    await app.job_manager.retry_job_by_id_async(job_id, datetime.now(UTC))
            dropped_before = dropped
            if round_ % 30 == 0:
                await self._db.run(defer_orphans)
            await asyncio.sleep(HEARTBEAT)

    async def _work(self) -> None:
        pool: Any = AsyncConnectionPool(self._url, min_size=1, max_size=4, timeout=5, open=False)
        try:
            await pool.open()
            await self._work_with(pool)
        finally:
            await pool.close(timeout=1)

    async def _work_with(self, pool: Any) -> None:
        """Returns or raises when any part has stopped, so that all of them start afresh."""
        app = procrastinate.App(connector=procrastinate.PsycopgConnector())

        @app.task(name="event", retry=procrastinate.RetryStrategy(wait=1), pass_context=True)
        async def handle_event(context: procrastinate.JobContext, number: int) -> None:
            await self._do(context.job.id, self._dispatcher.see_through(number))

        @app.task(name="task", retry=procrastinate.RetryStrategy(wait=1), pass_context=True)
        async def perform_task(context: procrastinate.JobContext, number: int) -> None:
            await self._do(context.job.id, self._runner.see_through(number))

        async with app.open_async(pool):
            workers: list[Any] = [
                Worker(
                    app,
                    queues=[f"{self._platform}.{queue}"],
                    name=queue,
                    concurrency=at_once,
                    fetch_job_polling_interval=0.5 if queue in (jobs.TASKS, jobs.SPEECH) else 2,
                    shutdown_graceful_timeout=0.5,
                    delete_jobs="always",
                    install_signal_handlers=False,
                    update_heartbeat_interval=HEARTBEAT,
                )
                for queue, at_once in _AT_ONCE
            ]
            watch = asyncio.create_task(self._take_over(app, workers))
            parts = [watch, *(asyncio.create_task(worker.run()) for worker in workers)]
            # Gathered from the start, so that a part that fails after the wait was given up is still heard.
            ended = asyncio.gather(*parts, return_exceptions=True)
            try:
                done, _ = await asyncio.wait(parts, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
            finally:
                while not ended.done():
                    watch.cancel()
                    for worker in workers:
                        worker.stop()
                    await asyncio.wait([ended], timeout=0.1)
