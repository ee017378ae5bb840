"""Storing Telegram's updates. No single one can hold up the rest."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import telegram
from sqlalchemy.exc import InterfaceError, OperationalError
from telegram import error

from adapters.telegram.addresses import chat_id
from adapters.telegram.client import Client, Json
from adapters.telegram.updates import move_in, to_incoming
from core.chat import Incoming, Kind
from core.db.engine import Database, Tx
from core.groups.moving import move_chat
from core.queues import inbox

log = logging.getLogger(__name__)

Arrival = Incoming | tuple[str, str]  # An event, or a group's old and new address.

_POP_UP_SECONDS = 8  # Telegram waits little longer for a tap's answer.
_FOR_MANAGERS = ("/group", "/skills", "/class")
_ESSENTIALS = ("message_id", "date", "sender_chat", "text", "message_thread_id", "is_topic_message")
_IDENTITY = ("id", "type", "title", "is_bot", "first_name", "language_code")


def _store(tx: Tx, arrivals: Sequence[Arrival]) -> None:
    for move in arrivals:
        if isinstance(move, tuple):
            move_chat(tx, *move)
    inbox.store(tx, [event for event in arrivals if isinstance(event, Incoming)])


def _essentials_of(raw: Json) -> Json:
    """Who wrote what, without whatever came with it."""
    message = raw["message"]
    kept = {name: message[name] for name in _ESSENTIALS if name in message}
    for party in ("from", "chat"):
        kept[party] = {name: message[party][name] for name in _IDENTITY if name in message[party]}
    return {"update_id": raw["update_id"], "message": {"text": " "} | kept}


class Intake:
    def __init__(self, db: Database, bot: Client) -> None:
        self._db, self._bot = db, bot
        self._asides: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        for aside in self._asides:
            aside.cancel()

    async def take(self, updates: Sequence[Json]) -> None:
        """Raises only if the database is full or away, when none of them may be confirmed."""
        arrivals = [arrival for raw in updates if (arrival := await self._read(raw))]
        await self._keep(arrivals)
        pop_ups = {event.pop_up for event in arrivals if isinstance(event, Incoming)}
        for raw in updates:
            if isinstance(tap := raw.get("callback_query"), dict) and "id" in tap:
                wait = _POP_UP_SECONDS if tap["id"] in pop_ups else 0
                aside = asyncio.create_task(self._acknowledge(tap["id"], wait))
                self._asides.add(aside)
                aside.add_done_callback(self._asides.discard)

    async def _keep(self, arrivals: Sequence[Arrival]) -> None:
        try:
            await self._db.run(_store, arrivals)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            if len(arrivals) <= 1:
                log.exception("An update from Telegram cannot be stored, and is skipped")
                return
            for arrival in arrivals:
                await self._keep([arrival])

    async def _read(self, raw: Json) -> Arrival | None:
        try:
            update = telegram.Update.de_json(raw, self._bot)
            event = self._event_in(update)
            return await self._with_rights(event) if event else move_in(update)
        except Exception:
            log.warning("Telegram's update %s cannot be read in full", raw["update_id"], exc_info=True)
        with suppress(Exception):
            return await self._salvage(raw)
        return None

    def _event_in(self, update: telegram.Update) -> Incoming | None:
        return to_incoming(update, self._bot.bot, self._db.clock.now())

    async def _salvage(self, raw: Json) -> Incoming | None:
        """Its text is handled if it has any. Otherwise its sender is told that it was of no use."""
        if (event := self._event_in(telegram.Update.de_json(_essentials_of(raw), self._bot))) is None:
            return None
        if not event.text.strip():
            return replace(event, kind=Kind.OTHER, text="")
        return await self._with_rights(replace(event, forwarded="forward_origin" in raw["message"]))

    async def _with_rights(self, event: Incoming) -> Incoming:
        """An update does not say whether its sender runs the group, so Telegram is asked when it matters."""
        if event.place and not event.anonymous and event.text.lower().startswith(_FOR_MANAGERS):
            with suppress(error.TelegramError):
                member = await self._bot.get_chat_member(chat_id(event.place.group), chat_id(event.who))
                can_manage = member.status in (member.OWNER, member.ADMINISTRATOR)
                return replace(event, place=replace(event.place, can_manage=can_manage))
        return event

    async def _acknowledge(self, query_id: str, wait: float) -> None:
        """A tap takes one answer, so a reply that is to pop up gets its chance first."""
        await asyncio.sleep(wait)
        with suppress(error.TelegramError):  # A tap from before a restart is too old to answer.
            await self._bot.answer_callback_query(query_id)
