"""What arrives from Discord. Every interaction is acknowledged before anything else is done."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from sqlalchemy.exc import OperationalError

from adapters.discord import events, render, slash, tolerance
from adapters.discord.catch_up import CatchUp
from adapters.discord.slash import language_of
from adapters.outages import HICCUP
from core.chat import Incoming, Kind
from core.db.engine import Database, Tx
from core.groups.store import servers
from core.learners.store import find

_MOST_SERVERS_ASKED = 10


class Gateway(discord.Client):
    def __init__(
        self,
        db: Database,
        commands: Sequence[slash.CommandSpec],
        modals: Mapping[str, slash.Localised],
        *,
        message_content: bool,
        **options: Any,
    ) -> None:
        """`modals` gives, for each button that opens one in a server, the label of its field."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        intents = discord.Intents(
            guilds=True, dm_messages=True, guild_messages=True, message_content=message_content
        )
        super().__init__(
            intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None, **options
        )
        self._db, self._modals, self._catch_up = db, modals, CatchUp(self, db)
        self.tree = discord.app_commands.CommandTree(self)
        slash.declare(self.tree, commands, self._on_command)
        tolerance.accept_any_text()
        tolerance.skip_unreadable_events(self)
        self._down_since = dict.fromkeys(self._own_shards(), -math.inf)

    def _own_shards(self) -> Sequence[int]:
        return [0]

    @property
    def trouble(self) -> str:
        """discord.py itself gives up a connection that has been silent for a minute."""
        now = self._db.clock.now()
        return "gateway-down" if any(now - since > HICCUP for since in self._down_since.values()) else ""

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        self._note_connection(event, args)
        super().dispatch(event, *args, **kwargs)

    def _note_connection(self, event: str, args: Sequence[Any]) -> None:
        self._note_shard(0, event)

    def _note_shard(self, shard: int, event: str) -> None:
        if event in ("connect", "resumed"):
            self._down_since.pop(shard, None)
        elif event == "disconnect":
            self._down_since.setdefault(shard, self._db.clock.now())

    async def setup_hook(self) -> None:
        await self._catch_up.note_gap()
        await self.tree.set_translator(slash.Translator())
        await self.tree.sync()

    async def on_disconnect(self) -> None:
        await self._catch_up.note_gap()

    async def on_ready(self) -> None:
        await self._catch_up.read_all()

    async def on_message(self, message: discord.Message) -> None:
        if event := events.from_message(message):
            await self._store(event)

    async def on_raw_message_edit(self, change: discord.RawMessageUpdateEvent) -> None:
        if event := events.from_edit(change.message, self._db.clock.now()):
            await self._store(event)

    async def _on_command(self, interaction: discord.Interaction, text: str) -> None:
        await interaction.response.defer(ephemeral=interaction.guild_id is not None, thinking=True)
        await self._store(events.from_interaction(interaction, Kind.TEXT, self._db.clock.now(), text=text))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        action = render.action_of(data.get("custom_id", ""))
        if interaction.type == discord.InteractionType.modal_submit:
            kind, text = Kind.FORM, events.submitted_text(data["components"])
        elif interaction.type != discord.InteractionType.component:
            return
        elif interaction.guild_id and (label := self._modals.get(action.partition(":")[0])):
            in_their_language = label.get(language_of(interaction.locale), label["en"])
            await interaction.response.send_modal(render.modal(data["custom_id"], in_their_language))
            return
        else:
            kind, text = Kind.TAP, ""
        await interaction.response.defer()
        await self._store(
            events.from_interaction(interaction, kind, self._db.clock.now(), text=text, action=action)
        )

    async def _store(self, event: Incoming) -> None:
        """Discord never sends it again, so it is held until a full or absent database takes it."""
        while True:
            try:
                return await self._store_once(event)
            except OperationalError:
                await asyncio.sleep(1)

    async def _store_once(self, event: Incoming) -> None:
        if event.place is None and (admitted := await self._db.run(_servers_to_ask, event.who)):
            event = replace(event, server=await self._server_of(event.who, admitted))
        await self._catch_up.store(event.who, event)

    def _may_be_in(self, guild_id: int) -> bool:
        return self.get_guild(guild_id) is not None

    async def _server_of(self, who: str, admitted: Sequence[str]) -> str:
        """A member of an admitted server may start in a DM."""
        prefix = f"{events.PLATFORM}:#"
        guilds = (int(server.removeprefix(prefix)) for server in admitted if server.startswith(prefix))
        for guild_id in list(filter(self._may_be_in, guilds))[:_MOST_SERVERS_ASKED]:
            with suppress(discord.HTTPException):
                await self.http.get_member(guild_id, int(who.partition(":")[2]))
                return events.server_address(guild_id)
        return ""


class ShardedGateway(Gateway, discord.AutoShardedClient):
    """The same, over several connections. DMs arrive on shard 0."""

    def _own_shards(self) -> Sequence[int]:
        return self.shard_ids or range(self.shard_count or 1)

    def _note_connection(self, event: str, args: Sequence[Any]) -> None:
        if event.startswith("shard_"):
            self._note_shard(args[0], event.removeprefix("shard_"))

    def _may_be_in(self, guild_id: int) -> bool:
        """Only the servers on its own shards are known to a process."""
        shard = (guild_id >> 22) % (self.shard_count or 1)
        return shard not in self._own_shards() or super()._may_be_in(guild_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """`on_ready` does not come again when one shard alone has to start afresh."""
        if shard_id == 0:
            await self._catch_up.read_all()


def _servers_to_ask(tx: Tx, who: str) -> list[str]:
    return [] if find(tx, who) else [server.address for server in servers.where(tx)]
