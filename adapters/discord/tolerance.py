"""discord.py drops the gateway, for everyone, at an event that it cannot parse."""

import json
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from core.surrogates import mended_json

log = logging.getLogger(__name__)

_NEEDED_TO_CONNECT = ("READY", "RESUMED")


def _read(document: str | bytes) -> Any:
    return json.loads(mended_json(document), strict=False)


def accept_any_text() -> None:
    """The library takes orjson where that is installed, which refuses a stray surrogate. It has no option."""
    discord.utils._from_json = _read  # type: ignore[assignment, unused-ignore]


def _parse_or_skip(name: str, parse: Callable[[Any], None], data: Any) -> None:
    try:
        parse(data)
    except Exception:
        log.warning("Discord's %s event cannot be read, and is skipped", name, exc_info=True)


def skip_unreadable_events(client: discord.Client) -> None:
    parsers = client._connection.parsers
    for name, parse in parsers.items():
        if name not in _NEEDED_TO_CONNECT:
            parsers[name] = partial(_parse_or_skip, name, parse)
