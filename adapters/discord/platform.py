"""What goes to Discord."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from adapters.discord import original, render, tolerance
from adapters.discord.events import PERMISSIONS, PLATFORM
from adapters.outages import Failures
from adapters.pictures.typesetting import typeset
from adapters.proxy.for_aiohttp import connector
from core.chat import Delivery, Outgoing, RemoteFile, Reply, Span, Thread, Token, is_group
from core.clock import Clock
from core.errors import Refusal, SetupError
from core.ports import Rejected, SendLimits, Unreachable, Watched
from core.surrogates import mended_text

BAD_TOKEN = "Discord does not accept DISCORD_BOT_TOKEN: reset it on the application's Bot page."
_UNKNOWN_CHANNEL, _UNKNOWN_USER, _CLOSED_DM, _HAS_THREAD = 10003, 10013, 50007, 160004


def invite_url(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True), attach_files=True)
    return discord.utils.oauth_url(application_id, permissions=permissions)


class Discord:
    name = PLATFORM
    limits: SendLimits | None = None  # discord.py keeps to the limits that each response announces.

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self.client, self._clock = client, clock
        self._dm_channels: dict[int, int] = {}
        self._threads: dict[str, int] = {}
        self._failed_sends = Failures(clock)

    @property
    def trouble(self) -> str:
        gateway = self.client.trouble if isinstance(self.client, Watched) else ""
        return gateway or ("sending-fails" if self._failed_sends.is_outage else "")

    async def send(self, message: Outgoing, outbox_id: int) -> Delivery:
        with self._failed_sends.counting():
            return await self._send(await typeset(message), outbox_id)

    async def _send(self, message: Outgoing, outbox_id: int) -> Delivery:
        try:
            if message.token and message.token.expires_at > self._clock.now():
                with suppress(discord.NotFound):  # The token has died, and a private reply goes by DM.
                    return await self._follow_up(message, message.token)
            return await self._post(message, outbox_id)
        except discord.HTTPException as failure:
            # A channel that takes no files may still take text.
            is_closed = failure.status == 403 and not (is_group(message.chat) and message.reply.attachment)
            if is_closed or failure.code in (_UNKNOWN_CHANNEL, _UNKNOWN_USER, _CLOSED_DM):
                raise Unreachable(failure.text) from None
            if failure.status < 500 and failure.status != 429:
                raise Rejected(str(failure)) from None
            raise

    async def preview(self, chat: str, number: int, text: str, shown: str) -> str:
        draft = Outgoing(chat, Reply((Span(f"{mended_text(text[:900])} …"),)), edits=shown)
        with suppress(discord.HTTPException, OSError):
            if text:
                return (await self._post(draft, -number)).message_id
            await (await self._channel(draft)).typing()
        return shown

    async def _follow_up(self, message: Outgoing, token: Token) -> Delivery:
        # The same webhook as `Interaction.followup`, which cannot outlive the process.
        hook = discord.Webhook.from_state(
            {"id": self.client.application_id or 0, "type": 3, "token": token.secret}, self.client._connection
        )
        reply, quiet = message.reply, discord.AllowedMentions.none()
        if message.edits:
            await hook.edit_message(
                int(message.edits),
                content=render.content(reply),
                view=render.view(reply),
                allowed_mentions=quiet,
            )
            return Delivery(message.edits, self._clock.now())
        if token.is_thinking and await original.is_waiting(hook):
            return Delivery(await original.fill(hook, reply), self._clock.now())
        sent = await hook.send(
            **render.message_fields(reply), ephemeral=token.in_public, allowed_mentions=quiet, wait=True
        )
        return Delivery(str(sent.id), sent.created_at.timestamp())

    async def _channel(self, message: Outgoing) -> discord.PartialMessageable:
        number = int(message.chat.partition(":")[2].lstrip("#"))
        if not is_group(message.chat):
            if number not in self._dm_channels:
                self._dm_channels[number] = (await self.client.create_dm(discord.Object(number))).id
            number = self._dm_channels[number]
        elif message.thread and message.thread.under:
            number = await self._thread(number, message.thread)
        return self.client.get_partial_messageable(number)

    async def _thread(self, channel_id: int, thread: Thread) -> int:
        """Made when first needed. Where the bot may not make one, the channel itself serves."""
        if thread.under not in self._threads:
            try:
                made = await self.client.http.start_thread_with_message(
                    channel_id, thread.under, name=thread.name, auto_archive_duration=1440
                )
                self._threads[thread.under] = int(made["id"])
            except discord.HTTPException as failure:
                if failure.status >= 500:
                    raise
                # A thread has the id of the message that it hangs from.
                self._threads[thread.under] = int(thread.under) if failure.code == _HAS_THREAD else channel_id
        return self._threads[thread.under]

    async def _post(self, message: Outgoing, outbox_id: int) -> Delivery:
        channel, reply = await self._channel(message), message.reply
        if message.edits:
            files = render.files(reply) if is_group(message.chat) else discord.utils.MISSING
            with suppress(discord.NotFound):
                await channel.get_partial_message(int(message.edits)).edit(
                    content=render.content(reply), view=render.view(reply), attachments=files
                )
                return Delivery(message.edits, self._clock.now())
        # With a nonce of our own, Discord drops a quick resend after a crash.
        sent = await channel.send(**render.message_fields(reply), nonce=f"mynah{outbox_id}")
        return Delivery(str(sent.id), sent.created_at.timestamp())

    async def fetch(self, file: RemoteFile) -> bytes:
        try:
            return await self.client.http.get_from_cdn(file.ref)
        except (discord.HTTPException, OSError):
            raise Refusal("download-failed") from None


@asynccontextmanager
async def signed_in(token: str, proxy: str | None = None) -> AsyncIterator[discord.Client]:
    """A client with no gateway, so it takes no event from a running bot."""
    tolerance.accept_any_text()
    async with discord.Client(
        intents=discord.Intents.none(),
        allowed_mentions=discord.AllowedMentions.none(),
        connector=connector(proxy),
    ) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            raise SetupError(BAD_TOKEN) from None
        yield client


async def _faults(client: discord.Client, message_content: bool) -> list[str]:
    faults, flags = [], client.application_flags
    if message_content and not (flags.gateway_message_content or flags.gateway_message_content_limited):
        faults.append("Turn Message Content Intent on, on the application's Bot page.")
    for guild in await client.http.get_guilds(200):
        held = discord.Permissions(int(guild.get("permissions", 0)))
        if not held.administrator and (lacking := [name for name in PERMISSIONS if not getattr(held, name)]):
            faults.append(
                f"{guild['name']} withholds {', '.join(lacking)}: invite the bot again with "
                f"{invite_url(client.application_id or 0)}"
            )
    return faults


async def examine(token: str, message_content: bool, proxy: str | None = None) -> list[str]:
    """What is wrong with the application's set-up, each with its remedy."""
    try:
        async with signed_in(token, proxy) as client:
            return await _faults(client, message_content)
    except SetupError as fault:
        return [str(fault)]
