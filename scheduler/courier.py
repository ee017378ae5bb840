"""Sends the outbox: in order for each chat, replies before pushes, within the platform's limits."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from cryptography.exceptions import InvalidTag

from core.chat import Outgoing, is_group, whole_chat
from core.db.engine import Database, Tx
from core.ports import Platform, Rejected, RetryLater, Unreachable
from core.queues import outbox
from core.queues.outbox import Message
from core.rate import Buckets
from scheduler.loop import LOOK_AGAIN, work_forever

log = logging.getLogger(__name__)

MOST_IN_FLIGHT = 16
GIVE_UP_AFTER = 24 * 3600


class DeliveryRules(Protocol):
    def still_wanted(self, tx: Tx, message: Message) -> bool: ...

    def unreachable(self, tx: Tx, message: Outgoing, reason: str = "") -> None: ...

    def refused(self, tx: Tx, message: Outgoing, reason: str) -> None:
        """A group's chat will not take this post."""


class Courier:
    def __init__(self, db: Database, platform: Platform, rules: DeliveryRules) -> None:
        self._db = db
        self._platform = platform
        self._rules = rules
        limits = platform.limits
        # A small burst, with the rate lowered to match, so that no single second goes over.
        self._overall = Buckets(limits.overall - 2, 2) if limits else None
        self._chats = Buckets(limits.per_chat, 3) if limits else None
        self._groups = Buckets(limits.per_group * 0.85, 3) if limits else None
        self._busy: set[str] = set()
        self._resting: dict[str, float] = {}
        self._outcomes: list[tuple[str, Callable[[Tx], None]]] = []
        self._sends: set[asyncio.Task[None]] = set()
        self._term = 0
        self._wake = asyncio.Event()
        db.watch(outbox.QUEUE, self._wake)

    async def run(self) -> None:
        try:
            await work_forever(self._step, self._wake)
        finally:
            # Record what is already on the wire, so that a clean stop repeats nothing.
            if self._sends:
                await asyncio.wait(self._sends, timeout=5)
            await self._db.run(self._record)

    def _record(self, tx: Tx) -> int:
        outcomes = list(self._outcomes)
        for _, write in outcomes:
            write(tx)
        return len(outcomes)

    def _choose(self, tx: Tx, busy: set[str]) -> tuple[list[int], float]:
        chosen: list[int] = []
        now = time.monotonic()
        rest = LOOK_AGAIN
        for message_id, chat, _ in outbox.heads(tx, self._platform.name):
            if len(busy) >= MOST_IN_FLIGHT:
                break
            if self._overall and (wait := self._overall.wait("", now)):
                return chosen, wait
            if chat in busy:
                continue
            bucket = self._groups if is_group(chat) else self._chats
            limited = whole_chat(chat)  # A forum's topics share one allowance.
            if wait := max(self._resting.get(chat, now) - now, 0, bucket.wait(limited, now) if bucket else 0):
                rest = min(rest, wait)
                continue
            if bucket and self._overall:
                bucket.take(limited, now)
                self._overall.take("", now)
            busy.add(chat)
            chosen.append(message_id)
        return chosen, rest

    def _exchange(self, tx: Tx) -> tuple[int, list[tuple[Message, Outgoing]], float]:
        """Record the sends that have ended and take the next ones, in one transaction."""
        recorded = self._record(tx)
        # One process sends at a time, so a platform's limits hold however many there are.
        if not (term := tx.term_of(f"courier:{self._platform.name}")):
            return recorded, [], LOOK_AGAIN
        if term != self._term:
            outbox.recover(tx, self._platform.name)
            self._term = term
        chosen, rest = self._choose(tx, self._busy - {chat for chat, _ in self._outcomes[:recorded]})
        ready = []
        for message in outbox.take(tx, chosen):
            try:
                if tx.now - message.queued_at < GIVE_UP_AFTER and self._rules.still_wanted(tx, message):
                    ready.append((message, outbox.unseal(tx, message)))
                    continue
            except InvalidTag:
                log.error("Message %s was sealed with another master key, and is dropped", message.id)
            outbox.drop(tx, message)
            rest = 0
        return recorded, ready, rest

    async def _step(self) -> float:
        self._resting = {chat: until for chat, until in self._resting.items() if until > time.monotonic()}
        recorded, ready, rest = await self._db.run(self._exchange)
        self._busy -= {chat for chat, _ in self._outcomes[:recorded]}
        del self._outcomes[:recorded]
        for message, outgoing in ready:
            self._busy.add(message.chat)
            send = asyncio.create_task(self._send(message, outgoing))
            self._sends.add(send)
            send.add_done_callback(self._sends.discard)
        return rest

    def _closed(self, tx: Tx, message: Message, outgoing: Outgoing, reason: str) -> None:
        outbox.drop(tx, message)
        self._rules.unreachable(tx, outgoing, reason)

    def _refused(self, tx: Tx, message: Message, outgoing: Outgoing, reason: str) -> None:
        outbox.drop(tx, message)
        if is_group(outgoing.chat):
            self._rules.refused(tx, outgoing, reason)

    async def _send(self, message: Message, outgoing: Outgoing) -> None:
        write: Callable[..., None]
        try:
            write = partial(outbox.mark_sent, delivery=await self._platform.send(outgoing, message.id))
        except RetryLater as busy:
            self._resting[message.chat] = time.monotonic() + busy.seconds
            write = partial(outbox.put_back, maybe_sent=False)
        except Unreachable as reason:
            write = partial(self._closed, outgoing=outgoing, reason=str(reason))
        except Rejected as reason:
            level = logging.WARNING if is_group(message.chat) else logging.ERROR  # Its manager is told.
            log.log(level, "%s rejected message %s: %s", self._platform.name, message.id, reason)
            write = partial(self._refused, outgoing=outgoing, reason=str(reason))
        except Exception as error:
            log.warning("Sending message %s failed, and will be tried again: %r", message.id, error)
            self._resting[message.chat] = time.monotonic() + min(60, 0.25 * 2 ** min(message.failures, 8))
            write = partial(outbox.put_back, maybe_sent=True)
        self._outcomes.append((message.chat, partial(write, message=message)))
        self._wake.set()
