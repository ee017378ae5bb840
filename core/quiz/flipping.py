"""Turning a card over, and rating how well it was known."""

from dataclasses import replace
from datetime import date
from enum import IntEnum

from core.db.engine import Tx
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.marking import prompts
from core.marking.mark import Mark
from core.quiz import answers, steps
from core.quiz.answers import Marked
from core.quiz.store import Quiz, quizzes
from core.review import log, rules
from core.review.model import Review, StudyCard

_LONGEST_KEPT = 2000


class Rating(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4


def turn_over(tx: Tx, quiz: Quiz, attempt: str = "") -> Quiz:
    return quizzes.put(
        tx, steps.with_item(quiz, quiz.position, is_turned=True, attempt=attempt[:_LONGEST_KEPT])
    )


def _review(tx: Tx, learner: Learner, quiz: Quiz, studied: StudyCard, rating: Rating) -> Review:
    grade = Grade(Verdict.WRONG if rating == Rating.AGAIN else Verdict.CORRECT, "")
    ask = prompts.build(studied, quiz.item.ask).ask
    return replace(
        log.new_review(learner, studied.id, tx.now, ask, quiz.item.attempt, grade), rating=int(rating)
    )


def due_days(tx: Tx, learner: Learner, quiz: Quiz, studied: StudyCard) -> dict[Rating, date | None]:
    """About when each rating would bring it back."""
    return {
        each: rules.apply(studied.progress, _review(tx, learner, quiz, studied, each)).due_day
        for each in Rating
    }


def rate(tx: Tx, learner: Learner, quiz: Quiz, studied: StudyCard, rating: Rating) -> tuple[Quiz, Marked]:
    prompt = prompts.build(studied, quiz.item.ask)
    review = _review(tx, learner, quiz, studied, rating)
    given = Mark(Grade(review.verdict, prompt.accepted[0]), review.answer)
    quiz = steps.with_item(
        quiz, quiz.position, said_again=True
    )  # Nothing was corrected, so nothing is repeated.
    return answers.settle(tx, quiz, Marked(studied, prompt, given, review))
