"""Marks that wait for the teacher, and the teacher's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.cards.model import LONGEST_SIDE, tidy
from core.classroom import homework, markbook, rubrics, standings, teaching
from core.classroom.homework import Marks
from core.classroom.store import Homework, Point, Response, assignments, homeworks, responses
from core.db.engine import Tx
from core.errors import Refusal


class Marked(NamedTuple):
    before: Response
    after: Response


class News(NamedTuple):
    """What a pupil is told of their teacher's marks."""

    marked: list[Response]
    totals: list[tuple[Homework, Marks]]  # Of the homework that they change, once it is handed in.


def oldest_waiting(tx: Tx, group_id: int, *, skip: int, most: int) -> list[Response]:
    query = markbook.selecting(group_id, responses.table).where(markbook.WAITS).order_by(responses.c.id)
    return markbook.with_right_answers(tx, responses.load(tx, query.offset(skip).limit(most)))


def _answer_in(tx: Tx, group_id: int, response_id: int) -> Response:
    found = markbook.class_responses(tx, group_id, responses.c.id == response_id)
    if not found:
        raise teaching.NotInClass
    return found[0]


def mark_by_rubric(
    tx: Tx, group_id: int, response_id: int, typed: Sequence[float | None], total: float | None, comment: str
) -> Marked:
    """In the rubric's own marks: a total, or else one for each point."""
    before = _answer_in(tx, group_id, response_id)
    if total is None and before.score is not None and set(typed) <= {None}:
        return _give(tx, before, before.score, comment, before.points)
    if total is None:
        points = rubrics.settled(before.points, typed)
        total = round(sum(point.given or 0 for point in points), 1)
    else:
        points = _unsettled(before)
    if total > before.out_of:
        raise Refusal("mark-too-high", most=f"{before.out_of:g}")
    return _give(tx, before, round(total, 1) / before.out_of, comment, points)


def _unsettled(response: Response) -> tuple[Point, ...]:
    return tuple(replace(point, given=None) for point in response.points)


def give_mark(tx: Tx, group_id: int, response_id: int, score: float | None, comment: str | None) -> Marked:
    """`score` is from 0 to 1. None accepts the mark that it has, or its draft."""
    before = _answer_in(tx, group_id, response_id)
    if score is None:
        if before.score is None and not before.has_draft:
            raise Refusal("no-draft-mark")
        score = before.auto_score if before.score is None else before.score
    return _give(tx, before, score, comment, _unsettled(before))


def _give(tx: Tx, before: Response, score: float, comment: str | None, points: tuple[Point, ...]) -> Marked:
    if comment and len(comment) > LONGEST_SIDE:
        raise Refusal("too-long", limit=LONGEST_SIDE)
    comment = before.comment if comment is None else tidy(comment)
    is_news = (score, comment) != (before.score, before.comment)
    after = responses.change(
        tx, before, teacher_score=score, comment=comment, points=points, is_untold=before.is_untold or is_news
    )
    standings.recount(tx, after.group_id, after.learner_id)
    return Marked(before, after)


def has_news(tx: Tx, learner_id: int) -> bool:
    return bool(responses.count(tx, responses.c.learner_id == learner_id, responses.c.is_untold))


def take_news(tx: Tx, learner_id: int) -> News:
    theirs = responses.c.learner_id == learner_id
    marked = responses.where(tx, theirs, responses.c.is_untold, order=[responses.c.id])
    responses.set_where(tx, responses.c.id.in_([response.id for response in marked]), is_untold=False)
    totals = []
    for number in dict.fromkeys(response.homework_id for response in marked):
        assignment = assignments.get(tx, number, learner_id)
        if assignment and assignment.done_day:
            answers = responses.where(tx, theirs, responses.c.homework_id == number)
            totals.append((homeworks.require(tx, number), homework.marks_of(answers)))
    return News(marked, totals)
