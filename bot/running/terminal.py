"""Holding a conversation in the terminal."""

import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from rich.console import Console

from adapters.terminal.platform import LOCAL_LEARNER, Terminal
from bot.routing.turn import Handler, Turn
from bot.running.wiring import serving, settled
from bot.services import Services
from bot.wording import language_for
from core.db.engine import Tx
from core.errors import SetupError
from core.learners import store
from core.learners.model import Learner
from core.queues import inbox
from core.threads import in_thread


def system_language() -> str:
    return language_for(os.environ.get("LC_ALL") or os.environ.get("LANG") or "en")


def learner_at(tx: Tx, who: str) -> Learner:
    if learner := store.find(tx, who):
        return learner
    if who != LOCAL_LEARNER:
        raise SetupError(
            f"There is no learner {who}: use the form telegram:ID, for someone who has sent /start."
        )
    return store.register(tx, who, "", system_language())


def _next_line() -> str | None:
    try:
        return input("› " if sys.stdin.isatty() else "")
    except EOFError:
        return None


@dataclass
class Sitting:
    services: Services
    terminal: Terminal
    who: str

    async def type(self, line: str) -> None:
        if event := self.terminal.read(line):
            await self.services.db.run(inbox.store, [event])
            await settled(self.services, self.terminal.name)

    async def call(self, handle: Handler) -> None:
        """Run a handler directly, so that a refusal reaches the caller and sets the exit status."""
        event = self.terminal.read("/")
        assert event
        await self.services.db.run(
            lambda tx: handle(Turn(tx, learner_at(tx, self.who), event, self.services))
        )
        await settled(self.services, self.terminal.name)

    async def converse(self, over: Callable[[Tx], bool] = lambda _: False) -> None:
        while not await self.services.db.run(over):
            line = await in_thread(_next_line)
            if line is None or line.strip() in ("/quit", "/exit"):
                return
            await self.type(line)


@asynccontextmanager
async def sitting(services: Services, who: str) -> AsyncIterator[Sitting]:
    await services.db.run(learner_at, who)
    terminal = Terminal(who, services.db.clock, Console(highlight=False), system_language())
    async with serving(services, terminal):
        await settled(services, terminal.name)
        yield Sitting(services, terminal, who)
