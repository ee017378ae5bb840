"""What handlers and tasks may reach beyond their own transaction."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.settings import Settings
from core.chat import Incoming, platform_of
from core.db.engine import Database
from core.errors import Refusal
from core.ports import Platform


@dataclass
class Services:
    settings: Settings
    db: Database
    platforms: dict[str, Platform] = field(default_factory=dict)
    # For platforms where a link can carry a code to /start.
    links: dict[str, Callable[[str], str]] = field(default_factory=dict)

    async def fetch(self, event: Incoming) -> bytes:
        if event.file is None:
            raise Refusal("download-failed")
        return await self.platforms[platform_of(event.chat)].fetch(event.file)
