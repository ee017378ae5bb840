"""What a finished quiz means for the rest of the learner's day."""

from core.db.engine import Tx
from core.learners import agenda
from core.learners.model import Learner
from core.lesson import morning
from core.plan import day as planning

_LOOK_AFTER = 60


def note_quiz_finished(tx: Tx, learner: Learner) -> None:
    morning.unlock(tx, learner)
    planning.note_quiz_finished(tx, learner)
    agenda.once(tx, learner, "care", tx.now + _LOOK_AFTER)


def note_words_finished(tx: Tx, learner: Learner) -> None:
    planning.note_quiz_finished(tx, learner)
    agenda.once(tx, learner, "care", tx.now + _LOOK_AFTER)
