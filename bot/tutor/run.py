"""One turn under way. Every step is stored as it ends, and a resumed turn reads them back in order."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from bot.services import Services
from bot.services.models import OpenModel
from bot.turn import Turn
from bot.tutor import writing
from bot.tutor.toolbox import TOOLS, BadCall, Result, Tool
from bot.wording import wording
from core.agent.model import Completion, Message, ModelFailure, ToolCall
from core.agent.store import Outcome, Step, Trace, steps, traces
from core.chat import Incoming
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.learners.store import learners

log = logging.getLogger(__name__)
T = TypeVar("T")

MOST_MODEL_CALLS = 8
MOST_TOOL_CALLS = 16
MOST_TOKENS = 40_000
LONGEST_RESULT = 6000


def _shown(result: Result) -> str:
    return json.dumps(result.value, ensure_ascii=False, default=str)[:LONGEST_RESULT]


class Run:
    def __init__(
        self,
        services: Services,
        learner: Learner,
        event: Incoming,
        trace: Trace,
        earlier: Sequence[Step],
        line: OpenModel | None,
    ) -> None:
        self.services, self.learner, self.event, self.trace, self.line = services, learner, event, trace, line
        self.steps: list[Step] = []
        self.offered: list[Tool] = []
        # What the model is shown first. Empty means all that is offered.
        self.shortlist: list[Tool] = []
        self.on_text: Callable[[str], None] | None = None
        self.more_pictures: tuple[bytes, ...] = ()  # An album's, after its first.
        self._stored = deque(earlier)

    async def in_turn(self, work: Callable[[Turn], T]) -> T:
        """One transaction, as this learner and no other."""

        def transact(tx: Tx) -> T:
            if traces.require(tx, self.trace.id).outcome != Outcome.RUNNING:
                raise Refusal("turn-stopped")
            return work(Turn(tx, learners.require(tx, self.learner.id), self.event, self.services))

        return await self.services.db.run(transact)

    def _resumed(self, kind: str) -> Step | None:
        if self._stored and self._stored[0].kind == kind:
            self.steps.append(self._stored.popleft())
            return self.steps[-1]
        return None

    async def note(self, kind: str, name: str, seconds: float = 0.0, tokens: int = 0, **detail: Any) -> None:
        if not self._resumed(kind):
            step = Step(0, self.trace.id, kind, name, detail, seconds, tokens)
            self.steps.append(await self.services.db.run(steps.add, step))

    async def set(self, **changes: Any) -> None:
        self.trace = await self.services.db.run(traces.change, self.trace, **changes)

    def count(self, kind: str) -> int:
        return sum(step.kind == kind for step in self.steps)

    @property
    def tokens(self) -> int:
        return sum(step.tokens for step in self.steps)

    async def think(
        self, messages: Sequence[Message], tools: Sequence[Tool] = (), *, as_json: bool = False
    ) -> Completion:
        assert self.line
        if step := self._resumed("model"):
            stored: dict[str, Any] = step.detail | {
                "calls": tuple(ToolCall(**call) for call in step.detail["calls"])
            }
            return Completion(**stored)
        if self.count("model") >= MOST_MODEL_CALLS or self.tokens >= MOST_TOKENS:
            raise ModelFailure("too-long")
        started, schemas = time.perf_counter(), [tool.schema for tool in tools]
        done = await self.line.complete(
            messages, schemas, as_json=as_json, on_text=None if as_json else self.on_text
        )
        seconds, tokens = time.perf_counter() - started, done.tokens_in + done.tokens_out
        await self.note("model", self.line.endpoint.model, seconds, tokens, **asdict(done))
        return done

    def _perform(self, turn: Turn, tool: Tool, arguments: dict[str, Any]) -> Any:
        if tool.writes:
            return writing.attempt(turn, self.trace, tool, arguments, propose=self.trace.tainted)
        return tool.run(turn, **arguments)

    async def _result(self, name: str, written: str) -> Any:
        if name not in TOOLS or TOOLS[name] not in self.offered:
            raise BadCall(f"There is no tool {name[:60]!r} in this turn.")
        if self.count("tool") >= MOST_TOOL_CALLS:
            raise BadCall("Too many calls. Answer with what you have.")
        tool = TOOLS[name]
        arguments = tool.checked(written)
        for _ in range(
            1 + tool.retries
        ):  # A write is found again by its arguments, so a retry cannot double it.
            try:
                async with asyncio.timeout(tool.timeout):
                    return await self.in_turn(lambda turn: self._perform(turn, tool, arguments))
            except (Refusal, BadCall):
                raise
            except Exception as failure:
                log.warning("The tool %s failed: %s", name, type(failure).__name__)
        raise BadCall("The tool failed.")

    async def _outcome(self, name: str, written: str) -> Result:
        try:
            returned = await self._result(name, written)
        except BadCall as fault:
            return Result.failure(str(fault))
        except Refusal as refusal:
            return Result.failure(
                wording("en").refusal(refusal), wording(self.learner.language).refusal(refusal)
            )
        result = returned if isinstance(returned, Result) else Result(returned)
        if self.line and await self.line.forbids(_shown(result)):
            return Result.failure("Withheld by moderation.")
        return result

    async def call(self, name: str, written: str) -> Step:
        """Never raises: a failure is a result, for the model to read."""
        if (step := self._resumed("tool")) is None:
            started = time.perf_counter()
            result = await self._outcome(name, written)
            await self.note(
                "tool",
                name[:60],
                time.perf_counter() - started,
                arguments=written[:4000],
                result=_shown(result),
                failed=result.failed,
                told=result.told,
                from_outside=result.from_outside,
            )
            step = self.steps[-1]
        # A stored step that does not say is not trusted.
        if step.detail.get("from_outside", True):
            await self.set(tainted=True)
        return step
