"""Marks that wait for the teacher, and the teacher's own."""

from collections.abc import Callable
from typing import NamedTuple

from core.chat import Outgoing, Reply
from core.classroom import items, teaching
from core.classroom.items import Item
from core.classroom.store import Response, responses
from core.db.engine import Tx
from core.groups.store import members
from core.learners.model import Learner
from core.learners.quiet import is_quiet
from core.learners.store import learner_with_id
from core.queues import outbox
from core.queues.outbox import Push

_NOTICE_SECONDS = 3600


class Doubt(NamedTuple):
    response: Response
    pupil_name: str
    item: Item | None


def doubtful_responses(tx: Tx, group_id: int) -> list[Response]:
    return teaching.class_responses(tx, group_id, responses.c.doubtful, responses.c.teacher_score.is_(None))


def oldest_doubts(tx: Tx, group_id: int, most: int) -> list[Doubt]:
    return [
        Doubt(
            response,
            members.require(tx, group_id, response.learner_id).name,
            items.item_at(tx, response.item),
        )
        for response in doubtful_responses(tx, group_id)[:most]
    ]


def give_mark(
    tx: Tx, group_id: int, response_id: int, score: float, notice: Callable[[Learner, Response], Reply]
) -> Response:
    """`score` is from 0 to 1. The pupil is sent `notice`, except in their quiet hours."""
    found = teaching.class_responses(tx, group_id, responses.c.id == response_id)
    if not found:
        raise teaching.NotInClass
    marked = responses.change(tx, found[0], teacher_score=score)
    pupil = learner_with_id(tx, marked.learner_id)
    if not is_quiet(pupil, tx.now):
        message = Outgoing(pupil.home, notice(pupil, marked))
        outbox.queue(tx, message, pupil.id, Push("mark", tx.now + _NOTICE_SECONDS))
    return marked
