"""A class's answers. Each is written once, as it was asked, and only its mark changes afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from core.classroom import items, standings
from core.classroom.store import Response, lists, pupils, responses
from core.days import DAY_STARTS, ONE_DAY, instant_on
from core.db.engine import Tx
from core.groups.store import Group, groups
from core.shares import Share

SCORE = sa.case(
    (responses.c.teacher_score.is_not(None), responses.c.teacher_score),
    (~responses.c.doubtful, responses.c.auto_score),
)
_OF_A_PUPIL = (
    (pupils.c.group_id == responses.c.group_id)
    & (pupils.c.learner_id == responses.c.learner_id)
    & (responses.c.at >= pupils.c.joined_at)
)
# An unsure answer in a quiz is the pupil's own to mark.
WAITS = (
    (responses.c.doubtful == sa.true()) & responses.c.teacher_score.is_(None) & (responses.c.review_id == "")
)
_NEWEST_FIRST = (responses.c.at.desc(), responses.c.id.desc())


class Origin(StrEnum):
    QUIZ = "quiz"
    HOMEWORK = "homework"
    TEST = "test"


class Result(StrEnum):
    RIGHT = "right"
    MISSED = "missed"
    UNMARKED = "unmarked"


_CONDITIONS: dict[str, sa.ColumnElement[bool]] = {
    Origin.QUIZ: responses.c.review_id != "",
    Origin.HOMEWORK: responses.c.homework_id > 0,
    Origin.TEST: (responses.c.review_id == "") & (responses.c.homework_id == 0),
    Result.RIGHT: SCORE == 1,
    Result.MISSED: SCORE < 1,
    Result.UNMARKED: SCORE.is_(None),
}


class Sought(NamedTuple):
    """What is left empty lets any answer through."""

    pupil: int = 0
    concept: str = ""
    homework: int = 0
    origin: str = ""
    result: str = ""
    pattern: str = ""
    since: date | None = None
    until: date | None = None


class Page(NamedTuple):
    answers: list[Response]
    total: int
    counted: Share  # Those that the figures rest on.


def origin_of(response: Response) -> Origin:
    if response.review_id:
        return Origin.QUIZ
    return Origin.HOMEWORK if response.homework_id else Origin.TEST


def enter(tx: Tx, response: Response) -> Response:
    response = responses.add(tx, response)
    if response.group_id:
        standings.add(tx, groups.glance(tx, response.group_id), response)
    return response


def selecting(group_id: int, *columns: Any) -> sa.Select[*tuple[Any, ...]]:
    """From the answers of those who are pupils now, since they first joined."""
    answers = responses.table.join(pupils.table, _OF_A_PUPIL)
    return sa.select(*columns).select_from(answers).where(responses.c.group_id == group_id)


def class_responses(tx: Tx, group_id: int, *conditions: sa.ColumnElement[bool]) -> list[Response]:
    query = selecting(group_id, responses.table).where(*conditions)
    return responses.load(tx, query.order_by(responses.c.at, responses.c.id))


def conditions_of(group: Group, sought: Sought) -> list[sa.ColumnElement[bool]]:
    conditions = [_CONDITIONS[name] for name in (sought.origin, sought.result) if name in _CONDITIONS]
    if sought.pupil:
        conditions.append(responses.c.learner_id == sought.pupil)
    if sought.concept:
        conditions.append(lists(responses.c.concepts, sought.concept))
    if sought.homework:
        conditions.append(responses.c.homework_id == sought.homework)
    if sought.pattern:
        conditions.append(lists(responses.c.slips, sought.pattern, key="pattern"))
        conditions.append(responses.c.teacher_score.is_distinct_from(1) | (responses.c.points != ()))
    if sought.since:
        conditions.append(responses.c.at >= instant_on(sought.since, DAY_STARTS, group.zone))
    if sought.until:
        conditions.append(responses.c.at < instant_on(sought.until + ONE_DAY, DAY_STARTS, group.zone))
    return conditions


def with_right_answers(tx: Tx, answers: Sequence[Response]) -> list[Response]:
    """The first release did not keep them, so its answers show what their questions say now."""
    asked = {key: items.item_at(tx, key) for key in {each.item for each in answers if not each.right_answer}}
    return [
        replace(each, right_answer=item.right_answer)
        if not each.right_answer and (item := asked[each.item])
        else each
        for each in answers
    ]


def latest(tx: Tx, group: Group, sought: Sought, *, most: int, skip: int = 0) -> list[Response]:
    query = selecting(group.id, responses.table).where(*conditions_of(group, sought))
    return responses.load(tx, query.order_by(*_NEWEST_FIRST).offset(skip).limit(most))


def page_of(tx: Tx, group: Group, sought: Sought, *, skip: int, most: int) -> Page:
    counted = sa.case((~responses.c.is_repeat, SCORE))
    totals = selecting(group.id, sa.func.count(), sa.func.sum(counted), sa.func.count(counted))
    total, right, count = tx.execute(totals.where(*conditions_of(group, sought))).one()
    shown = latest(tx, group, sought, skip=skip, most=min(most, max(0, total - skip)))
    return Page(with_right_answers(tx, shown), total, Share(round(right or 0, 2), count))


def most_missed(tx: Tx, group: Group, concept: str) -> str | None:
    question = responses.c.question
    missed = conditions_of(group, Sought(concept=concept, result=Result.MISSED))
    query = selecting(group.id, question).where(*missed, ~responses.c.is_repeat).group_by(question)
    return tx.execute(query.order_by(sa.func.count().desc(), question).limit(1)).scalar()


def count_waiting(tx: Tx, group_id: int) -> int:
    return int(tx.execute(selecting(group_id, sa.func.count()).where(WAITS)).scalar_one())
