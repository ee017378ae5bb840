"""How the installation is doing, for the console and for monitoring."""

import asyncio

from sqlalchemy.exc import DBAPIError

from bot.services import Services
from core.db.checks import ping
from core.db.engine import Database
from core.ports import Watched
from core.queues import backlog

STUCK_AFTER = 300
DATABASE_PATIENCE = 5
READER_PATIENCE = 1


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


async def _inbox_queue(db: Database) -> backlog.Queue:
    try:
        return await asyncio.wait_for(db.read(backlog.inbox_queue), READER_PATIENCE)
    except TimeoutError:
        # Slow pages may have taken every reader, which is no reason to have Mynah restarted.
        return await db.run(backlog.inbox_queue)


async def checks(services: Services) -> dict[str, bool]:
    try:
        async with asyncio.timeout(DATABASE_PATIENCE):
            await services.db.run(ping)  # Readers would answer even if no learner could be answered.
            inbox = await _inbox_queue(services.db)
    except (TimeoutError, DBAPIError):
        return {"database": False}
    connected = {name: not _trouble_of(services, name) for name in _configured(services)}
    return {"database": True, "inbox": inbox.oldest_seconds < STUCK_AFTER} | connected
