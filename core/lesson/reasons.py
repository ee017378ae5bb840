"""Why a card is, or is not, in today's study."""

from datetime import date
from enum import StrEnum

from core.cards.store import decks
from core.db.engine import Tx
from core.review.model import StudyCard


class Reason(StrEnum):
    SUSPENDED = "suspended"
    UNSEEN = "unseen"
    ANSWERED = "answered"
    ADDED = "added"
    NEW = "new"
    PRIORITY = "priority"
    FAILED = "failed"
    DUE = "due"


def reason_for(tx: Tx, studied: StudyCard, day: date) -> Reason:
    state = studied.progress
    if state.suspended:
        return Reason.SUSPENDED
    if state.due_day is None:
        return Reason.UNSEEN
    if state.graded_day == day:
        return Reason.ANSWERED
    if state.introduced_day == day:
        is_theirs = decks.require(tx, studied.card.deck_id).owner_id == state.learner_id
        return Reason.ADDED if studied.card.hand_added_at and is_theirs else Reason.NEW
    if state.due_day > day:
        return Reason.PRIORITY
    return Reason.FAILED if state.failed else Reason.DUE
