"""From Telegram's updates to Incoming."""

import re
from dataclasses import replace
from datetime import timedelta

from telegram import Chat, Message, Update, User

from core.chat import Incoming, Kind, Place, RemoteFile, kind_of_file

PLATFORM = "telegram"


def seconds(period: int | timedelta) -> float:
    return period.total_seconds() if isinstance(period, timedelta) else period


def _in_group(event: Incoming | None, chat: Chat, username: str | None) -> Incoming | None:
    """In a group, only commands, taps, mentions and voice notes can be meant for the bot."""
    if event is None or chat.type == Chat.PRIVATE:
        return event
    text, mentions = re.subn(rf"(?i)@{username}\b", "", event.text)
    if not (mentions or event.kind in (Kind.TAP, Kind.VOICE) or text.startswith("/")):
        return None
    event = replace(event, text=text.strip(), mentioned=bool(mentions))
    place = Place(f"{PLATFORM}:#{chat.id}", chat.title or "")
    return replace(event, place=place, server=place.group, message_id="")


def _with_content(event: Incoming, message: Message, username: str) -> Incoming | None:
    if message.text:
        first, *_ = message.text.split(maxsplit=1) or [""]
        command, _, addressee = first.partition("@")
        if first.startswith("/") and addressee:
            mine = addressee.lower() == username.lower()
            return replace(event, text=message.text.replace(first, command, 1)) if mine else None
        return replace(event, text=message.text)
    event = replace(event, text=message.caption or "")
    if message.photo:
        photo = message.photo[-1]
        return replace(event, kind=Kind.PHOTO, file=RemoteFile(photo.file_id, size=photo.file_size or 0))
    if message.location:
        return replace(
            event, kind=Kind.LOCATION, location=(message.location.latitude, message.location.longitude)
        )
    if document := message.document:
        file = RemoteFile(document.file_id, document.file_name or "", document.file_size or 0)
        return replace(event, kind=kind_of_file(file.name, document.mime_type), file=file)
    if note := message.voice or message.audio or message.video_note:
        file = RemoteFile(note.file_id, size=note.file_size or 0, seconds=seconds(note.duration))
        return replace(event, kind=Kind.VOICE, file=file)
    return replace(event, kind=Kind.OTHER) if message.effective_attachment else None


def to_incoming(update: Update, me: User, now: float) -> Incoming | None:
    user, chat = update.effective_user, update.effective_chat
    if user is None or chat is None or user.is_bot:
        return None
    event = Incoming(
        id=f"{PLATFORM}:{me.id}:{update.update_id}",
        kind=Kind.TEXT,
        who=f"{PLATFORM}:{user.id}",
        chat=f"{PLATFORM}:{user.id}",
        sent_at=now,  # A tap has no time of its own.
        name=user.first_name,
        language=user.language_code or "",
    )
    if (tap := update.callback_query) and tap.message:
        return _in_group(
            replace(event, kind=Kind.TAP, action=tap.data or "", message_id=str(tap.message.message_id)),
            chat,
            me.username,
        )
    if message := update.message:
        event = replace(
            event,
            sent_at=message.date.timestamp(),
            message_id=str(message.message_id),
            forwarded=bool(message.forward_origin),
        )
        return _in_group(_with_content(event, message, me.username or ""), chat, me.username)
    return None
