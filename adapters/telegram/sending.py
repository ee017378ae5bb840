"""What goes to Telegram."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

import httpx
import telegram
from telegram import error

from adapters.telegram import render
from adapters.telegram.addresses import chat_id, group_address, thread_id
from adapters.telegram.client import Client
from adapters.telegram.updates import seconds
from core.chat import Delivery, Outgoing, is_group, whole_chat
from core.db.engine import Database
from core.groups.moving import move_chat
from core.ports import Rejected, RetryLater, Unreachable
from core.surrogates import mended_text

_MOST_REMEMBERED = 5000
_LONGEST_POP_UP = 200
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class Sender:
    def __init__(self, db: Database, bot: Client) -> None:
        self._db, self._bot = db, bot
        self._uploaded: dict[bytes, str] = {}  # A note can be sent again by its id.

    async def preview(self, chat: str, number: int, text: str) -> None:
        with suppress(error.TelegramError):
            if text and not is_group(chat):
                await self._bot.send_message_draft(chat_id(chat), number, mended_text(text[:2000]))
            else:
                await self._bot.send_chat_action(chat_id(chat), "typing", thread_id(chat))

    async def send(self, message: Outgoing) -> Delivery:
        try:
            if message.deletes:
                with suppress(error.BadRequest):
                    await self._bot.delete_message(chat_id(message.chat), int(message.deletes))
            return await self._pop_up(message) or await self._edit(message) or await self._post(message)
        except error.RetryAfter as flood:
            raise RetryLater(seconds(flood.retry_after)) from None
        except error.ChatMigrated as moved:
            new_chat = group_address(moved.new_chat_id)
            await self._db.run(move_chat, whole_chat(message.chat), new_chat)
            if thread_id(message.chat) or message.chat == new_chat:  # No move would readdress it.
                raise Unreachable(moved.message) from None
            raise RetryLater(0) from None  # It waits in the outbox, under the new address.
        except error.Forbidden as refusal:
            raise Unreachable(refusal.message) from None
        except error.BadRequest as refusal:
            return await self._send_otherwise(message, refusal.message)
        except error.NetworkError as failure:
            if isinstance(failure.__cause__, _NEVER_SENT):
                raise RetryLater(2) from None  # Nothing left this machine.
            raise

    async def _send_otherwise(self, message: Outgoing, reason: str) -> Delivery:
        """A note that its reader does not allow, or a picture that Telegram cannot show, goes as a file."""
        if "chat not found" in reason.lower():
            raise Unreachable(reason) from None
        file = message.reply.attachment
        if file and (file.is_picture or (file.is_voice and "voice_messages_forbidden" in reason.lower())):
            plain = replace(file, is_voice=False, is_picture=False)
            return await self.send(replace(message, reply=replace(message.reply, attachment=plain)))
        raise Rejected(reason) from None

    async def _pop_up(self, message: Outgoing) -> Delivery | None:
        reply = message.reply
        if not message.pop_up or reply.buttons or len(reply.text) > _LONGEST_POP_UP:
            return None
        try:
            await self._bot.answer_callback_query(message.pop_up, reply.text)
        except error.BadRequest:
            return None  # Too late: it goes to their private chat.
        return Delivery("", self._db.clock.now())

    async def _edit(self, message: Outgoing) -> Delivery | None:
        if not message.edits:
            return None
        reply = message.reply
        try:
            await self._bot.edit_message_text(
                reply.text,
                chat_id(message.chat),
                int(message.edits),
                entities=render.entities(reply),
                reply_markup=render.keyboard(reply),
            )
        except error.BadRequest as refusal:
            if "not modified" not in refusal.message.lower():
                return None  # Deleted or too old: send it afresh.
        return Delivery(message.edits, self._db.clock.now())

    async def _post(self, message: Outgoing) -> Delivery:
        chat, reply = chat_id(message.chat), message.reply
        common: dict[str, Any] = {
            "reply_markup": render.keyboard(reply),
            "message_thread_id": thread_id(message.chat),
        }
        captioned: dict[str, Any] = common | {
            "caption": reply.text,
            "caption_entities": render.entities(reply),
        }
        if (file := reply.attachment) and file.is_voice:
            digest = hashlib.sha256(file.content).digest()
            note = self._uploaded.pop(digest, "") or telegram.InputFile(file.content, file.name)
            sent = await self._bot.send_voice(chat, note, **captioned)
            if sent.voice and len(self._uploaded) < _MOST_REMEMBERED:
                self._uploaded[digest] = sent.voice.file_id
        elif file and file.is_picture:
            sent = await self._bot.send_photo(chat, file.content, **captioned)
        elif file:
            sent = await self._bot.send_document(chat, file.content, filename=file.name, **captioned)
        else:
            # Fetching a preview would use a sign-in link up.
            previews = telegram.LinkPreviewOptions(is_disabled=True) if "://" in reply.text else None
            sent = await self._bot.send_message(
                chat, reply.text, entities=render.entities(reply), link_preview_options=previews, **common
            )
        return Delivery(str(sent.message_id), sent.date.timestamp())
