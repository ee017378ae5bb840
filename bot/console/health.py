"""How the installation is doing, for the console and for monitoring."""

import asyncio
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.services import Services
from core.db.engine import Tx
from core.ports import Watched
from core.queues import inbox, outbox
from core.queues.tasks import tasks

STUCK_AFTER = 300


class Queue(NamedTuple):
    name: str
    waiting: int
    oldest_seconds: int


def queues(tx: Tx) -> list[Queue]:
    def measured(name: str, since: Any, *conditions: sa.ColumnElement[bool]) -> Queue:
        count, oldest = tx.execute(sa.select(sa.func.count(), sa.func.min(since)).where(*conditions)).one()
        return Queue(name, count, round(tx.now - oldest) if count else 0)

    entries, messages = inbox.entries.c, outbox.messages.c
    served = ["telegram", "discord"]  # A terminal's messages wait for someone to open it.
    return [
        measured(
            "inbox",
            entries.stored_at,
            entries.state == inbox.State.WAITING,
            entries.platform.in_(served),
            entries.is_job.is_(False),
        ),
        measured(
            "jobs",
            entries.stored_at,
            entries.state == inbox.State.WAITING,
            entries.platform.in_(served),
            entries.is_job,
        ),
        measured(
            "outbox", messages.queued_at, messages.state == outbox.State.OPEN, messages.platform.in_(served)
        ),
        measured("tasks", tasks.c.queued_at),
        measured("parked", entries.stored_at, entries.state == inbox.State.PARKED),
    ]


def _configured(services: Services) -> list[str]:
    settings = services.settings
    tokens = {"telegram": settings.telegram_bot_token, "discord": settings.discord_bot_token}
    return [name for name, token in tokens.items() if token]


def _trouble_of(services: Services, name: str) -> str:
    if (platform := services.platforms.get(name)) is None:
        return "not-running"
    return platform.trouble if isinstance(platform, Watched) else ""


def troubles(services: Services) -> dict[str, str]:
    """What is wrong with each platform that is not working, as this process sees it."""
    return {name: trouble for name in _configured(services) if (trouble := _trouble_of(services, name))}


async def checks(services: Services) -> dict[str, bool]:
    try:
        waiting = await asyncio.wait_for(services.db.run(queues), 5)
    except (TimeoutError, sa.exc.DBAPIError):
        return {"database": False}
    connected = {name: not _trouble_of(services, name) for name in _configured(services)}
    return {"database": True, "inbox": waiting[0].oldest_seconds < STUCK_AFTER} | connected
