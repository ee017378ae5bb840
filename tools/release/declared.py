"""What this checkout declares, one line for each thing that someone can rely on."""

import json
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

import typer
from pydantic import AliasChoices

from bot.cli.main import app
from bot.features import CATALOGUE
from bot.settings import Settings

REQUIRES = " requires "


def chat_names() -> Iterator[str]:
    """People type the commands. The rest are in messages already sent, and in stored rows."""
    tables = {
        "command": CATALOGUE.commands,
        "button": CATALOGUE.buttons,
        "form": CATALOGUE.forms,
        "job": CATALOGUE.jobs,
        "task": CATALOGUE.tasks | CATALOGUE.readings,
        "timer": CATALOGUE.timers,
        "tool": CATALOGUE.tools,
    }
    yield from (f"{kind} {name}" for kind, table in tables.items() for name in table)
    # Discord shows the option's name.
    yield from (f"command {name} [{c.option}]" for name, c in CATALOGUE.commands.items() if c.option)


def _choices(parameter: Any) -> list[str]:
    described = getattr(parameter, "type_descriptor", None) or parameter.type  # Older Typers have the latter.
    return list(getattr(described, "choices", None) or ())


def _usage(path: str, command: Any) -> Iterator[str]:
    yield path
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        if parameter in arguments:
            spellings = [f"ARGUMENT-{arguments.index(parameter) + 1}"]
        else:
            value = "" if parameter.is_flag else " VALUE"
            spellings = [flag + value for flag in parameter.opts + parameter.secondary_opts]
        for spelling in spellings:
            yield f"{path} {spelling}"
            yield from (f"{path} {spelling}={choice}" for choice in _choices(parameter))
        if parameter.required:
            yield f"{path}{REQUIRES}{spellings[0]}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _usage(f"{path} {name}", subcommand)


def cli_usage() -> Iterator[str]:
    return _usage("mynah", typer.main.get_command(app))


def settings() -> Iterator[str]:
    for name, field in Settings.model_fields.items():
        alias = field.validation_alias or f"{Settings.model_config['env_prefix']}{name}"
        default = json.dumps(field.get_default(call_default_factory=True), default=lambda p: p.as_posix())
        kinds = (field.annotation, *get_args(field.annotation))
        choices = [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]
        for variable in alias.choices if isinstance(alias, AliasChoices) else [alias]:
            yield f"{str(variable).upper()} defaults to {default}"
            yield from (f"{str(variable).upper()} accepts {choice}" for choice in choices)
