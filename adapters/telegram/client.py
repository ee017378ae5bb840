"""python-telegram-bot's client, made to hand over updates that it could not read itself."""

import json
import os
import re
from datetime import timedelta
from typing import Any

import telegram
from telegram import error

from adapters.telegram.transport import READ_SECONDS, Transport
from core.surrogates import mended_json

os.environ.setdefault("PTB_TIMEDELTA", "1")

Json = dict[str, Any]

BAD_TOKEN = "Telegram does not accept TELEGRAM_BOT_TOKEN: copy the token from @BotFather again."
WANTED = ["message", "edited_message", "callback_query"]
_DOWNLOAD_SECONDS = 120
# Inside a string the quotes would be escaped, so this matches nothing that a person wrote.
_UPDATE = re.compile(r'\{\s*"update_id"\s*:\s*(\d{1,19})')
_DECODER = json.JSONDecoder(strict=False)


def _update_at(start: re.Match[str]) -> Any:
    try:
        return _DECODER.raw_decode(start.string, start.start())[0]
    except (ValueError, RecursionError):
        return {"update_id": int(start[1])}


def updates_in(text: str) -> list[Json]:
    """Each is read by itself. Of one that cannot be read, the id is left, which is enough to confirm it."""
    return [_update_at(start) for start in _UPDATE.finditer(text)]


def read_json(payload: bytes) -> Any:
    """Raises ValueError if it is not JSON, and holds no update either."""
    text = mended_json(payload)
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        updates = updates_in(text)
    if _UPDATE.match(text):  # As a webhook gets it.
        return updates[0]
    # A batch that was cut off on the way will come again whole, so it must not be confirmed.
    if updates and text.rstrip().endswith("}]}"):
        return {"ok": True, "result": updates}
    raise ValueError("not JSON")


class _Request(Transport):
    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        try:
            answer: Json = read_json(payload)
        except ValueError:
            raise error.TelegramError("Invalid server response") from None
        return answer


class Client(telegram.Bot):
    def __init__(self, token: str, api_url: str, proxy: str | None) -> None:
        super().__init__(
            token,
            base_url=f"{api_url}/bot",
            base_file_url=f"{api_url}/file/bot",
            request=_Request(api_url, proxy),
            get_updates_request=_Request(api_url, proxy),
        )

    async def raw_updates(self, offset: int | None, wait: timedelta) -> list[Json]:
        """`get_updates` parses the whole batch, and fails for all if it fails for one."""
        asked = {"offset": offset, "timeout": wait, "allowed_updates": WANTED}
        patience = wait.total_seconds() + READ_SECONDS
        return list(await self._post("getUpdates", asked, read_timeout=patience))

    async def post_text(self, **fields: Any) -> Json:
        """`send_message` builds objects for all that Telegram echoes, which costs more than sending."""
        return dict(await self._post("sendMessage", fields))

    async def path_of(self, file_id: str) -> str:
        """As the server gives it: `get_file` turns it into a URL. A self-hosted one downloads it first."""
        file = await self._post("getFile", {"file_id": file_id}, read_timeout=_DOWNLOAD_SECONDS)
        return str(file.get("file_path", ""))

    async def download(self, url: str) -> bytes:
        return await self.request.retrieve(url, read_timeout=_DOWNLOAD_SECONDS)

    async def disconnect(self) -> None:
        """`shutdown` does nothing for a client that never got through."""
        for request in self._request:
            await request.shutdown()
