"""Hands stored events to the conversation: in order within a lane, people before jobs."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby

from cryptography.exceptions import InvalidTag
from pydantic import ValidationError
from sqlalchemy.exc import OperationalError

from core.chat import Incoming
from core.db.engine import Database, Tx
from core.errors import NotYet
from core.queues import inbox, outbox
from core.queues.jobs import is_for_workers
from scheduler.albums import Albums
from scheduler.loop import LOOK_AGAIN, work_forever

log = logging.getLogger(__name__)

Handler = Callable[[Tx, Incoming], None]
# Adds to a person's event what is too slow to find out in a transaction.
Examine = Callable[[Incoming], Awaitable[Incoming]]

# Pushes are built only as the outbox drains, so each says what is true when it is sent.
MOST_OPEN_PUSHES = 60
_BATCH = 24
_SOON = 0.02


def apologise_for(tx: Tx, payload: bytes | None, apologise: Handler) -> None:
    # Sealed under a lost master key, or not an event at all, so there is no knowing who sent it.
    with suppress(InvalidTag, ValidationError):
        apologise(tx, inbox.unseal(tx, payload))


class Dispatcher:
    def __init__(
        self, db: Database, platform: str, handle: Handler, apologise: Handler, examine: Examine | None = None
    ) -> None:
        self._examine = examine
        self._db = db
        self._platform = platform
        self._handle = handle
        self._apologise = apologise
        self._albums = Albums(db)
        self._held: dict[str, float] = {}
        self._wake = asyncio.Event()
        db.watch(inbox.QUEUE, self._wake)

    async def run(self) -> None:
        await work_forever(self.step, self._wake)

    def _next(self, tx: Tx, held: list[str]) -> tuple[list[inbox.Entry], bool]:
        people = inbox.take_turns(tx, self._platform, held=held, most=_BATCH)
        if is_for_workers(tx, self._platform):  # Pushes then come through `see_through`.
            return people, False
        jobs = inbox.waiting(tx, self._platform, jobs=True, held=held, most=1 if people else 4)
        if jobs and outbox.open_pushes(tx, self._platform) >= MOST_OPEN_PUSHES:
            return people, True
        return people + jobs, False

    async def _examined(self, entries: list[inbox.Entry]) -> dict[int, Incoming]:
        examined = {}
        for entry in entries:
            if entry.is_job:
                continue
            with suppress(InvalidTag, ValueError):  # It fails again in its transaction, where that counts.
                event = await self._albums.whole(inbox.opened(self._db.vault, entry.payload))
                examined[entry.id] = await self._examine(event) if self._examine else event
        return examined

    def _apply(self, tx: Tx, entries: list[inbox.Entry], examined: Mapping[int, Incoming]) -> None:
        for entry in entries:
            if event := inbox.claim(tx, entry):
                self._handle(tx, examined.get(entry.id, event))

    def _commits(
        self, entries: list[inbox.Entry], examined: Mapping[int, Incoming]
    ) -> Iterator[list[inbox.Entry]]:
        """Processes that each locked several groups would soon wait for one another."""

        def group_of(entry: inbox.Entry) -> str:
            event = examined.get(entry.id) if self._db.is_postgres else None
            return event.place.group if event and event.place else ""

        return (list(together) for _, together in groupby(entries, group_of))

    async def step(self) -> float:
        now = time.monotonic()
        self._held = {lane: until for lane, until in self._held.items() if until > now}
        entries, jobs_wait = await self._db.run(self._next, list(self._held))
        if not entries:
            return min([0.1 if jobs_wait else LOOK_AGAIN, *(until - now for until in self._held.values())])
        try:
            # Events that arrive together share one commit. If any fails, each is tried by itself.
            examined = await self._examined(entries)
            for together in self._commits(entries, examined):
                await self._db.run(self._apply, together, examined)
        except Exception:
            for entry in entries:
                if entry.lane not in self._held:
                    await self._apply_alone(entry)
        return 0

    async def see_through(self, number: int) -> None:
        """One push, for a worker on PostgreSQL, whose job holds the lane's lock meanwhile."""
        while (entry := await self._db.run(inbox.entries.get, number)) and entry.state == inbox.State.WAITING:
            if entry.is_job and await self._db.run(outbox.open_pushes, entry.platform) >= MOST_OPEN_PUSHES:
                await asyncio.sleep(0.2)
            elif await self._apply_alone(entry):
                return
            else:
                await asyncio.sleep(self._held.pop(entry.lane, 0) - time.monotonic())

    async def _apply_alone(self, entry: inbox.Entry) -> bool:
        try:
            await self._db.run(self._apply, [entry], await self._examined([entry]))
            return True
        except NotYet as early:
            self._held[entry.lane] = time.monotonic() + max(early.seconds, _SOON)
        except OperationalError:
            raise  # A locked or full database is not this event's fault.
        except Exception:
            log.exception("Event %s failed", entry.event_id)
            if await self._db.run(inbox.count_failure, entry):
                await self._db.run(apologise_for, entry.payload, self._apologise)
            else:
                self._held[entry.lane] = time.monotonic() + 0.25 * (entry.attempts + 1)
        return False
