"""Marks that wait for the teacher, and the teacher's own."""

from typing import NamedTuple

from core.cards.model import LONGEST_SIDE, tidy
from core.classroom import homework, markbook, standings, teaching
from core.classroom.homework import Marks
from core.classroom.store import Homework, Response, assignments, homeworks, responses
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


def give_mark(tx: Tx, group_id: int, response_id: int, score: float | None, comment: str | None) -> Marked:
    """`score` is from 0 to 1. None accepts the mark that it has, or its draft."""
    found = markbook.class_responses(tx, group_id, responses.c.id == response_id)
    if not found:
        raise teaching.NotInClass
    before = found[0]
    if comment and len(comment) > LONGEST_SIDE:
        raise Refusal("too-long", limit=LONGEST_SIDE)
    if score is None:
        if before.score is None and not before.has_draft:
            raise Refusal("no-draft-mark")
        score = before.auto_score if before.score is None else before.score
    comment = before.comment if comment is None else tidy(comment)
    is_news = (score, comment) != (before.score, before.comment)
    after = responses.change(
        tx, before, teacher_score=score, comment=comment, is_untold=before.is_untold or is_news
    )
    standings.recount(tx, group_id, after.learner_id)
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
