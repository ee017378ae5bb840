"""Sharing the processor. A typed answer takes a tenth as long as a voice note, so it goes first."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

COUNT = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# Notes heard side by side go twice as fast as one note spread over the same cores.
LISTENERS = min(COUNT, max(2, COUNT // 2), 8)
THREADS_A_NOTE = min(4, COUNT // LISTENERS)
# For each step of a note, so that endless typing cannot stop them.
LONGEST_YIELD = 1.0


class Cores:
    def __init__(self, count: int) -> None:
        self._count = count
        self._markers = ThreadPoolExecutor(count, thread_name_prefix="marking")
        self._changed = threading.Condition()
        self._for_text = 0
        self._for_speech = 0

    def _add(self, text: int = 0, speech: int = 0) -> None:
        with self._changed:
            self._for_text += text
            self._for_speech += speech
            self._changed.notify_all()

    async def promptly(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For a text model's work that someone is waiting on. No more run at once than there are cores."""
        self._add(text=1)
        try:
            return await asyncio.wrap_future(self._markers.submit(work, *args, **kwargs))
        finally:
            self._add(text=-1)

    def _has_room(self) -> bool:
        """One core is kept for taking and sending messages."""
        return not self._for_text or self._for_text + self._for_speech + THREADS_A_NOTE < self._count

    @contextmanager
    def patiently(self) -> Iterator[None]:
        """Round one step of a speech model."""
        with self._changed:
            self._changed.wait_for(self._has_room, LONGEST_YIELD)
            self._for_speech += THREADS_A_NOTE
        try:
            yield
        finally:
            self._add(speech=-THREADS_A_NOTE)


shared = Cores(COUNT)
