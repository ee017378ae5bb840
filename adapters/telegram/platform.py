"""Telegram, through python-telegram-bot's client."""

import asyncio
import hashlib
import json
import logging
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import httpx
import telegram
from telegram import error
from telegram.request import HTTPXRequest

from adapters.proxy.for_httpx import client_options
from adapters.telegram import render
from adapters.telegram.updates import PLATFORM, seconds, to_incoming
from core.chat import Delivery, Incoming, Outgoing, RemoteFile, is_group
from core.db.engine import Database
from core.errors import Refusal, SetupError
from core.ports import Rejected, RetryLater, SendLimits, Unreachable
from core.queues import inbox

log = logging.getLogger(__name__)
os.environ.setdefault("PTB_TIMEDELTA", "1")

LIMITS = SendLimits(overall=30, per_chat=1, per_group=20 / 60)
_MOST_REMEMBERED = 5000
_WANTED = ["message", "callback_query"]
_POLL = timedelta(seconds=25)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
_BAD_TOKEN = "Telegram does not accept TELEGRAM_BOT_TOKEN: copy the token from @BotFather again."


class Telegram:
    name = PLATFORM

    def __init__(
        self, db: Database, token: str, api_url: str, *, limited: bool = True, proxy: str | None = None
    ) -> None:
        self.limits = LIMITS if limited else None
        self._db = db
        self._requests = (
            HTTPXRequest(read_timeout=20, pool_timeout=20, httpx_kwargs=client_options(api_url, proxy)),
            HTTPXRequest(connection_pool_size=1, httpx_kwargs=client_options(api_url, proxy, connections=1)),
        )
        self._bot = telegram.Bot(
            token,
            base_url=f"{api_url}/bot",
            base_file_url=f"{api_url}/file/bot",
            request=self._requests[0],
            get_updates_request=self._requests[1],
        )
        self._uploaded: dict[bytes, str] = {}  # A note can be sent again by its id.
        self._asides: set[asyncio.Task[None]] = set()

    async def connect(self) -> None:
        while True:
            try:
                await self._bot.initialize()
                return
            except error.InvalidToken:
                raise SetupError(_BAD_TOKEN) from None  # The library's own message holds the token.
            except error.TelegramError as failure:
                log.warning(
                    "Cannot reach Telegram (%s). Check the network, MYNAH_PROXY and MYNAH_TELEGRAM_API_URL.",
                    failure,
                )
                await asyncio.sleep(3)

    async def close(self) -> None:
        for aside in self._asides:
            aside.cancel()
        for request in self._requests:
            await request.shutdown()

    def link(self, code: str) -> str:
        return f"https://t.me/{self._bot.username}?start={code}"

    async def publish_commands(self, menus: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        for language, menu in menus.items():
            try:
                await self._bot.set_my_commands(menu, language_code=None if language == "en" else language)
            except error.TelegramError as failure:
                log.warning("Could not set Telegram's command menu: %s", failure)

    async def listen(self) -> None:
        offset, failures = None, 0
        while True:
            try:
                offset, failures = await self._poll(offset), 0
            except error.InvalidToken:
                raise SetupError(_BAD_TOKEN) from None
            except error.RetryAfter as flood:
                await asyncio.sleep(seconds(flood.retry_after))
            except Exception as failure:
                if isinstance(failure, error.Conflict) and "webhook" in failure.message:
                    log.warning("Removing the bot's webhook, since MYNAH_TELEGRAM_WEBHOOK_URL is not set")
                    with suppress(error.TelegramError):
                        await self._bot.delete_webhook()
                elif isinstance(failure, error.Conflict):
                    log.error("Another program is using this bot's token: stop it. (%s)", failure)
                else:
                    log.warning("Reading from Telegram failed, and will be tried again: %r", failure)
                await asyncio.sleep(min(30, 0.25 * 2 ** min(failures, 8)))
                failures += 1

    async def _poll(self, offset: int | None) -> int | None:
        """Returns the offset that confirms what has just been stored, for the next call alone."""
        if self._db.is_postgres and not await self._db.run(lambda tx: tx.term_of("telegram-poller")):
            await asyncio.sleep(1)  # Another process is polling, and this one stands by.
            return None
        updates = await self._bot.get_updates(offset, timeout=_POLL, allowed_updates=_WANTED)
        if not updates:
            return None  # After a quiet week, ids may start again from a lower number.
        await self._take(updates)
        return updates[-1].update_id + 1

    async def set_webhook(self, url: str, secret: str) -> None:
        try:
            # One connection, so that a learner's messages arrive in order.
            await self._bot.set_webhook(url, secret_token=secret, allowed_updates=_WANTED, max_connections=1)
        except error.BadRequest as refusal:
            raise SetupError(
                f"Telegram refuses MYNAH_TELEGRAM_WEBHOOK_URL ({refusal.message}): it needs public HTTPS."
            ) from None

    async def receive(self, body: bytes) -> bool:
        try:
            update = telegram.Update.de_json(json.loads(body), self._bot)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return False
        await self._take([update])
        return True

    async def examine(self) -> tuple[str, str]:
        """The bot's name, and why Telegram cannot reach its webhook, if it cannot."""
        try:
            await self._bot.initialize()
        except error.InvalidToken:
            raise SetupError(_BAD_TOKEN) from None
        with suppress(error.TelegramError):
            hook = await self._bot.get_webhook_info()
            return self._bot.username, (hook.pending_update_count and hook.last_error_message) or ""
        return self._bot.username, ""

    async def _take(self, updates: Sequence[telegram.Update]) -> None:
        now = self._db.clock.now()
        events = [event for update in updates if (event := to_incoming(update, self._bot.bot, now))]
        await self._db.run(inbox.store, [await self._with_rights(event) for event in events])
        for update in updates:
            if update.callback_query:
                aside = asyncio.create_task(self._acknowledge(update.callback_query.id))
                self._asides.add(aside)
                aside.add_done_callback(self._asides.discard)

    async def _with_rights(self, event: Incoming) -> Incoming:
        """An update does not say whether its sender runs the group, so Telegram is asked when it matters."""
        if event.place and event.text.lower().startswith(("/group", "/skills", "/class")):
            with suppress(error.TelegramError):
                member = await self._bot.get_chat_member(_chat_id(event.place.group), _chat_id(event.who))
                return replace(
                    event,
                    place=replace(
                        event.place, can_manage=member.status in (member.OWNER, member.ADMINISTRATOR)
                    ),
                )
        return event

    async def _acknowledge(self, query_id: str) -> None:
        with suppress(error.TelegramError):  # A tap from before a restart is too old to answer.
            await self._bot.answer_callback_query(query_id)

    async def preview(self, chat: str, number: int, text: str, shown: str) -> str:
        with suppress(error.TelegramError):
            if text and not is_group(chat):
                await self._bot.send_message_draft(_chat_id(chat), number, text[:2000])
            else:
                await self._bot.send_chat_action(_chat_id(chat), "typing")
        return ""

    async def send(self, message: Outgoing, outbox_id: int) -> Delivery:
        try:
            if message.deletes:
                with suppress(error.BadRequest):
                    await self._bot.delete_message(_chat_id(message.chat), int(message.deletes))
            return await self._edit(message) or await self._post(message)
        except error.RetryAfter as flood:
            raise RetryLater(seconds(flood.retry_after)) from None
        except (error.Forbidden, error.ChatMigrated):
            raise Unreachable from None
        except error.BadRequest as refusal:
            if "chat not found" in refusal.message.lower():
                raise Unreachable from None
            if "voice_messages_forbidden" in refusal.message.lower() and (note := message.reply.attachment):
                as_file = replace(message.reply, attachment=replace(note, is_voice=False))
                return await self.send(replace(message, reply=as_file), outbox_id)
            if (picture := message.reply.attachment) and picture.is_picture:  # One that Telegram cannot show.
                as_file = replace(message.reply, attachment=replace(picture, is_picture=False))
                return await self.send(replace(message, reply=as_file), outbox_id)
            raise Rejected(refusal.message) from None
        except error.NetworkError as failure:
            if isinstance(failure.__cause__, _NEVER_SENT):
                raise RetryLater(2) from None  # Nothing left this machine.
            raise

    async def _edit(self, message: Outgoing) -> Delivery | None:
        if not message.edits:
            return None
        reply = message.reply
        try:
            await self._bot.edit_message_text(
                reply.text,
                _chat_id(message.chat),
                int(message.edits),
                entities=render.entities(reply),
                reply_markup=render.keyboard(reply),
            )
        except error.BadRequest as refusal:
            if "not modified" not in refusal.message.lower():
                return None  # Deleted or too old: send it afresh.
        return Delivery(message.edits, self._db.clock.now())

    async def _post(self, message: Outgoing) -> Delivery:
        chat, reply = _chat_id(message.chat), message.reply
        entities, keyboard = render.entities(reply), render.keyboard(reply)
        if (file := reply.attachment) and file.is_voice:
            digest = hashlib.sha256(file.content).digest()
            sent = await self._bot.send_voice(
                chat,
                self._uploaded.pop(digest, "") or telegram.InputFile(file.content, file.name),
                caption=reply.text,
                caption_entities=entities,
                reply_markup=keyboard,
            )
            if sent.voice and len(self._uploaded) < _MOST_REMEMBERED:
                self._uploaded[digest] = sent.voice.file_id
        elif file and file.is_picture:
            sent = await self._bot.send_photo(
                chat, file.content, reply.text, caption_entities=entities, reply_markup=keyboard
            )
        elif file:
            sent = await self._bot.send_document(
                chat,
                file.content,
                reply.text,
                filename=file.name,
                caption_entities=entities,
                reply_markup=keyboard,
            )
        else:
            # Fetching a preview would use a sign-in link up.
            previews = telegram.LinkPreviewOptions(is_disabled=True) if "://" in reply.text else None
            sent = await self._bot.send_message(
                chat, reply.text, entities=entities, reply_markup=keyboard, link_preview_options=previews
            )
        return Delivery(str(sent.message_id), sent.date.timestamp())

    async def fetch(self, file: RemoteFile) -> bytes:
        for wait in (0.5, 2, 0):
            try:
                return bytes(
                    await (await self._bot.get_file(file.ref)).download_as_bytearray(read_timeout=120)
                )
            except error.BadRequest as refusal:
                if "too big" in refusal.message.lower():
                    raise Refusal("file-too-big", limit=20) from None
                break
            except error.TelegramError:
                await asyncio.sleep(wait)
        raise Refusal("download-failed")


def _chat_id(address: str) -> int:
    return int(address.partition(":")[2].lstrip("#"))
