"""A subject's chapters or tasks, in the order that they are to be done."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.cards.model import key_of, tidy
from core.chat import shorten
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.language.durations import lengths_in
from core.language.normalise import fold

MOST_TASKS = 200
USUAL_MINUTES = 120
MINUTES_RANGE = (5, 100 * 60)
_LONGEST_TITLE = 80
_MORE_WHEN_REOPENED = 45
_LEADER = re.compile(
    r"\s*(?:[-*•·●□☐⬜#]+\s*|\d{1,3}(?:[.)）、](?!\d)|\t)\s*|[(（]\d{1,3}[)）]\s*|\[ \]\s*)*"
)
_DONE = re.compile(
    r"(?i)^(?:\[x\]|[✅✔✓☑])\ufe0f?\s*|\s*(?:[✅✔✓☑]\ufe0f?|[(（]\s*(?:done|已?完成|已?学完|已?做完)\s*[)）]|已完成|已学完)$"
)
_PAGE = re.compile(r"\s*(?:[.·…]\s*){3,}\(?\d*\)?$|…+\s*\d+$|\t+\d+$")
_LENGTH = re.compile(
    r"(?i)[\s,，:：|(（-]+(?:约|大概|about |~)?\s*((?:\d[\d.]*|[一两二三四五六七八九十半]+)\s*个?半?\s*"
    r"(?:h|hrs?|hours?|小时|小時|钟头|min|mins|minutes?|分钟|分鐘)(?:\s*\d+\s*(?:min|分钟))?)\s*[)）]?$"
    r"|(?<=[^\x00-\x7f])(\d[\d.]*\s*个?(?:h|小时|小時|分钟|分鐘))$"
)
_BETWEEN = re.compile(r"(?:[;；、,，])(?![^(（]*[)）])")
_ONLY_A_LENGTH = re.compile(r"(?i)\s*\d[\d.]*\s*(?:h|hours?|小时|min|分钟)\s*")
_NO_TASK = re.compile(r"(?i)\W*(?:目\s*[录錄]|(?:table of )?contents)?\W*")


@dataclass(frozen=True)
class Task:
    id: int
    learner_id: int
    subject: str
    title: str
    minutes: int = USUAL_MINUTES  # How long it should take.
    is_estimated: bool = False  # By the learner.
    spent: int = 0
    is_ticked: bool = False

    @property
    def left(self) -> int:
        return 0 if self.is_ticked else max(0, self.minutes - self.spent)


tasks = Records(
    Task,
    "syllabus_tasks",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=Archived(same_if=("subject", "title")),
)


def _entries_in(text: str) -> list[str]:
    """On one line they have commas between them. On several, a comma is part of a title."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) != 1:
        return lines
    entries: list[str] = []
    for piece in _BETWEEN.split(lines[0]):
        if entries and _ONLY_A_LENGTH.fullmatch(piece):
            entries[-1] += f" {piece}"
        else:
            entries.append(piece)
    return entries


def parse(text: str) -> list[Task]:
    """`1. Limits 6h`, `✅ 第一章 函数`, or a table of contents with its page numbers."""
    found: dict[str, Task] = {}
    for entry in _entries_in(text):
        title = tidy(_PAGE.sub("", _LEADER.sub("", entry[:400], 1).rstrip()))
        title, ticks = _DONE.subn("", title)
        length = _LENGTH.search(title)
        minutes = lengths_in(length[1] or length[2]) if length else []
        title = shorten(title[: length.start()] if length and minutes else title, _LONGEST_TITLE)
        if minutes and not MINUTES_RANGE[0] <= minutes[0] <= MINUTES_RANGE[1]:
            raise Refusal("bad-task-length", title=title)
        if not _NO_TASK.fullmatch(title):
            # A book has "Exercises" at the end of every chapter.
            while key_of(title) in found:
                title = re.sub(r"(?: \((\d+)\))?$", lambda n: f" ({int(n[1] or 1) + 1})", title, count=1)
            found[key_of(title)] = Task(
                0, 0, "", title, next(iter(minutes), USUAL_MINUTES), bool(minutes), 0, bool(ticks)
            )
    if not 0 < len(found) <= MOST_TASKS:
        raise Refusal("bad-tasks", limit=MOST_TASKS)
    return list(found.values())


def is_a_table_of_contents(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    numbered = sum(
        bool(re.match(r"(?i)\W*(?:第.{1,4}[章讲講节節]|chapter \d|\d+\.\d+ )", line)) for line in lines
    )
    return numbered >= max(3, 0.6 * len(lines))


def of_learner(tx: Tx, learner_id: int) -> list[Task]:
    return tasks.where(tx, tasks.c.learner_id == learner_id, order=[tasks.c.id])


def of_subject(tx: Tx, learner_id: int, subject: str) -> list[Task]:
    return [task for task in of_learner(tx, learner_id) if fold(task.subject) == fold(subject)]


def held(tx: Tx, learner_id: int, task_id: int) -> Task:
    task = tasks.get(tx, task_id)
    if task is None or task.learner_id != learner_id:
        raise Refusal("stale-button")
    return task


def add(tx: Tx, learner_id: int, subject: str, more: Sequence[Task]) -> list[Task]:
    """Returns those that are new. One that is listed again takes its new length or tick."""
    known = {key_of(task.title): task for task in of_subject(tx, learner_id, subject)}
    if len(known.keys() | {key_of(task.title) for task in more}) > MOST_TASKS:
        raise Refusal("bad-tasks", limit=MOST_TASKS)
    added = []
    for task in more:
        if old := known.get(key_of(task.title)):
            minutes = task.minutes if task.is_estimated else old.minutes
            tasks.change(
                tx,
                old,
                minutes=minutes,
                is_estimated=old.is_estimated or task.is_estimated,
                is_ticked=old.is_ticked or task.is_ticked,
            )
        else:
            added.append(tasks.add(tx, replace(task, learner_id=learner_id, subject=subject)))
    return added


def remove(tx: Tx, learner_id: int, task_ids: Sequence[int]) -> None:
    tasks.remove_where(tx, tasks.c.learner_id == learner_id, tasks.c.id.in_(task_ids))


def toggle(tx: Tx, task: Task) -> Task:
    """One that has used up its time and is not finished gets a further block."""
    if task.left:
        return tasks.change(tx, task, is_ticked=True)
    minutes = task.minutes if task.minutes > task.spent else task.spent + _MORE_WHEN_REOPENED
    return tasks.change(tx, task, is_ticked=False, minutes=minutes)


def set_usual_length(tx: Tx, learner_id: int, subject: str, minutes: int) -> None:
    """For those that are unfinished and have no length of their own, or for all if each has."""
    unfinished = [task for task in of_subject(tx, learner_id, subject) if task.left]
    for task in [task for task in unfinished if not task.is_estimated] or unfinished:
        tasks.change(tx, task, minutes=minutes)


def credit(tx: Tx, learner_id: int, subject: str, title: str, minutes: int) -> None:
    for task in of_subject(tx, learner_id, subject):
        if task.title == title:
            tasks.change(tx, task, spent=max(0, task.spent + minutes))
