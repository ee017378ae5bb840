"""Runs stored tasks: one at a time in each lane, with learners taking turns."""

import asyncio
import logging
import weakref
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count

from sqlalchemy.exc import OperationalError

from core.chat import Incoming
from core.db.engine import Database, Tx
from core.queues import inbox
from core.queues.jobs import HEARING, NOTES_AT_ONCE, family_of
from core.queues.tasks import QUEUE, Task, next_in_line, tasks
from scheduler.dispatch import Handler, apologise_for
from scheduler.loop import LOOK_AGAIN, work_forever

log = logging.getLogger(__name__)

# Does the slow part, and returns the writes that follow from it.
Perform = Callable[[Task, Incoming], Awaitable[Callable[[Tx], None]]]

# A task that takes the process down with it must not do so for ever. A few restarts may be chance.
MOST_STARTS = 10
MOST_AT_ONCE = 96


class Runner:
    def __init__(self, db: Database, platform: str, perform: Perform, apologise: Handler) -> None:
        self._db = db
        self._platform = platform
        self._perform = perform
        self._apologise = apologise
        self._running: dict[str, asyncio.Task[None]] = {}
        self._last_turn: dict[int, int] = {}
        self._turns = count(1)
        self._lanes: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self._wake = asyncio.Event()
        db.watch(QUEUE, self._wake)

    async def run(self) -> None:
        try:
            await work_forever(self._step, self._wake)
        finally:
            for running in self._running.values():
                running.cancel()
            await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _step(self) -> float:
        under_way = dict(self._running)
        waiting = await self._db.run(next_in_line, self._platform)
        still_stored = {str(task.id) for task in waiting}
        for running in under_way.values():
            if running.get_name() not in still_stored:
                running.cancel()  # /stop has taken its row away.
        if not waiting and not self._running:
            self._last_turn.clear()
        at_work = Counter(map(family_of, self._running))
        for task in sorted(
            waiting, key=lambda task: (task.is_job, self._last_turn.get(task.learner_id, 0), task.id)
        ):
            family = family_of(task.lane)
            has_room = at_work.total() < MOST_AT_ONCE and (
                family != HEARING or at_work[family] < NOTES_AT_ONCE
            )
            if has_room and task.lane not in under_way and task.lane not in self._running:
                at_work[family] += 1
                self._last_turn[task.learner_id] = next(self._turns)
                self._running[task.lane] = asyncio.create_task(self._run(task), name=str(task.id))
                self._running[task.lane].add_done_callback(partial(self._ended, task.lane))
        return LOOK_AGAIN

    def _start(self, tx: Tx, task: Task) -> Incoming:
        tasks.change(tx, task, starts=task.starts + 1)
        return inbox.unseal(tx, task.payload)

    async def _run(self, task: Task) -> None:
        def finish(tx: Tx, write: Callable[[Tx], None]) -> None:
            if tasks.remove(tx, task.id):
                write(tx)

        try:
            if task.starts >= MOST_STARTS:
                raise RuntimeError("it was cut off too many times")
            await self._db.run(finish, await self._perform(task, await self._db.run(self._start, task)))
        except OperationalError:
            log.exception("Task %s will be tried again: the database is full or away", task.id)
            await asyncio.sleep(LOOK_AGAIN)
        except Exception:
            log.exception("Task %s (%s) failed", task.id, task.kind)
            await self._db.run(
                finish, partial(apologise_for, payload=task.payload, apologise=self._apologise)
            )

    async def see_through(self, number: int) -> None:
        """One task, for a worker on PostgreSQL. Its lane is one at a time on this machine, not on all."""
        while task := await self._db.run(tasks.get, number):
            async with self._lanes.setdefault(task.lane, asyncio.Lock()):
                running = asyncio.create_task(self._run(task))
                try:
                    while not (await asyncio.wait([running], timeout=0.5))[0]:
                        if not await self._db.run(tasks.get, number):
                            return  # /stop has taken its row away.
                    running.result()
                finally:
                    running.cancel()

    def _ended(self, lane: str, _task: object) -> None:
        del self._running[lane]
        self._wake.set()
