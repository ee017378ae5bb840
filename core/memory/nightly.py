"""What is done to a learner's memories each night."""

from core.db.engine import Tx
from core.learners.model import Learner
from core.memory import distilling, history, procedures, recall

_AWAY_AFTER_DAYS = 2
_MONDAY = 0


def tend(tx: Tx, learner: Learner) -> list[history.Exchange]:
    """Returns what has been said since the last time, which is still to be distilled."""
    day = learner.day(tx.now)
    said = distilling.undistilled(tx, learner.id)
    is_away = learner.seen_day is not None and (day - learner.seen_day).days > _AWAY_AFTER_DAYS
    if is_away and not said and day.weekday() != _MONDAY:
        return []  # Nothing is new, so once a week is enough.
    distilling.from_reviews(tx, learner)
    procedures.score_by_later_answers(tx, learner.id)
    history.roll(tx, learner)
    recall.archive_sunken(tx, learner.id)
    return said
