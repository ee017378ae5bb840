"""A day's blocks: what each is for, and how minutes count towards them. Pure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from core.plan.rules import FIXED
from core.plan.syllabus import Task

_STORED_IF_ANY = Field(exclude_if=lambda value: not value)
_NOT_WORTH_STARTING = 10  # Minutes at a block's end.


class Tick(StrEnum):
    OPEN = "open"
    DONE = "done"
    SKIPPED = "skipped"
    MOVED = "moved"


@dataclass(frozen=True)
class Work:
    title: str
    minutes: int
    finishes: bool = False


@dataclass(frozen=True)
class Block:
    subject: str
    minutes: int
    note: str = ""
    tick: Tick = Tick.OPEN
    work: Annotated[tuple[Work, ...], _STORED_IF_ANY] = ()
    focused: Annotated[int, _STORED_IF_ANY] = 0  # Minutes of pomodoros.

    @property
    def done(self) -> int:
        return self.minutes if self.tick == Tick.DONE else self.focused


def work_done(blocks: Sequence[Block]) -> Counter[tuple[str, str]]:
    """Minutes by subject and task."""
    done = Counter[tuple[str, str]]()
    for block in blocks:
        minutes = block.done
        for work in block.work:
            done[block.subject, work.title] += min(minutes, work.minutes)
            minutes = max(0, minutes - work.minutes)
    return done


def _as_far_as(work: Sequence[Work], minutes: int) -> list[Work]:
    kept = []
    for each in work:
        if minutes > 0:
            kept.append(
                replace(
                    each,
                    minutes=min(minutes, each.minutes),
                    finishes=each.finishes and minutes >= each.minutes,
                )
            )
        minutes -= each.minutes
    return kept


def with_work(blocks: Sequence[Block], tasks: Mapping[str, Sequence[Task]]) -> tuple[Block, ...]:
    """What is left of each open block goes to its subject's next tasks. `tasks` has had the rest credited."""
    left = {
        subject: {task.title: task.left for task in listed if task.left} for subject, listed in tasks.items()
    }
    filled = []
    for block in blocks:
        if block.tick != Tick.OPEN:
            filled.append(block)
            continue
        work, room = _as_far_as(block.work, block.focused), block.minutes
        room -= sum(each.minutes for each in work)
        waiting = left.get(block.subject, {})
        for title, needed in list(waiting.items()):
            if not room or (work and room < min(needed, _NOT_WORTH_STARTING) and work[-1].title != title):
                break
            minutes = min(room, needed)
            before = work.pop().minutes if work and work[-1].title == title else 0
            work.append(Work(title, before + minutes, finishes=minutes == needed))
            room -= minutes
            waiting[title] -= minutes
            if not waiting[title]:
                del waiting[title]
        filled.append(replace(block, work=tuple(work)))
    return tuple(filled)


def next_to_time(blocks: Sequence[Block], subject: str) -> int | None:
    """The subject's first open block, or any. Reviews and words tick themselves, so they come last."""
    still_open = (place for place, block in enumerate(blocks) if block.tick == Tick.OPEN)
    return min(
        still_open,
        key=lambda at: (blocks[at].subject in FIXED, blocks[at].subject != subject, not blocks[at].focused),
        default=None,
    )


def with_focus(blocks: Sequence[Block], minutes: int, subject: str) -> tuple[Block, ...]:
    """A block that has had all its minutes is done, and the rest goes on to its subject's next."""
    poured = list(blocks)
    while minutes > 0 and (place := next_to_time(poured, subject)) is not None:
        block = poured[place]
        focused = min(block.minutes, block.focused + minutes)
        minutes -= focused - block.focused
        poured[place] = replace(
            block, focused=focused, tick=Tick.DONE if focused == block.minutes else Tick.OPEN
        )
        subject = block.subject
    return tuple(poured)
