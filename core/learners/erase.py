"""Forgetting a learner."""

from core.db.engine import Tx
from core.learners.model import Learner
from core.learners.store import addresses, learners
from core.queues import inbox
from core.queues.cursors import cursors


def forget(tx: Tx, learner: Learner) -> None:
    """Everything that is theirs hangs from their row, except events that are not handled yet."""
    theirs = inbox.entries.c.lane.in_(addresses(tx, learner.id))
    inbox.entries.set_where(tx, theirs, state=inbox.State.DONE, payload=None, lane="")
    cursors.remove_where(tx, cursors.c.who.in_(addresses(tx, learner.id)))
    learners.remove(tx, learner.id)
