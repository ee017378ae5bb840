"""Slash commands, built from the declarations that every platform shares."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from adapters.discord.events import address_of
from core.language.script import TRADITIONAL

Localised = Mapping[str, str]
Run = Callable[[discord.Interaction, str], Awaitable[None]]


@dataclass(frozen=True)
class CommandSpec:
    name: str  # Two words make a subcommand.
    description: Localised
    option: str = ""
    option_description: Localised | None = None
    # From the person's address and what they have typed so far.
    suggest: Callable[[str, str], Awaitable[Sequence[str]]] | None = None


def language_of(locale: discord.Locale) -> str:
    return TRADITIONAL if locale == discord.Locale.taiwan_chinese else locale.value.partition("-")[0]


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        return string.extras.get(language_of(locale)) if locale.value.startswith("zh") else None


def _localised(texts: Localised) -> app_commands.locale_str:
    return app_commands.locale_str(texts["en"], **texts)


def _command(spec: CommandSpec, run: Run) -> app_commands.Command[Any, ..., None]:
    async def plain(interaction: discord.Interaction) -> None:
        await run(interaction, f"/{spec.name}")

    async def with_option(interaction: discord.Interaction, value: str = "") -> None:
        await run(interaction, f"/{spec.name} {value}")

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        offered = await spec.suggest(address_of(interaction.user.id), typed) if spec.suggest else ()
        return [app_commands.Choice(name=text[:100], value=text[:100]) for text in offered[:25]]

    callback: Any = plain
    if spec.option and spec.option_description:
        callback = app_commands.describe(value=_localised(spec.option_description))(with_option)
        callback = app_commands.rename(value=spec.option)(callback)
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=spec.name.rpartition(" ")[2], description=_localised(spec.description), callback=callback
    )
    if spec.suggest:
        command.autocomplete("value")(complete)
    return command


def declare(tree: app_commands.CommandTree[Any], specs: Sequence[CommandSpec], run: Run) -> None:
    parents = {spec.name.partition(" ")[0] for spec in specs if " " in spec.name}
    groups = {
        spec.name: app_commands.Group(
            name=spec.name, description=_localised(spec.description), guild_only=True
        )
        for spec in specs
        if spec.name in parents
    }
    for spec in specs:
        if spec.name in groups:
            tree.add_command(groups[spec.name])
        else:
            groups.get(spec.name.partition(" ")[0], tree).add_command(_command(spec, run))
