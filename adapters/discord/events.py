"""From Discord's interactions and messages to Incoming."""

import re
from dataclasses import replace
from typing import Any

import discord

from adapters.discord.render import action_of
from adapters.edits import as_edit
from core.chat import Enclosure, Incoming, Kind, Place, Quote, RemoteFile, Token, kind_of_file, with_files

PLATFORM = "discord"
PERMISSIONS = (
    "view_channel",
    "send_messages",
    "create_public_threads",
    "send_messages_in_threads",
    "read_message_history",
)
_TOKEN_SECONDS = 14 * 60


def address_of(user_id: int) -> str:
    return f"{PLATFORM}:{user_id}"


def server_address(guild_id: int) -> str:
    return f"{PLATFORM}:#{guild_id}"


def _place(channel: Any) -> Place:
    """A thread counts as its channel."""
    is_thread = isinstance(channel, discord.Thread)
    title = getattr(channel.parent if is_thread else channel, "name", "")
    return Place(f"{PLATFORM}:#{channel.parent_id if is_thread else channel.id}", title)


def from_interaction(
    interaction: discord.Interaction, kind: Kind, now: float, *, text: str = "", action: str = ""
) -> Incoming:
    who, source = address_of(interaction.user.id), interaction.message
    is_command = interaction.type == discord.InteractionType.application_command
    event = Incoming(
        f"{PLATFORM}:{interaction.id}",
        kind,
        who,
        who,
        now,
        text,
        action,
        message_id=str(source.id) if source else "",
        name=interaction.user.display_name,
        full_name=f"{interaction.user.display_name} @{interaction.user.name}",
        language=interaction.locale.value,
        # In a DM only a slash command has a "thinking…" to replace; other replies are plain messages.
        token=Token(interaction.token, now + _TOKEN_SECONDS, interaction.guild_id is not None, is_command)
        if is_command or interaction.guild_id
        else None,
    )
    if interaction.guild_id is None:
        return event
    lacks = [name.replace("_", "-") for name in PERMISSIONS if not getattr(interaction.app_permissions, name)]
    lacks += [] if interaction.client.intents.message_content else ["message-content"]
    place = replace(
        _place(interaction.channel),
        can_manage=interaction.permissions.manage_channels,
        lacks=tuple(lacks),
        message_id=event.message_id,
    )
    # A private reply may replace a private menu, and never a message that everyone sees.
    own_menu = event.message_id if source and source.flags.ephemeral else ""
    return replace(event, place=place, server=server_address(interaction.guild_id), message_id=own_menu)


def _enclosure(file: discord.Attachment) -> Enclosure:
    remote = RemoteFile(file.url, file.filename, file.size, file.duration or 0)
    return Enclosure(kind_of_file(file.filename, file.content_type), remote)


def _post_replied_to(message: discord.Message, me: int) -> Quote | None:
    post = message.reference and message.reference.resolved
    if not isinstance(post, discord.Message) or post.author.id != me:
        return None
    buttons = (button for row in post.components for button in getattr(row, "children", ()))
    return Quote(post.content, tuple(action_of(button.custom_id or "") for button in buttons))


def _in_server(event: Incoming, message: discord.Message, guild: discord.Guild) -> Incoming | None:
    """Only a mention, a reply to the bot, or a voice message in one of its threads."""
    me, channel = guild.me.id, message.channel
    event = replace(event, place=_place(channel), server=server_address(guild.id), message_id="")
    text, mentions = re.subn(rf"<@!?{me}>", "", message.content)
    quote = _post_replied_to(message, me)
    if mentions or quote:
        return replace(event, text=text.strip(), mentioned=True, replies_to=quote)
    is_own_thread = isinstance(channel, discord.Thread) and channel.owner_id == me
    return event if event.kind == Kind.VOICE and is_own_thread else None


def from_message(message: discord.Message) -> Incoming | None:
    if message.author.bot or message.is_system():
        return None
    who = address_of(message.author.id)
    event = Incoming(
        f"{PLATFORM}:{message.id}",
        Kind.TEXT if message.content else Kind.OTHER,
        who,
        who,
        message.created_at.timestamp(),
        message.content,
        message_id=str(message.id),
        name=message.author.display_name,
    )
    event = with_files(event, [_enclosure(file) for file in message.attachments])
    for forward in message.message_snapshots[:1]:
        event = (
            replace(event, kind=Kind.TEXT, text=forward.content, forwarded=True) if forward.content else event
        )
    return _in_server(event, message, message.guild) if message.guild else event


def from_edit(message: discord.Message, now: float) -> Incoming | None:
    event = from_message(message)
    if event is None or message.edited_at is None or (event.place and not event.mentioned):
        return None
    return as_edit(event, str(message.id), message.edited_at.timestamp(), now)


def submitted_text(components: list[Any]) -> str:
    """The one field of a modal, however it is wrapped."""
    for component in components:
        inner = [component["component"]] if "component" in component else component.get("components", [])
        if text := component.get("value") or submitted_text(inner):
            return str(text)
    return ""
