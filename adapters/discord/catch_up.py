"""Discord does not replay what was sent while the bot was away, so recent DMs are read back."""

import asyncio
import logging
from collections import defaultdict

import discord

from adapters.discord.events import from_message
from core.chat import Incoming, Kind
from core.db.engine import Database, Tx
from core.queues import inbox
from core.queues.cursors import Cursor, cursors

log = logging.getLogger(__name__)

# Within the time for which the inbox remembers ids, so that nothing read back is applied twice.
RECENT_SECONDS = 2 * 86400
MOST_READ_BACK = 100


def _store(tx: Tx, events: list[Incoming]) -> None:
    inbox.store(tx, events)
    in_order = [event for event in events if event.kind != Kind.EDIT]  # An edit has no place in order.
    for event in in_order[-1:]:
        cursors.put(tx, Cursor(event.who, event.id.partition(":")[2], tx.now))


def _recent(tx: Tx) -> dict[str, int]:
    cursors.remove_where(tx, cursors.c.at < tx.now - RECENT_SECONDS)
    return {cursor.who: int(cursor.message_id) for cursor in cursors.where(tx)}


class CatchUp:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client, self._db = client, db
        self._behind: dict[str, int] = {}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def note_gap(self) -> None:
        self._behind = await self._db.run(_recent) | self._behind

    async def read_all(self) -> None:
        for who in list(self._behind):
            await self.store(who)

    async def store(self, who: str, event: Incoming | None = None) -> None:
        """What a person sent earlier is stored before what they send now."""
        async with self._turns[who]:
            missed = await self._missed(who, self._behind.pop(who)) if who in self._behind else []
            await self._db.run(_store, [*missed, event] if event else missed)

    async def _missed(self, who: str, after: int) -> list[Incoming]:
        try:
            channel = await self._client.create_dm(discord.Object(int(who.partition(":")[2])))
            history = channel.history(limit=MOST_READ_BACK, after=discord.Object(after), oldest_first=True)
            return [event async for message in history if (event := from_message(message))]
        except Exception as failure:  # What they send now, and everyone else's DMs, must not be lost too.
            log.warning("Could not read back a Discord DM: %s", type(failure).__name__)
            return []
