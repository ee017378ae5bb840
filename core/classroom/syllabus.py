"""The questions that a teacher writes for their class."""

from collections.abc import Iterable
from dataclasses import replace

from core.cards.model import key_of
from core.classroom import items, lesson_plans, teaching
from core.classroom.store import Question, item_fits, questions
from core.db.engine import Tx
from core.errors import Refusal

MOST_QUESTIONS = 2000


def questions_of(tx: Tx, group_id: int, words: str = "") -> list[Question]:
    """The newest first."""
    held = questions.where(tx, questions.c.group_id == group_id, order=[questions.c.id.desc()])
    return [
        each for each in held if key_of(words) in key_of(" ".join((each.text, *each.answers, *each.concepts)))
    ]


def question_with_id(tx: Tx, group_id: int, question_id: int) -> Question:
    return teaching.belonging_to(group_id, questions.get(tx, question_id))


def _essence(question: Question) -> tuple[str, frozenset[str]]:
    return key_of(question.text), frozenset(question.answers)


def add_questions(tx: Tx, group_id: int, offered: Iterable[Question]) -> int:
    """Returns how many were new."""
    held = {_essence(question) for question in questions_of(tx, group_id)}
    checked = {_essence(question): question for question in map(items.checked_question, offered)}
    new = [question for essence, question in checked.items() if essence not in held]
    if len(held) + len(new) > MOST_QUESTIONS:
        raise Refusal("too-many-questions", limit=MOST_QUESTIONS)
    questions.add_many(tx, new, {"group_id": group_id})
    return len(new)


def save_question(tx: Tx, question: Question) -> None:
    """An edit reaches only those who have not been asked yet."""
    if not question.id:
        add_questions(tx, question.group_id, [question])
        return
    old = question_with_id(tx, question.group_id, question.id)
    new = items.checked_question(question)
    lesson_plans.keep_papers(tx, old.group_id)
    if replace(old, concepts=new.concepts, level=new.level, explanation=new.explanation) != new:
        item_fits.remove(tx, old.group_id, f"q{old.id}")
    questions.put(tx, new)


def remove_question(tx: Tx, question: Question) -> None:
    lesson_plans.keep_papers(tx, question.group_id)
    questions.remove(tx, question.id)
