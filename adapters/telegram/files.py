"""Fetching a file. A self-hosted Bot API server serves none: it only leaves them on its own disk."""

import asyncio
import logging
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from telegram import error

from adapters.telegram.client import Client
from core.errors import Refusal

log = logging.getLogger(__name__)

FOLDER = "telegram-bot-api"  # In the data folder: the server's working directory, mounted or linked.
_MOST_MB = 20
_CLOUD = "https://api.telegram.org/"


def within_bots_folder(path: str, token: str) -> str:
    """With `--local` a path is absolute. The bot's folder has its token's name, with ~ where : is barred."""
    path = path.replace("\\", "/")
    for name in (token, token.replace(":", "~")):
        path = path.rpartition(f"/{name}/")[2]
    return path


def _read(places: list[Path]) -> bytes | None:
    for place in places:
        try:
            with place.open("rb") as file:
                content = file.read(_MOST_MB * 2**20 + 1)
        except OSError:
            continue
        if len(content) > _MOST_MB * 2**20:  # A local server has no limit of its own.
            raise Refusal("file-too-big", limit=_MOST_MB)
        return content
    return None


class Files:
    def __init__(self, bot: Client, server_folder: Path | None) -> None:
        self._bot, self._server_folder = bot, server_folder
        self._is_self_hosted = not bot.base_url.startswith(_CLOUD)

    async def fetch(self, file_id: str) -> bytes:
        for wait in (0.5, 2, 0):
            try:
                return await self._content(await self._bot.path_of(file_id))
            except error.BadRequest as refusal:
                if "too big" in refusal.message.lower():
                    raise Refusal("file-too-big", limit=_MOST_MB) from None
                break
            except error.TelegramError:
                await asyncio.sleep(wait)
        raise Refusal("download-failed")

    async def _content(self, path: str) -> bytes:
        if not self._is_self_hosted:
            return await self._download(path)
        if (content := await asyncio.to_thread(_read, self._places_for(path))) is not None:
            return content
        # A web server in front of it may serve either form of the path.
        for served in dict.fromkeys([within_bots_folder(path, self._bot.token), path]):
            try:
                return await self._download(served)
            except (error.InvalidToken, error.Forbidden):  # The library's name for a 404 is InvalidToken.
                continue
        log.error(
            "The server at MYNAH_TELEGRAM_API_URL serves no files, and Mynah cannot read them on its disk: "
            "mount or link its working directory as %s, readable by this user.",
            self._server_folder or FOLDER,
        )
        raise Refusal("files-out-of-reach")

    def _places_for(self, path: str) -> list[Path]:
        token = self._bot.token
        places = [Path(path)] if Path(path).is_absolute() else []
        inner = PurePosixPath(within_bots_folder(path, token))
        if self._server_folder and not inner.is_absolute() and ".." not in inner.parts:
            places += [self._server_folder / name / inner for name in (token, token.replace(":", "~"))]
        return places

    async def _download(self, path: str) -> bytes:
        return await self._bot.download(f"{self._bot.base_file_url}/{quote(path, safe='/:')}")
