"""People on Discord: the real discord.py, under simcord."""

import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import discord
import simcord

from adapters.discord.platform import Discord
from bot.features import CATALOGUE
from bot.running.serving import discord_gateway
from bot.running.wiring import serving
from tests.fakes.people import Person, Seen


def as_displayed(markdown):
    """What is left once a client has applied the markup."""
    return re.sub(
        r"`([^`]*)`|\\(\W|_)|(https?://\S+)|\*\*|~~|_", lambda m: m[1] or m[2] or m[3] or "", markdown
    )


class _SharedClock:
    def __init__(self, clock):
        self.now = lambda: datetime.fromtimestamp(clock.now(), UTC)
        self.elapsed = 0.0


class SimulatedDiscord:
    def __init__(self, world):
        self.world, self.env = world, None
        self._serving = AsyncExitStack()

    async def connect(self):
        client = discord_gateway(self.world.services)
        if self.env:
            await self.env.restart_bot(client)
        else:
            self.env = simcord.Env(client, settle_timeout=30)
            await self.env.start()
            self.env.backend.clock = _SharedClock(self.world.clock)
            self.guild = self.env.create_guild("School")
            self.channel = self.guild.create_text_channel("english")
            self.managers = self.guild.create_role(
                "Staff", permissions=discord.Permissions(manage_channels=True)
            )
        await self._serving.enter_async_context(
            serving(self.world.services, Discord(client, self.world.clock))
        )

    async def disconnect(self):
        await self._serving.aclose()

    async def close(self):
        await self.env.shutdown()
        self.env.raise_errors()

    def person(self, name="Ann", manager=False, member=True):
        user = self.env.create_user(name)
        roles = [self.managers] * manager
        return DiscordPerson(self, user, self.guild.add_member(user, roles=roles) if member else None)

    def seen(self, channel, viewer=None):
        backend, shown = self.env.backend, []
        for message in backend.messages.get(channel.id, {}).values():
            if message.author_id == backend.bot_user.id and message.visible_to(viewer and viewer.id):
                buttons = {
                    b["label"]: b["custom_id"] for row in message.components for b in row["components"]
                }
                file = backend.cdn.get(message.attachments[0]["url"]) if message.attachments else None
                shown.append(Seen(as_displayed(message.content), buttons, file, message))
        return shown

    def in_channel(self, viewer=None):
        """The channel and its threads, in order of time. With no viewer, what everyone can see."""
        shown = [m for place in (self.channel, *self.channel.threads) for m in self.seen(place, viewer)]
        return sorted(shown, key=lambda message: message.source.id)


class DiscordPerson(Person):
    def __init__(self, simulated, user, member):
        self.simulated, self.world, self.env = simulated, simulated.world, simulated.env
        self.user, self.member, self.who = user, member, f"discord:{user.id}"
        self.result = None

    def seen(self):
        return self.simulated.seen(self.user.dm_channel, self.user)

    @property
    def in_group(self):
        return DiscordMember(self.simulated, self.user, self.member)

    async def _slash(self, name, **options):
        return await self.user.slash(name, **options)

    async def _plain(self, text):
        await self.user.send_dm(text)

    async def _write(self, text):
        name, _, rest = text[1:].partition(" ")
        if text[1:] in CATALOGUE.commands and text.startswith("/"):
            self.result = await self._slash(text[1:])
        elif name in CATALOGUE.commands and text.startswith("/") and "\n" not in text:
            self.result = await self._slash(name, **{CATALOGUE.commands[name].option: rest})
        else:
            await self._plain(text)

    async def _upload(self, name, content):
        files = self.env.backend.store_attachments(self.user.dm_channel.id, [(name, content)])
        await self.user.send_dm(attachments=files)

    async def _press(self, message, custom_id):
        shown = simcord.results.to_discord_message(self.env, message.source)
        self.result = await (self.member if shown.guild else self.user).click(shown, custom_id=custom_id)
        assert self.result.acknowledged


class DiscordMember(DiscordPerson):
    """The same person, in the server's channel."""

    def seen(self):
        return self.simulated.in_channel(self.user)

    async def _slash(self, name, **options):
        return await self.member.slash(self.simulated.channel, name, **options)

    async def _plain(self, text):
        await self.member.send(self.simulated.channel, text)

    async def _upload(self, name, content):
        await self.member.send(self.simulated.channel.threads[-1], attachments=[(name, content)])

    async def submit(self, text):
        await self.member.submit_modal(self.result, {"text": text})

    async def fill(self, label, text):
        await self.tap(label)
        return await self._act(self.submit(text))
