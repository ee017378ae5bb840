"""Running this checkout's bot and CLI with no model, no voice and no service beyond loopback."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, chdir
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from typer.testing import CliRunner

from bot.cli.main import app
from core.speech.model import Hearing
from tests.fakes.bot_api import BotApi
from tests.fakes.people import FakeClock, World

_OFFLINE = {"edge_tts": "off", "piper_voices": "none", "embedding_model": "off", "grading_model": "off"}


class PerfectListener:
    """Hears the wording that is expected."""

    is_online = False
    is_ready = True

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        return Hearing(wordings[0], 3, ((0.2, 2.8),))


@asynccontextmanager
async def running(folder: Path, scene: dict[str, Any] | None = None, **settings: Any) -> AsyncIterator[World]:
    """The bot on `folder / "data"`. With a scene, it takes up where that was stopped."""
    clock = FakeClock()
    async with BotApi(clock.now) as api:
        if scene:
            # The inbox drops an update whose id it has seen.
            clock.time, api.next_update_id = scene["stopped_at"], scene["next_update_id"]
            # An answer with a lower id than its question's counts as typed before it.
            api._ids.default_factory = lambda: count(scene["next_message_id"])
            api.admins.add(scene["teacher"])
        world = World(folder, api, clock, **_OFFLINE | settings)
        await world.start()
        try:
            yield world
        finally:
            await world.stop()


def mynah(folder: Path, *arguments: str, typed: str = "") -> str:
    """What the CLI prints, on `folder / "data"`. In this process, since starting one costs a second."""
    settings = _OFFLINE | {"data_dir": str(folder / "data"), "stt": "off"}
    environment = dict.fromkeys(
        name for name in os.environ if name.startswith(("MYNAH_", "TELEGRAM_", "DISCORD_"))
    ) | {f"MYNAH_{name.upper()}": value for name, value in settings.items()}
    # Away from the checkout's .env, and leaving this process's logging as it is.
    with chdir(folder), patch("logging.basicConfig"), patch("logging.Logger.setLevel"):
        result = CliRunner().invoke(app, arguments, typed, environment, catch_exceptions=False)
    assert result.stdout, f"mynah {' '.join(arguments)} printed nothing: {result.stderr}"
    return result.stdout
