"""Forgetting a learner, and nobody else."""

import sqlalchemy as sa

from core.classroom import access, teaching
from core.classroom.store import classes
from core.collection import retiring
from core.db.engine import Tx
from core.focus import pomodoros, stints
from core.groups.store import groups
from core.learners.model import Learner
from core.learners.store import addresses, identities, learners
from core.queues import inbox, outbox
from core.queues.cursors import cursors
from core.queues.timers import timers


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


def forget(tx: Tx, learner: Learner) -> None:
    """Whatever is not dealt with here hangs from their row, and goes with it."""
    _forget_addresses(tx, addresses(tx, learner.id))
    for class_ in classes.where(tx, classes.c.teacher_id == learner.id):
        teaching.close_class(tx, class_.group_id)
    retiring.leave_decks(tx, learner.id)
    learners.remove(tx, learner.id)
    sweep(tx)
