"""Forgetting a learner, and nobody else."""

from typing import Any

import sqlalchemy as sa

from core.cards.store import cards, decks, subscriptions
from core.classroom import access, teaching
from core.classroom.store import classes, responses
from core.collection import retiring
from core.db.engine import Tx
from core.db.records import Records
from core.db.steps import ROWS_A_STEP, is_more_than, some
from core.focus import pomodoros, stints
from core.groups.store import groups
from core.learners.model import Learner
from core.learners.store import addresses, identities, learners
from core.queues import inbox, outbox
from core.queues.cursors import cursors
from core.queues.timers import timers
from core.review.store import holds_more_than, progress, reviews


def _forget_addresses(tx: Tx, theirs: list[str]) -> None:
    """The rows that name a person by their platform id, and not by a foreign key."""
    inbox.entries.set_where(
        tx, inbox.entries.c.lane.in_(theirs), state=inbox.State.DONE, payload=None, lane=""
    )
    outbox.messages.remove_where(tx, outbox.messages.c.chat.in_(theirs))
    cursors.remove_where(tx, cursors.c.who.in_(theirs))


def sweep(tx: Tx) -> None:
    """Whatever still names someone who has no account."""
    access.forget_former_pupils(tx)
    groups.set_where(tx, groups.c.manager.not_in(sa.select(identities.c.address)), manager="")
    abandoned = (pomodoros.c.id.not_in(sa.select(stints.c.pomodoro_id)), ~pomodoros.c.chat.contains(":#"))
    for pomodoro in pomodoros.where(tx, *abandoned):
        timers.remove(tx, f"focus:{pomodoro.id}")
        pomodoros.remove(tx, pomodoro.id)


def is_quick(tx: Tx, learner_id: int) -> bool:
    """Whether `forget` would be a short transaction."""
    taught = responses.c.group_id.in_(sa.select(classes.c.group_id).where(classes.c.teacher_id == learner_id))
    return not (
        holds_more_than(tx, learner_id, ROWS_A_STEP) or is_more_than(tx, ROWS_A_STEP, responses, taught)
    )


def erase_some(tx: Tx, learner_id: int) -> bool:
    """Of the bulk that `forget` would delete. False when none was left."""
    followed = sa.select(subscriptions.c.deck_id).where(
        subscriptions.c.deck_id == decks.c.id, subscriptions.c.learner_id != learner_id
    )
    theirs_alone = sa.select(decks.c.id).where(decks.c.owner_id == learner_id, ~followed.exists())
    bulk: list[tuple[Records[Any], sa.ColumnElement[bool]]] = [
        *((history, history.c.learner_id == learner_id) for history in (reviews, progress)),
        (cards, cards.c.deck_id.in_(theirs_alone)),
    ]
    return any(records.remove_where(tx, some(records, theirs)) for records, theirs in bulk) or any(
        teaching.clear_some_answers(tx, class_.group_id)
        for class_ in classes.where(tx, classes.c.teacher_id == learner_id)
    )


def forget(tx: Tx, learner: Learner) -> None:
    """Whatever is not dealt with here hangs from their row, and goes with it."""
    _forget_addresses(tx, addresses(tx, learner.id))
    for class_ in classes.where(tx, classes.c.teacher_id == learner.id):
        teaching.close_class(tx, class_.group_id)
    retiring.leave_decks(tx, learner.id)
    learners.remove(tx, learner.id)
    sweep(tx)
