"""Homework once it is set: how each pupil is getting on with it, and taking it back."""

from collections.abc import Sequence
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from core.classroom import markbook, roster, rubrics, teaching
from core.classroom.markbook import SCORE
from core.classroom.profile import ConceptMap
from core.classroom.standings import total_of
from core.classroom.store import (
    Homework,
    Response,
    assignments,
    homeworks,
    pieces,
    places_of,
    pupils,
    responses,
)
from core.db.engine import Tx
from core.groups.store import Group, groups
from core.shares import Share

_SUGGESTED_CONCEPTS = 2
_SUGGESTED_TIME = timedelta(days=3)


class Progress(StrEnum):
    OPEN = "open"
    OVERDUE = "overdue"
    DONE = "done"
    LATE = "late"


class Marks(NamedTuple):
    """An answer that waits for the teacher is in neither side of the share."""

    share: Share
    waiting: int


class Work(NamedTuple):
    homework: Homework
    learner_id: int
    progress: Progress
    marks: Marks

    @property
    def is_handed_in(self) -> bool:
        return self.progress in (Progress.DONE, Progress.LATE)

    @property
    def earned(self) -> tuple[float, float] | None:
        """Marks, and out of how many, as the pupil is told them. None while nothing is marked."""
        share = self.marks.share
        if not share.count:
            return None
        if not self.homework.rubric:
            return round(share.right, 2), share.count
        full = rubrics.full_marks(self.homework.rubric)
        return round(share.right * full, 1), full


class Summary(NamedTuple):
    homework: Homework
    handed_in: int
    missing: int
    marks: Marks


class HomeworkBook(NamedTuple):
    concepts: ConceptMap
    given: list[Summary]
    total: int
    suggested_concepts: list[str]
    suggested_due_day: date


def marks_of(answers: Sequence[Response]) -> Marks:
    share = total_of((answer.score, 1) for answer in answers if answer.score is not None)
    return Marks(share, len(answers) - share.count)


def given_in(tx: Tx, group_id: int) -> list[Homework]:
    """The newest first."""
    return homeworks.where(tx, homeworks.c.group_id == group_id, order=[homeworks.c.id.desc()])


def with_id(tx: Tx, group_id: int, homework_id: int) -> Homework:
    return teaching.belonging_to(group_id, homeworks.get(tx, homework_id))


def _progress(homework: Homework, done_day: date | None, today: date) -> Progress:
    if done_day:
        return Progress.LATE if done_day > homework.due_day else Progress.DONE
    return Progress.OVERDUE if today > homework.due_day else Progress.OPEN


def work_on(tx: Tx, group: Group, given: Sequence[Homework], learner_id: int = 0) -> list[Work]:
    """Every pupil's, unless one is named. The newest homework first."""
    by_id = {homework.id: homework for homework in given}
    whose = [pupils.c.learner_id == learner_id] if learner_id else []
    pair = (responses.c.homework_id, responses.c.learner_id)
    totals = markbook.selecting(group.id, *pair, sa.func.sum(SCORE), sa.func.count(SCORE), sa.func.count())
    rows = tx.execute(totals.where(responses.c.homework_id.in_(by_id), *whose).group_by(*pair))
    marks = {
        (number, pupil): Marks(Share(round(gained or 0, 6), marked), answered - marked)
        for number, pupil, gained, marked, answered in rows
    }
    assigned = (
        sa.select(assignments.c.homework_id, assignments.c.learner_id, assignments.c.done_day)
        .join(pupils.table, pupils.c.learner_id == assignments.c.learner_id)
        .where(pupils.c.group_id == group.id, assignments.c.homework_id.in_(by_id), *whose)
        .order_by(assignments.c.homework_id.desc(), assignments.c.learner_id)
    )
    today = group.day(tx.now)
    none = marks_of([])
    return [
        Work(
            by_id[number], pupil, _progress(by_id[number], done_day, today), marks.get((number, pupil), none)
        )
        for number, pupil, done_day in tx.execute(assigned)
    ]


def latest_done(tx: Tx, learner_id: int, most: int) -> list[Work]:
    """In the classes that they are in."""
    done = [
        work
        for pupil in places_of(tx, learner_id)
        for work in work_on(tx, groups.glance(tx, pupil.group_id), given_in(tx, pupil.group_id), learner_id)
        if work.is_handed_in
    ]
    return sorted(done, key=lambda work: -work.homework.id)[:most]


def summary_of(homework: Homework, all_work: Sequence[Work]) -> Summary:
    works = [work for work in all_work if work.homework.id == homework.id]
    handed_in = sum(work.is_handed_in for work in works)
    share = total_of((work.marks.share.right, work.marks.share.count) for work in works)
    waiting = sum(work.marks.waiting for work in works)
    return Summary(homework, handed_in, len(works) - handed_in, Marks(share, waiting))


def homework_book(tx: Tx, group: Group, *, skip: int, most: int) -> HomeworkBook:
    concepts = teaching.map_of(tx, group)
    given = given_in(tx, group.id)
    shown = given[skip : skip + most]
    all_work = work_on(tx, group, shown)
    commonest_gaps = roster.gaps_of(roster.seats(tx, group.id), concepts)[:_SUGGESTED_CONCEPTS]
    return HomeworkBook(
        concepts=concepts,
        given=[summary_of(homework, all_work) for homework in shown],
        total=len(given),
        suggested_concepts=[concept for concept, _ in commonest_gaps],
        suggested_due_day=group.day(tx.now) + _SUGGESTED_TIME,
    )


def withdraw_homework(tx: Tx, group_id: int, homework_id: int) -> Homework:
    """It is no longer asked for. What was handed in stays."""
    homework = with_id(tx, group_id, homework_id)
    not_done = (assignments.c.homework_id == homework.id, assignments.c.done_day.is_(None))
    unfinished = sa.select(assignments.c.learner_id).where(*not_done)
    pieces.remove_where(tx, pieces.c.homework_id == homework.id, pieces.c.learner_id.in_(unfinished))
    assignments.remove_where(tx, *not_done)
    return homeworks.change(tx, homework, is_withdrawn=True)
