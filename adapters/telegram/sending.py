"""What goes to Telegram."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

import telegram
from telegram import error

from adapters.telegram import render
from adapters.telegram.addresses import chat_id, group_address, thread_id
from adapters.telegram.client import Client
from adapters.telegram.transport import NeverSent
from adapters.telegram.updates import seconds
from core.chat import Attachment, Delivery, Outgoing, is_group, whole_chat
from core.db.engine import Database
from core.groups.moving import move_chat
from core.ports import Rejected, RetryLater, Unreachable
from core.surrogates import mended_text

_MOST_REMEMBERED = 5000
_LONGEST_POP_UP = 200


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
        except NeverSent:
            raise RetryLater(2) from None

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
        reply = message.reply
        if reply.attachment:
            sent = await self._post_file(message, reply.attachment)
            return Delivery(str(sent.message_id), sent.date.timestamp())
        posted = await self._bot.post_text(
            chat_id=chat_id(message.chat),
            message_thread_id=thread_id(message.chat),
            text=reply.text,
            entities=render.entities_as_json(reply) or None,
            reply_markup=render.keyboard_as_json(reply),
            # Fetching a preview would use a sign-in link up.
            link_preview_options={"is_disabled": True} if "://" in reply.text else None,
        )
        return Delivery(str(posted["message_id"]), float(posted["date"]))

    async def _post_file(self, message: Outgoing, file: Attachment) -> telegram.Message:
        chat, reply = chat_id(message.chat), message.reply
        captioned: dict[str, Any] = {
            "reply_markup": render.keyboard(reply),
            "message_thread_id": thread_id(message.chat),
            "caption": reply.text,
            "caption_entities": render.entities(reply),
        }
        if file.is_voice:
            digest = hashlib.sha256(file.content).digest()
            note = self._uploaded.pop(digest, "") or telegram.InputFile(file.content, file.name)
            sent = await self._bot.send_voice(chat, note, **captioned)
            if sent.voice and len(self._uploaded) < _MOST_REMEMBERED:
                self._uploaded[digest] = sent.voice.file_id
            return sent
        if file.is_picture:
            return await self._bot.send_photo(chat, file.content, **captioned)
        return await self._bot.send_document(chat, file.content, filename=file.name, **captioned)
