"""Clearing out what is kept only for a while."""

from bot.services import Services
from core.accounts.retention import remove_some_expired
from core.classroom import adopting
from core.collection import staging
from scheduler import tick


async def tidy(services: Services) -> None:
    settings = services.settings
    while await services.db.run(
        remove_some_expired, trace_days=settings.trace_days, history_days=settings.history_days
    ):
        pass
    await staging.discard_abandoned(services.db)
    await adopting.finish_interrupted(services.db)
    await tick.tidy(services.db)
