"""Homework once it is set: how the class is getting on with it, and taking it back."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from core.classroom import teaching
from core.classroom.profile import ConceptMap
from core.classroom.store import Assignment, Homework, assignments, homeworks, responses
from core.classroom.teaching import Seat
from core.db.engine import Tx
from core.groups.store import Group

_MOST_LISTED = 10
_SUGGESTED_CONCEPTS = 2
_SUGGESTED_TIME = timedelta(days=3)

HomeworkAndLearner = tuple[int, int]


class HomeworkBook(NamedTuple):
    seats: list[Seat]
    concepts: ConceptMap
    given: list[Homework]
    assigned: dict[HomeworkAndLearner, Assignment]
    scores: defaultdict[HomeworkAndLearner, float]
    suggested_concepts: list[str]
    suggested_due_day: date


def _scores(tx: Tx, group_id: int, homework_ids: list[int]) -> defaultdict[HomeworkAndLearner, float]:
    scores = defaultdict[HomeworkAndLearner, float](float)
    for response in teaching.class_responses(tx, group_id, responses.c.homework_id.in_(homework_ids)):
        scores[response.homework_id, response.learner_id] += response.score or 0
    return scores


def homework_book(tx: Tx, group: Group) -> HomeworkBook:
    seats = teaching.seats_of(tx, group.id)
    concepts = teaching.map_of(tx, group)
    given = homeworks.where(
        tx, homeworks.c.group_id == group.id, order=[homeworks.c.id.desc()], limit=_MOST_LISTED
    )
    homework_ids = [homework.id for homework in given]
    assigned = assignments.where(tx, assignments.c.homework_id.in_(homework_ids))
    commonest_gaps = teaching.gaps_of(seats, concepts)[:_SUGGESTED_CONCEPTS]
    return HomeworkBook(
        seats=seats,
        concepts=concepts,
        given=given,
        assigned={(one.homework_id, one.learner_id): one for one in assigned},
        scores=_scores(tx, group.id, homework_ids),
        suggested_concepts=[concept for concept, _ in commonest_gaps],
        suggested_due_day=group.day(tx.now) + _SUGGESTED_TIME,
    )


def withdraw_homework(tx: Tx, group_id: int, homework_id: int) -> Homework:
    homework = teaching.belonging_to(group_id, homeworks.get(tx, homework_id))
    homeworks.remove(tx, homework.id)
    return homework
