"""Telegram sends an album as separate messages, and never says which is the last."""

import time
from contextlib import suppress
from dataclasses import replace

from cryptography.exceptions import InvalidTag

from core.chat import Enclosure, Incoming
from core.db.engine import Database, Tx
from core.errors import NotYet
from core.queues import inbox

QUIET_SECONDS = 1.0
_MOST_LOOKED_AT = 50


def _parts(tx: Tx, lane: str, album: str) -> list[tuple[inbox.Entry, Incoming]]:
    entries = inbox.entries
    waiting = (entries.c.state == inbox.State.WAITING, entries.c.lane == lane, entries.c.is_job.is_(False))
    found = []
    for entry in entries.where(tx, *waiting, order=[entries.c.id], limit=_MOST_LOOKED_AT):
        with suppress(InvalidTag, ValueError):
            found.append((entry, inbox.unseal(tx, entry.payload)))
    return [(entry, event) for entry, event in found if event.album == album]


def _as_one(parts: list[Incoming]) -> Incoming:
    first, *rest = parts
    return replace(
        first,
        text="\n".join(dict.fromkeys(part.text for part in parts if part.text)),
        mentioned=any(part.mentioned for part in parts),
        others=(*first.others, *(Enclosure(part.kind, part.file) for part in rest)),
    )


def _merge(tx: Tx, lane: str, album: str) -> Incoming | None:
    """The first entry takes the whole album over, and the rest are done."""
    if not (parts := _parts(tx, lane, album)):
        return None
    whole = _as_one([event for _, event in parts])
    inbox.entries.set(tx, parts[0][0].id, payload=inbox.seal(tx, whole))
    for entry, _ in parts[1:]:
        inbox.claim(tx, entry)
    return whole


class Albums:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._counted: dict[str, tuple[int, float]] = {}  # How many parts each had, and since when.

    async def whole(self, event: Incoming) -> Incoming:
        """Raises NotYet while parts may still come, which keeps their sender's later messages in order."""
        if not event.album or event.others:
            return event
        parts = {part.id: part for _, part in await self._db.run(_parts, event.who, event.album)}
        if event.id not in parts or parts[event.id].others:  # Merged since it was read.
            return parts.get(event.id, event)
        count = len(parts)
        now = time.monotonic()
        counted, since = self._counted.get(event.album, (0, now))
        if count != counted:
            since = now
        if now < since + QUIET_SECONDS:
            self._counted[event.album] = (count, since)
            raise NotYet(since + QUIET_SECONDS - now)
        del self._counted[event.album]
        return await self._db.run(_merge, event.who, event.album) or event
