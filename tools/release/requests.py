"""Commands and real button payloads, each tried on the database as the release left it."""

import re
import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from bot.features import CATALOGUE
from bot.wording import LANGUAGES, wording
from tests.fakes.bot_api import ME, BotApi
from tests.fakes.people import TelegramMember, World, from_telegram
from tools.release.recording import DATABASE

_REFUSALS = ("stale-button", "unknown-command", "failed")
_UNUSED_MESSAGE_ID = 10**6


class Request(NamedTuple):
    content: str  # A command with its slash, or a button's payload.
    user: int
    chat: int

    def __str__(self) -> str:
        return f"{self.content}\t{self.user}\t{self.chat}"

    @classmethod
    def parse(cls, line: str) -> "Request":
        content, user, chat = line.split("\t")
        return cls(content, int(user), int(chat))


def buttons_sent(api: BotApi, member: int) -> list[Request]:
    """Those of messages that were edited since too. `member` is who taps in a group."""
    return [
        Request(button["callback_data"], member if chat < 0 else chat, chat)
        for _, fields in api.calls
        for row in fields.get("reply_markup", {}).get("inline_keyboard", ())
        for button in row
        for chat in [int(fields["chat_id"])]
    ]


class Rehearsal:
    """Puts the database back before each request, so that none depends on another."""

    def __init__(self, world: World, saved: sqlite3.Connection, live: sqlite3.Connection) -> None:
        self.world, self._saved, self._live = world, saved, live

    async def fault_in(self, request: Request) -> str | None:
        api = self.world.api
        self._saved.backup(self._live, sleep=0.001)
        api.chats.clear()
        api.calls.clear()
        chat = {"id": request.chat, "type": "private" if request.chat > 0 else "supergroup"}
        tapped = {"message_id": _UNUSED_MESSAGE_ID, "date": 1, "chat": chat, "from": ME, "text": "…"}
        if request.content.startswith("/"):
            api.write(request.user, chat_id=request.chat, text=request.content)
        else:
            api.chats[request.chat].append(tapped)
            api.tap(request.user, tapped, request.content)
        await self.world.settle()
        told = [from_telegram(api, m).text for sent in api.chats.values() for m in sent if m is not tapped]
        refusals = [wording(language)(key) for language in LANGUAGES for key in _REFUSALS]
        return next((text for text in told if text in refusals), None) if told else "No reply."


@contextmanager
def rehearsing(world: World) -> Iterator[Rehearsal]:
    """The world must have settled."""
    with (
        closing(sqlite3.connect(":memory:")) as saved,
        closing(sqlite3.connect(world.folder / "data" / DATABASE)) as live,
    ):
        live.execute("PRAGMA synchronous=OFF")
        live.backup(saved)
        yield Rehearsal(world, saved, live)


def _shape(request: Request) -> tuple[str, bool]:
    """Numbers and hashes are data. Words are what a later release could rename."""
    return re.sub(r"-?\b[\da-f]*\d[\da-f]*\b", "0", request.content), request.chat < 0


async def working_requests(rehearsal: Rehearsal, users: list[int], sent: Iterable[Request]) -> set[str]:
    """Of the commands, the buttons already sent and all that they lead to: one of each shape that works."""
    commands = [
        Request(f"/{name}", user, TelegramMember.CHAT if name.startswith(("group", "class")) else user)
        for user in users
        for name in CATALOGUE.commands
    ]
    waiting = deque([*commands, *sent])
    tried: set[Request] = set()
    kept: dict[tuple[str, bool], Request] = {}
    while waiting:
        request = waiting.popleft()
        # A command shows each person other buttons.
        if request in tried or (_shape(request) in kept and request not in commands):
            continue
        tried.add(request)
        if await rehearsal.fault_in(request) is None:
            kept.setdefault(_shape(request), request)
            waiting += buttons_sent(rehearsal.world.api, request.user)
    return set(map(str, kept.values()))
