"""Getting updates, by polling or by webhook, and knowing whether they can arrive."""

import asyncio
import logging
import math
from contextlib import suppress
from datetime import timedelta

from telegram import WebhookInfo, error

from adapters.outages import PATIENCE, Failures
from adapters.telegram.client import BAD_TOKEN, WANTED, Client, read_json
from adapters.telegram.intake import Intake
from adapters.telegram.updates import seconds
from core.db.engine import Database
from core.errors import SetupError

log = logging.getLogger(__name__)

_POLL = timedelta(seconds=25)
_PROBE_EVERY = 20
_LOOK_AGAIN = 1.0
_OLD_ERROR = 600


class Receiver:
    def __init__(self, db: Database, bot: Client) -> None:
        self._db, self._bot, self._clock = db, bot, db.clock
        self._intake = Intake(db, bot)
        self._answered_at = self._clock.now()
        self._posted_at = -math.inf
        # Two pollers take turns to win, so a poll that succeeds does not end these.
        self._conflicts = Failures(db.clock)
        self._webhook_trouble = ""

    @property
    def trouble(self) -> str:
        if self._conflicts.is_outage:
            return "conflict"
        if self._clock.now() - self._answered_at > PATIENCE:  # A call that hangs raises nothing.
            return "unreachable"
        return self._webhook_trouble

    def close(self) -> None:
        self._intake.close()

    def note_answer(self) -> None:
        self._answered_at = self._clock.now()

    def _is_probe_due(self) -> bool:
        return abs(self._clock.now() - self._answered_at) >= _PROBE_EVERY  # A clock can go back.

    async def poll_forever(self) -> None:
        offset, failures = None, 0
        while True:
            try:
                # After a failure nothing is waited for, so that recovery shows at once.
                offset = await self._poll(offset, timedelta() if failures else _POLL)
                failures = 0
            except error.InvalidToken:
                raise SetupError(BAD_TOKEN) from None
            except error.RetryAfter as flood:
                await asyncio.sleep(seconds(flood.retry_after))
            except Exception as failure:
                await self._deal_with(failure)
                await asyncio.sleep(min(30, 0.25 * 2 ** min(failures, 8)))
                failures += 1

    async def _deal_with(self, failure: Exception) -> None:
        if not isinstance(failure, error.Conflict):
            log.warning("Reading from Telegram failed, and will be tried again: %r", failure)
            return
        self._conflicts.add()
        if "webhook" in failure.message:
            log.warning("Removing the bot's webhook, since MYNAH_TELEGRAM_WEBHOOK_URL is not set")
            with suppress(error.TelegramError):
                await self._bot.delete_webhook()
        else:
            log.error("Another program is using this bot's token: stop it. (%s)", failure)

    async def _poll(self, offset: int | None, wait: timedelta) -> int | None:
        """Returns the offset that confirms what has just been stored, for the next call alone."""
        if self._db.is_postgres and not await self._db.run(lambda tx: tx.term_of("telegram-poller")):
            await self._stand_by()
            return None
        updates = await self._bot.raw_updates(offset, wait)
        self.note_answer()
        if not updates:
            return None  # After a quiet week, ids may start again from a lower number.
        await self._intake.take(updates)
        return int(updates[-1]["update_id"]) + 1

    async def _stand_by(self) -> None:
        """Another process is polling. This one only makes sure that it could take over."""
        if self._is_probe_due():
            await self._bot.get_me()
            self.note_answer()
        await asyncio.sleep(_LOOK_AGAIN)

    async def set_webhook(self, url: str, secret: str) -> None:
        try:
            # One connection, so that a learner's messages arrive in order.
            await self._bot.set_webhook(url, secret_token=secret, allowed_updates=WANTED, max_connections=1)
        except error.BadRequest as refusal:
            raise SetupError(
                f"Telegram refuses MYNAH_TELEGRAM_WEBHOOK_URL ({refusal.message}): it needs public HTTPS."
            ) from None

    async def receive(self, body: bytes) -> bool:
        """False only for what is no update at all. A refused one would come again, ahead of the rest."""
        try:
            update = read_json(body)
        except ValueError:
            return False
        if not (isinstance(update, dict) and "update_id" in update):
            return False
        await self._intake.take([update])
        self._posted_at = self._clock.now()
        return True

    async def watch_webhook(self, url: str) -> None:
        """A webhook that gets nothing may be idle or cut off, and only Telegram knows which."""
        while True:
            await asyncio.sleep(_LOOK_AGAIN)
            if not self._is_probe_due():
                continue
            try:
                self._webhook_trouble = self._fault_in(await self._bot.get_webhook_info(), url)
                self.note_answer()
            except error.InvalidToken:
                raise SetupError(BAD_TOKEN) from None
            except error.TelegramError as failure:
                log.warning("Cannot ask Telegram about the webhook: %r", failure)
                await asyncio.sleep(3 * _LOOK_AGAIN)

    def _fault_in(self, hook: WebhookInfo, url: str) -> str:
        if hook.url != url:
            return "webhook-replaced"
        if not (hook.pending_update_count and hook.last_error_date):
            return ""
        # Telegram goes on showing its last error long after it has been mended.
        is_current = hook.last_error_date.timestamp() > max(self._posted_at, self._clock.now() - _OLD_ERROR)
        return "webhook-failing" if is_current else ""
