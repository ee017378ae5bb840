"""From Discord's interactions and messages to Incoming."""

import re
from dataclasses import replace
from typing import Any

import discord

from core.chat import Incoming, Kind, Place, RemoteFile, Token, kind_of_file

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
        language=interaction.locale.value,
        # In a DM only a slash command has a "thinking…" to replace; other replies are plain messages.
        token=Token(interaction.token, now + _TOKEN_SECONDS, interaction.guild_id is not None)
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


def from_message(message: discord.Message) -> Incoming | None:
    """Anything in a DM; in a server, only a mention, or a voice message in one of the bot's threads."""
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
    for file in message.attachments[:1]:
        remote = RemoteFile(file.url, file.filename, file.size, file.duration or 0)
        event = replace(event, kind=kind_of_file(file.filename, file.content_type), file=remote)
    for forward in message.message_snapshots[:1]:
        event = (
            replace(event, kind=Kind.TEXT, text=forward.content, forwarded=True) if forward.content else event
        )
    if message.guild is None:
        return event
    text, mentions = re.subn(rf"<@!?{message.guild.me.id}>", "", message.content)
    if mentions:
        place, server = _place(message.channel), server_address(message.guild.id)
        return replace(event, text=text.strip(), mentioned=True, place=place, server=server, message_id="")
    thread = message.channel
    if (
        event.kind == Kind.VOICE
        and isinstance(thread, discord.Thread)
        and thread.owner_id == message.guild.me.id
    ):
        return replace(event, place=_place(thread), server=server_address(message.guild.id), message_id="")
    return None


def submitted_text(components: list[Any]) -> str:
    """The one field of a modal, however it is wrapped."""
    for component in components:
        inner = [component["component"]] if "component" in component else component.get("components", [])
        if text := component.get("value") or submitted_text(inner):
            return str(text)
    return ""
