"""A subject's chapters or tasks, in the order that they are to be done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.cards.model import key_of
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.language.normalise import fold

MOST_TASKS = 200
USUAL_MINUTES = 120
MINUTES_RANGE = (5, 100 * 60)
_MORE_WHEN_REOPENED = 45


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
