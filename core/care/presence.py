"""What a learner's writing, or not being reachable, says about the messages sent to them."""

from core.care.nudges import ANSWERED_WITHIN
from core.chat import Incoming, Outgoing
from core.db.engine import Tx
from core.learners.model import Learner
from core.learners.store import find, learners


def note_arrival(tx: Tx, learner: Learner, event: Incoming) -> Learner:
    heeded_a_nudge = tx.now - learner.nudged_at < ANSWERED_WITHIN
    # Only something said in a group, with no way to answer it there, leaves their private chat in doubt.
    is_in_doubt = event.place is not None and event.token is None
    return learners.change(
        tx,
        learner,
        unreachable=learner.unreachable and is_in_doubt,
        ignored_pushes=0,
        seen_day=learner.day(tx.now),
        ignored_nudges=0 if heeded_a_nudge else learner.ignored_nudges,
    )


def note_closed_chat(tx: Tx, message: Outgoing) -> None:
    learner = find(tx, message.chat)
    if learner and learner.home == message.chat:
        # Where a fallback has just told them by a token, the next command need not say it again.
        has_been_told = bool(message.fallback and message.fallback.token)
        learners.change(tx, learner, unreachable=not has_been_told)
