"""Wires the parts together."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy.exc import DatabaseError

import bot.features  # noqa: F401  It fills the catalogue.
from adapters.hub.route import reach_hub_by
from adapters.language.encoder import Encoder
from adapters.limits import MESSAGE_LIMITS
from adapters.terminal.platform import is_terminal
from bot.routing.conversation import Conversation
from bot.running import retention
from bot.running.data_folder import BACKUPS, KEY_FILE, engine_for, opening_lock
from bot.services import Services, make_listener, make_speaker
from bot.services.models import Models
from bot.services.recollection import Recollection
from bot.settings import Settings
from core import idle
from core.accounts import erasing
from core.accounts.master_key import vault_for
from core.cards import starter
from core.clock import Clock, SystemClock
from core.db import migrate
from core.db.encryption import is_encrypted
from core.db.engine import Database
from core.errors import SetupError
from core.ports import Platform
from core.queues.backlog import unfinished
from scheduler import tick
from scheduler.courier import Courier
from scheduler.dispatch import Dispatcher
from scheduler.runner import Runner

log = logging.getLogger(__name__)


@contextmanager
def open_services(settings: Settings, clock: Clock | None = None) -> Iterator[Services]:
    folder = settings.data_dir.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with opening_lock(folder):
            migrate.upgrade(engine := engine_for(settings), folder / BACKUPS)
            with engine.begin() as connection:
                vault = vault_for(connection, settings.master_key, folder / KEY_FILE)
                encrypted = is_encrypted(connection)
    except (OSError, DatabaseError) as failure:
        reason = failure.strerror if isinstance(failure, OSError) else failure.orig
        if settings.database_url and isinstance(failure, DatabaseError):
            raise SetupError(
                f"Cannot use PostgreSQL ({str(reason).splitlines()[0]}): check MYNAH_DATABASE_URL."
            ) from None
        if "malformed" in str(reason) or "not a database" in str(reason):
            raise SetupError(
                f"The database in {folder} is damaged: run mynah restore with a backup."
            ) from None
        raise SetupError(
            f"Cannot use {folder} ({reason}): set MYNAH_DATA_DIR to a folder you can write to."
        ) from None
    # The database's thread gives up the interpreter at every statement, and must get it back quickly.
    sys.setswitchinterval(0.0005)
    idle.share_one_heap()
    reach_hub_by(settings.proxy, settings.hub_mirror)
    db = Database(engine, vault, clock or SystemClock(), MESSAGE_LIMITS)
    try:
        yield Services(
            settings,
            db,
            make_listener(settings),
            make_speaker(settings, vault, encrypted=encrypted),
            Models(settings, db),
            Recollection(db, Encoder(settings.embedding_model)),
            Encoder(settings.entailment_base),
        )
    finally:
        db.close()


@asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    running = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        yield
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


@asynccontextmanager
async def serving(services: Services, platform: Platform) -> AsyncIterator[None]:
    """Work through one platform's inbox, tasks and outbox."""
    db = services.db
    conversation = Conversation(services)
    await db.run(starter.install)
    services.platforms[platform.name] = platform
    dispatcher = Dispatcher(
        db, platform.name, conversation.handle, conversation.apologise, conversation.examine
    )
    runner = Runner(db, platform.name, conversation.perform, conversation.apologise)
    if services.settings.database_url and not is_terminal(platform.name):
        from scheduler.cluster import Cluster

        work = [Cluster(db, services.settings.database_url, platform.name, dispatcher, runner).run()]
    else:
        work = [dispatcher.run(), runner.run()]
    try:
        async with in_background(*work, Courier(db, platform, conversation).run()):
            yield
    finally:
        del services.platforms[platform.name]


async def _keep_in_step(scheduler: Any) -> None:
    """APScheduler plans by the wall clock, so it would sleep through all the time that a clock gives back."""
    while True:
        await asyncio.sleep(1)
        now = datetime.now(UTC)
        for job in scheduler.get_jobs():
            interval = getattr(job.trigger, "interval", None)
            if interval and job.next_run_time - now > 2 * interval:
                job.reschedule("interval", seconds=interval.total_seconds())


@asynccontextmanager
async def ticking(services: Services) -> AsyncIterator[None]:
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None})

    async def guarded(work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except asyncio.CancelledError:
            pass  # The scheduler would log a clean stop as a failure.
        except DatabaseError as failure:
            log.warning(
                "The database is full or away (%s), so scheduled work waits", type(failure.orig).__name__
            )

    scheduler.add_job(
        guarded, "interval", seconds=1, args=[partial(tick.tick, services.db, services.platforms)]
    )
    scheduler.add_job(guarded, "interval", minutes=10, args=[partial(retention.tidy, services)])
    tidy_notes = partial(asyncio.to_thread, services.speaker.tidy)
    scheduler.add_job(guarded, "interval", hours=1, args=[tidy_notes], next_run_time=datetime.now(UTC))
    unload = partial(asyncio.to_thread, idle.unload_unused_for, services.settings.idle_seconds)
    scheduler.add_job(guarded, "interval", minutes=1, args=[unload])
    # Once, for those who were forgotten under a version that left traces.
    scheduler.add_job(guarded, args=[partial(services.db.run, erasing.sweep)])
    scheduler.start()
    try:
        async with in_background(_keep_in_step(scheduler)):
            yield
    finally:
        scheduler.pause()
        await asyncio.sleep(0.01)  # Lets a job that was just submitted begin.
        scheduler.shutdown(wait=False)
        await asyncio.sleep(0.01)


async def settled(services: Services, platform: str) -> None:
    """Wait until everything stored for a platform has been handled and sent."""
    pause = 0.005
    while await services.db.run(unfinished, platform):
        await asyncio.sleep(pause)
        pause = min(1.2 * pause, 0.05)  # Each look takes a turn on the writer from the work itself.
