"""A model that loads behind its callers, who wait for a while and no longer."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")


class StillLoading(Exception):
    pass


class Loading(Generic[T]):
    def __init__(self, load: Callable[[], T]) -> None:
        self._load = load
        self._attempt: Future[T] | None = None
        self._started_at = 0.0

    def _run(self, attempt: Future[T]) -> None:
        try:
            attempt.set_result(self._load())
        except Exception as failure:
            attempt.set_exception(failure)

    def _current_attempt(self) -> Future[T]:
        if self._attempt is None or (self._attempt.done() and self._attempt.exception()):
            self._attempt = Future()
            self._attempt.set_running_or_notify_cancel()  # So that a caller who leaves cannot cancel it.
            self._started_at = time.monotonic()
            threading.Thread(target=self._run, args=[self._attempt], daemon=True).start()
        return self._attempt

    async def result(self, patience: float) -> T:
        """Patience counts from the attempt's start, so that callers in a queue do not each use it up."""
        attempt = self._current_attempt()
        if attempt.done():
            return attempt.result()
        try:
            async with asyncio.timeout(self._started_at + patience - time.monotonic()):
                return await asyncio.wrap_future(attempt)
        except TimeoutError:
            raise StillLoading from None
