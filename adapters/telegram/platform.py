"""Telegram, through python-telegram-bot's client."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from telegram import error

from adapters.outages import Failures
from adapters.pictures.typesetting import typeset
from adapters.telegram.addresses import PLATFORM
from adapters.telegram.client import BAD_TOKEN, Client
from adapters.telegram.files import Files
from adapters.telegram.receiving import Receiver
from adapters.telegram.sending import Sender
from core.chat import Delivery, Outgoing, RemoteFile
from core.db.engine import Database
from core.errors import SetupError
from core.ports import SendLimits

log = logging.getLogger(__name__)

LIMITS = SendLimits(overall=30, per_chat=1, per_group=20 / 60)


class Telegram:
    name = PLATFORM

    def __init__(
        self,
        db: Database,
        token: str,
        api_url: str,
        *,
        limited: bool = True,
        proxy: str | None = None,
        server_folder: Path | None = None,
    ) -> None:
        """`server_folder` is where a self-hosted server's working directory is on this machine."""
        self.limits = LIMITS if limited else None
        self._bot = Client(token, api_url, proxy)
        self._receiver = Receiver(db, self._bot)
        self._sender = Sender(db, self._bot)
        self._files = Files(self._bot, server_folder)
        self._failed_sends = Failures(db.clock)

    @property
    def trouble(self) -> str:
        return self._receiver.trouble or ("sending-fails" if self._failed_sends.is_outage else "")

    async def connect(self) -> None:
        while True:
            try:
                await self._bot.initialize()
                self._receiver.note_answer()
                return
            except error.InvalidToken:
                raise SetupError(BAD_TOKEN) from None  # The library's own message holds the token.
            except error.TelegramError as failure:
                log.warning(
                    "Cannot reach Telegram (%s). Check the network, MYNAH_PROXY and MYNAH_TELEGRAM_API_URL.",
                    failure,
                )
                await asyncio.sleep(3)

    async def close(self) -> None:
        self._receiver.close()
        await self._bot.disconnect()

    def link(self, code: str) -> str:
        return f"https://t.me/{self._bot.username}?start={code}"

    async def publish_commands(self, menus: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        for language, menu in menus.items():
            try:
                await self._bot.set_my_commands(menu, language_code=None if language == "en" else language)
            except error.TelegramError as failure:
                log.warning("Could not set Telegram's command menu: %s", failure)

    async def examine(self) -> tuple[str, str]:
        """The bot's name, and why Telegram cannot reach its webhook, if it cannot."""
        try:
            await self._bot.initialize()
        except error.InvalidToken:
            raise SetupError(BAD_TOKEN) from None
        with suppress(error.TelegramError):
            hook = await self._bot.get_webhook_info()
            return self._bot.username, (hook.pending_update_count and hook.last_error_message) or ""
        return self._bot.username, ""

    async def listen(self) -> None:
        await self._receiver.poll_forever()

    async def set_webhook(self, url: str, secret: str) -> None:
        await self._receiver.set_webhook(url, secret)

    async def watch_webhook(self, url: str) -> None:
        await self._receiver.watch_webhook(url)

    async def receive(self, body: bytes) -> bool:
        return await self._receiver.receive(body)

    async def preview(self, chat: str, number: int, text: str, shown: str) -> str:
        await self._sender.preview(chat, number, text)
        return ""

    async def send(self, message: Outgoing, outbox_id: int) -> Delivery:
        with self._failed_sends.counting():
            return await self._sender.send(await typeset(message))

    async def fetch(self, file: RemoteFile) -> bytes:
        return await self._files.fetch(file.ref)
