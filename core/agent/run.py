"""One turn under way. Every step is stored as it ends, and a resumed turn reads them back in order."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, Protocol

from core.agent.model import Completion, Endpoint, Message, ModelFailure, ToolCall
from core.agent.store import Outcome, Step, Trace, steps, traces
from core.agent.tools import BadCall, Result, Tool
from core.db.engine import Database, Tx
from core.errors import Refusal

log = logging.getLogger(__name__)

MOST_MODEL_CALLS = 8
MOST_TOOL_CALLS = 16
MOST_TOKENS = 40_000
LONGEST_RESULT = 6000


class TurnModel(Protocol):
    """A learner's language model, open for one turn."""

    gave_way: ModelFailure | None

    @property
    def endpoint(self) -> Endpoint: ...

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[dict[str, Any]] = (),
        *,
        as_json: bool = False,
        on_text: Callable[[str], None] | None = None,
    ) -> Completion: ...

    async def forbids(self, text: str) -> bool: ...


class Desk(Protocol):
    """Carries tools out for one learner. It is all that the loop knows of the chat."""

    async def read(self, trace: Trace, tool: Tool, arguments: dict[str, Any]) -> Any:
        """Away from the writer, so that the tool's timeout can stop it."""

    def write(self, tx: Tx, trace: Trace, tool: Tool, arguments: dict[str, Any]) -> Any: ...

    def failure_of(self, refusal: Refusal) -> Result: ...


def check_running(tx: Tx, trace: Trace) -> None:
    if traces.require(tx, trace.id).outcome != Outcome.RUNNING:
        raise Refusal("turn-stopped")


def _shown(result: Result) -> str:
    return json.dumps(result.value, ensure_ascii=False, default=str)[:LONGEST_RESULT]


class Run:
    def __init__(
        self, db: Database, desk: Desk, trace: Trace, earlier: Sequence[Step], model: TurnModel | None
    ) -> None:
        self.db = db
        self.trace = trace
        self.model = model
        self.steps: list[Step] = []
        self.offered: list[Tool] = []
        # What the model is shown first. Empty means all that is offered.
        self.shortlist: list[Tool] = []
        self.on_text: Callable[[str], None] | None = None
        self._desk = desk
        self._stored = deque(earlier)

    def _resumed(self, kind: str) -> Step | None:
        if self._stored and self._stored[0].kind == kind:
            self.steps.append(self._stored.popleft())
            return self.steps[-1]
        return None

    async def note(self, kind: str, name: str, seconds: float = 0.0, tokens: int = 0, **detail: Any) -> None:
        if not self._resumed(kind):
            step = Step(0, self.trace.id, kind, name, detail, seconds, tokens)
            self.steps.append(await self.db.run(steps.add, step))

    async def set(self, **changes: Any) -> None:
        self.trace = await self.db.run(traces.change, self.trace, **changes)

    def count(self, kind: str) -> int:
        return sum(step.kind == kind for step in self.steps)

    @property
    def tokens(self) -> int:
        return sum(step.tokens for step in self.steps)

    @property
    def succeeded(self) -> frozenset[str]:
        """The names of the tools that have been called without failing."""
        return frozenset(
            step.name for step in self.steps if step.kind == "tool" and not step.detail["failed"]
        )

    def offered_as(self, name: str) -> Tool | None:
        return next((tool for tool in self.offered if tool.name == name), None)

    async def think(
        self, messages: Sequence[Message], tools: Sequence[Tool] = (), *, as_json: bool = False
    ) -> Completion:
        assert self.model
        if step := self._resumed("model"):
            calls = tuple(ToolCall(**call) for call in step.detail["calls"])
            stored: dict[str, Any] = step.detail | {"calls": calls}
            return Completion(**stored)
        if self.count("model") >= MOST_MODEL_CALLS or self.tokens >= MOST_TOKENS:
            raise ModelFailure("too-long")
        started = time.perf_counter()
        done = await self.model.complete(
            messages,
            [tool.schema for tool in tools],
            as_json=as_json,
            on_text=None if as_json else self.on_text,
        )
        seconds = time.perf_counter() - started
        tokens = done.tokens_in + done.tokens_out
        await self.note("model", self.model.endpoint.model, seconds, tokens, **asdict(done))
        return done

    def _write(self, tx: Tx, tool: Tool, arguments: dict[str, Any]) -> Any:
        check_running(tx, self.trace)
        return self._desk.write(tx, self.trace, tool, arguments)

    async def _result(self, name: str, written: str) -> Any:
        tool = self.offered_as(name)
        if tool is None:
            raise BadCall(f"There is no tool {name[:60]!r} in this turn.")
        if self.count("tool") >= MOST_TOOL_CALLS:
            raise BadCall("Too many calls. Answer with what you have.")
        arguments = tool.checked(written)
        # A write is found again by its arguments, so a retry cannot double it.
        for _ in range(1 + tool.retries):
            try:
                async with asyncio.timeout(tool.timeout):
                    if tool.writes:
                        return await self.db.run(self._write, tool, arguments)
                    return await self._desk.read(self.trace, tool, arguments)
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
            return self._desk.failure_of(refusal)
        result = returned if isinstance(returned, Result) else Result(returned)
        if self.model and await self.model.forbids(_shown(result)):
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
