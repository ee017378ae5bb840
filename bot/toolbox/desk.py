"""Where the tool loop meets the chat."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.routing.turn import Turn
from bot.services import Services
from bot.toolbox import receipts
from bot.wording import wording
from core.agent.run import Run, TurnModel, check_running
from core.agent.store import Step, Trace, steps_of
from core.agent.tools import Result, Tool
from core.chat import Incoming
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.learners.store import learner_with_id


@dataclass(frozen=True)
class ChatDesk:
    """A tool gets a `Turn`. One that is `async` gets this, and does its slow work outside any transaction."""

    services: Services
    learner: Learner
    event: Incoming

    def turn_in(self, tx: Tx) -> Turn:
        return Turn(tx, learner_with_id(tx, self.learner.id), self.event, self.services)

    async def read(self, trace: Trace, tool: Tool, arguments: dict[str, Any]) -> Any:
        if inspect.iscoroutinefunction(tool.run):
            await self.services.db.read(check_running, trace)
            return await tool.run(self, **arguments)

        def look(tx: Tx) -> Any:
            check_running(tx, trace)
            return tool.run(self.turn_in(tx), **arguments)

        return await self.services.db.read(look)

    def write(self, tx: Tx, trace: Trace, tool: Tool, arguments: dict[str, Any]) -> Any:
        return receipts.attempt(self.turn_in(tx), trace, tool, arguments, propose=trace.tainted)

    def failure_of(self, refusal: Refusal) -> Result:
        return Result.failure(wording("en").refusal(refusal), wording(self.learner.language).refusal(refusal))


class ChatRun(Run):
    def __init__(
        self, desk: ChatDesk, trace: Trace, earlier: Sequence[Step], model: TurnModel | None
    ) -> None:
        super().__init__(desk.services.db, desk, trace, earlier, model)
        self.desk = desk
        self.t = wording(desk.learner.language)


async def resume_run(desk: ChatDesk, trace: Trace, model: TurnModel | None) -> ChatRun:
    """With whatever steps were stored before a restart."""
    return ChatRun(desk, trace, await desk.services.db.run(steps_of, trace.id), model)
