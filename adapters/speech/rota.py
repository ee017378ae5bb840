"""Threads that take waiting notes a few at a time, and know how fast the queue moves."""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from core.idle import give_memory_back

Job = TypeVar("Job")
T = TypeVar("T")

# Gives each job's place in the batch with its result or failure, as soon as it has one.
Work = Callable[[Sequence[Job]], Iterable[tuple[int, T | Exception]]]

_USUAL_SECONDS = 1.2
_NOTES_REMEMBERED = 20


class Rota(Generic[Job, T]):
    def __init__(self, work: Work[Job, T], hands: int) -> None:
        self.most_together = 1
        self._work = work
        self._hands = hands
        self._at_work = 0
        self._waiting: deque[tuple[Job, Future[T]]] = deque()
        self._lock = threading.Lock()
        self._took = deque([_USUAL_SECONDS], _NOTES_REMEMBERED)

    @property
    def pace(self) -> float:
        """The seconds that each waiting note adds."""
        with self._lock:
            return sum(self._took) / len(self._took) / self._hands

    async def result_of(self, job: Job) -> T:
        outcome: Future[T] = Future()
        with self._lock:
            self._waiting.append((job, outcome))
            if self._at_work < self._hands:
                self._at_work += 1
                threading.Thread(target=self._serve, name="listening", daemon=True).start()
        return await asyncio.wrap_future(outcome)

    def _take(self) -> list[tuple[Job, Future[T]]]:
        """No more than its share, so that no other thread is left idle. With nothing, its shift ends."""
        batch: list[tuple[Job, Future[T]]] = []
        with self._lock:
            share = min(self.most_together, math.ceil(len(self._waiting) / self._hands))
            while self._waiting and len(batch) < share:
                job, outcome = self._waiting.popleft()
                if outcome.set_running_or_notify_cancel():
                    batch.append((job, outcome))
            self._at_work -= not batch
        return batch

    def _serve(self) -> None:
        while batch := self._take():
            jobs, outcomes = zip(*batch, strict=True)
            started = time.monotonic()
            try:
                for place, result in self._work(jobs):
                    if isinstance(result, Exception):
                        outcomes[place].set_exception(result)
                    else:
                        outcomes[place].set_result(result)
            except Exception as failure:
                for outcome in outcomes:
                    if not outcome.done():
                        outcome.set_exception(failure)
            with self._lock:
                self._took.extend([(time.monotonic() - started) / len(jobs)] * len(jobs))
        if not self._at_work:
            give_memory_back()
