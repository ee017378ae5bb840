"""From Telegram's updates to Incoming."""

import re
from dataclasses import replace
from datetime import timedelta

from telegram import CallbackQuery, Chat, MaybeInaccessibleMessage, Message, Update, User

from adapters.edits import as_edit
from adapters.telegram import rich
from adapters.telegram.addresses import PLATFORM as PLATFORM
from adapters.telegram.addresses import group_address
from adapters.telegram.client import Json
from core.chat import POPS_UP, SAY_AS_ME, Incoming, Kind, Place, Quote, RemoteFile, kind_of_file, with_files


def seconds(period: int | timedelta) -> float:
    return period.total_seconds() if isinstance(period, timedelta) else period


def _placed(event: Incoming, message: MaybeInaccessibleMessage) -> Incoming:
    """A reply has a thread id too, even outside a forum, and posting with that one fails."""
    chat = message.chat
    if chat.type == Chat.PRIVATE:
        return event
    topic = message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
    place = Place(group_address(chat.id, topic), chat.title or "")
    return replace(event, place=place, server=group_address(chat.id), message_id="")


def _post_replied_to(message: Message, me: User) -> Quote | None:
    post = message.reply_to_message
    # Everything in a topic counts as a reply to the message that opened it.
    if post is None or post.forum_topic_created or not post.from_user or post.from_user.id != me.id:
        return None
    rows = post.reply_markup.inline_keyboard if post.reply_markup else ()
    actions = tuple(str(button.callback_data) for row in rows for button in row)
    return Quote(post.text or post.caption or "", actions)


def _in_group(event: Incoming, message: Message, me: User) -> Incoming | None:
    """Only commands, mentions, replies and voice notes can be meant for the bot, and parts of an album."""
    text, mentions = re.subn(rf"(?i)@{me.username}\b", "", event.text)
    is_command = text.startswith("/")
    quote = None if is_command else _post_replied_to(message, me)
    mentioned = bool(mentions or quote)
    if not (mentioned or is_command or event.kind == Kind.VOICE or event.album):
        return None
    return _placed(replace(event, text=text.strip(), mentioned=mentioned, replies_to=quote), message)


def _with_text(event: Incoming, text: str, username: str) -> Incoming | None:
    first, *_ = text.split(maxsplit=1) or [""]
    command, _, addressee = first.partition("@")
    if first.startswith("/") and addressee:
        mine = addressee.lower() == username.lower()
        return replace(event, text=text.replace(first, command, 1)) if mine else None
    return replace(event, text=text)


def _with_rich_content(event: Incoming, content: Json, username: str) -> Incoming | None:
    text = rich.text_of(content)
    if files := list(rich.files_in(content)):
        return with_files(replace(event, text=text), files)
    return _with_text(event, text, username) if text else replace(event, kind=Kind.OTHER)


def _with_content(event: Incoming, message: Message, username: str) -> Incoming | None:
    if content := message.api_kwargs.get("rich_message"):
        return _with_rich_content(event, content, username)
    if message.text:
        return _with_text(event, message.text, username)
    album = f"{message.chat.id}:{message.media_group_id}" if message.media_group_id else ""
    event = replace(event, text=message.caption or "", album=album)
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
    return replace(event, kind=Kind.OTHER) if message.effective_attachment or message.checklist else None


def _from_tap(event: Incoming, tap: CallbackQuery) -> Incoming | None:
    if tap.message is None:
        return None
    action = tap.data or ""
    if action.startswith(SAY_AS_ME):
        return _placed(replace(event, text=action.removeprefix(SAY_AS_ME)), tap.message)
    tapped = replace(event, kind=Kind.TAP, action=action, message_id=str(tap.message.message_id))
    tapped = _placed(tapped, tap.message)
    return replace(tapped, pop_up=tap.id) if tapped.place and action.startswith(POPS_UP) else tapped


def _from_message(event: Incoming, message: Message, me: User) -> Incoming | None:
    if message.is_automatic_forward:  # A linked channel's post, which nobody here wrote.
        return None
    event = replace(
        event,
        sent_at=message.date.timestamp(),
        message_id=str(message.message_id),
        forwarded=bool(message.forward_origin),
    )
    if message.sender_chat:  # Its sender is a stand-in that all such messages share.
        chat = group_address(message.chat.id)
        event = replace(event, who=chat, chat=chat, name="", anonymous=True)
    filled = _with_content(event, message, me.username or "")
    return _in_group(filled, message, me) if filled and message.chat.type != Chat.PRIVATE else filled


def _from_edit(event: Incoming, message: Message, me: User, now: float) -> Incoming | None:
    edited = _from_message(event, message, me)
    if edited is None or message.edit_date is None or (edited.place and not _is_addressed(edited)):
        return None
    original = f"{me.id}:{message.chat.id}:{message.message_id}"
    return as_edit(edited, original, message.edit_date.timestamp(), now)


def _is_addressed(event: Incoming) -> bool:
    return event.mentioned or event.text.startswith("/")


def to_incoming(update: Update, me: User, now: float) -> Incoming | None:
    user, message = update.effective_user, update.message or update.edited_message
    if user is None or (user.is_bot and not (message and message.sender_chat)):
        return None
    event = Incoming(
        id=f"{PLATFORM}:{me.id}:{update.update_id}",
        kind=Kind.TEXT,
        who=f"{PLATFORM}:{user.id}",
        chat=f"{PLATFORM}:{user.id}",
        sent_at=now,  # A tap has no time of its own.
        name=user.first_name,
        language=user.language_code or "",
        full_name=f"{user.full_name} @{user.username}" if user.username else user.full_name,
    )
    if update.callback_query:
        return _from_tap(event, update.callback_query)
    if update.edited_message:
        return _from_edit(event, update.edited_message, me, now)
    return _from_message(event, update.message, me) if update.message else None


def move_in(update: Update) -> tuple[str, str] | None:
    """A group's old and new address. Each of the two chats gets a message that names the other."""
    message = update.message
    if message is None or not (message.migrate_to_chat_id or message.migrate_from_chat_id):
        return None
    old = message.migrate_from_chat_id or message.chat.id
    new = message.migrate_to_chat_id or message.chat.id
    return group_address(old), group_address(new)
