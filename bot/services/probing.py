"""Probes that go on behind a turn: the shared model's first, and whatever an earlier one left untested."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any

from core.clock import Clock

_FIRST_REST = 60
_LONGEST_REST = 86400


@dataclass(frozen=True)
class _Attempt:
    task: asyncio.Task[None]
    started_at: float
    rest: float


class Probing:
    """One at a time for each model, and ever more rarely, because each uses up some of its rate limit."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._attempts: dict[Hashable, _Attempt] = {}

    async def start_if_due(
        self, model: Hashable, probe: Callable[[], Coroutine[Any, Any, None]], seconds: float
    ) -> None:
        """Waits up to `seconds` for it."""
        now = self._clock.now()
        last = self._attempts.get(model)
        if last and (not last.task.done() or now < last.started_at + last.rest):
            return
        rest = min(2 * last.rest, _LONGEST_REST) if last else _FIRST_REST
        task = asyncio.create_task(probe())
        self._attempts[model] = _Attempt(task, now, rest)
        await asyncio.wait([task], timeout=seconds)

    def forget(self, model: Hashable) -> None:
        self._attempts.pop(model, None)
