"""What to study next, and what a finished quiz leaves to be done."""

from datetime import date

import sqlalchemy as sa

from core.db.engine import Tx
from core.db.prepared import Prepared
from core.errors import Refusal
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.lesson import morning, selection
from core.lesson.morning import Lesson
from core.lesson.store import today
from core.quiz import flow
from core.quiz.store import Purpose, Quiz
from core.review.model import StudyCard
from core.review.store import DAY, JOINED, KEPT, due_by, find_card, progress

_MOST_EXPLAINED = 2
_MISSED = Prepared(
    sa.select(progress.c.card_id).select_from(JOINED).where(KEPT, progress.c.failed, due_by(DAY))
)


def quiz_for(tx: Tx, learner: Learner, purpose: Purpose) -> Quiz | None:
    """The unfinished one, or else a new one. None if there is nothing to ask."""
    quiz = flow.unfinished(tx, learner, tx.now)
    if quiz and quiz.purpose == purpose:
        return quiz
    choose = selection.full_quiz if purpose == Purpose.QUIZ else selection.review_cards
    chosen = choose(tx, learner, learner.day(tx.now))
    return flow.begin(tx, learner, purpose, chosen) if chosen else None


def most_helpful(tx: Tx, learner: Learner) -> Quiz | Lesson:
    """Due cards, untested ones, new ones, and then plain practice."""
    if quiz := flow.unfinished(tx, learner, tx.now):
        return quiz
    day = learner.day(tx.now)
    if due := selection.review_cards(tx, learner, day):
        return flow.begin(tx, learner, Purpose.REVIEW, due)
    if untested := selection.quiz_cards(tx, learner, day):
        return flow.begin(tx, learner, Purpose.QUIZ, untested)
    if not today(tx, learner).taught:
        return morning.lesson(tx, learner)
    if lesson := morning.extra_lesson(tx, learner):
        return lesson
    if known := selection.practice_cards(tx, learner):
        return flow.begin(tx, learner, Purpose.PRACTICE, known)
    raise Refusal("no-cards")


def stuck_cards(tx: Tx, quiz: Quiz) -> list[StudyCard]:
    stuck = [item for item in quiz.items if item.stuck and item.verdict != Verdict.CORRECT]
    found = (find_card(tx, quiz.learner_id, item.card_id) for item in stuck[:_MOST_EXPLAINED])
    return [studied for studied in found if studied]


def count_back_by(tx: Tx, quiz: Quiz, day: date) -> int:
    """Of the cards that were missed."""
    missed = {card_id for (card_id,) in _MISSED.rows(tx, me=quiz.learner_id, day=day)}
    return len(missed.intersection(item.card_id for item in quiz.items))


def lesson_is_owed(tx: Tx, learner: Learner) -> bool:
    day = today(tx, learner)
    if day.taught:
        return False
    return not (day.card_ids and morning.hold_on(tx, learner, day))
