"""The concepts and questions that a teacher writes for their class."""

from collections.abc import Callable

from core.cards.model import checked_side
from core.classroom import items, path, teaching
from core.classroom.store import Concept, Question, class_concepts, questions
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group

LONGEST_CONCEPT = 60


def teachers_explanations(tx: Tx, group_id: int) -> dict[str, str]:
    written = class_concepts.where(tx, class_concepts.c.group_id == group_id)
    return {concept.name: concept.explanation for concept in written if concept.explanation}


def save_concept(tx: Tx, group: Group, typed: Concept, built_in_note: Callable[[str], str]) -> Concept:
    """`built_in_note` gives a concept's note as the teacher was shown it."""
    name = checked_side(typed.name, "no-text")[:LONGEST_CONCEPT]
    known = teaching.map_of(tx, group)
    for prerequisite in typed.prerequisites:
        if prerequisite not in known:
            raise Refusal("unknown-concept", name=prerequisite)
    path.check_no_cycle(known | {name: typed.prerequisites})
    explanation = checked_side(typed.explanation, "no-text") if typed.explanation else ""
    if explanation == built_in_note(name):
        explanation = ""  # Unchanged, so each pupil goes on reading it in their own language.
    return class_concepts.put(tx, Concept(group.id, name, typed.prerequisites, explanation))


def questions_of(tx: Tx, group_id: int) -> list[Question]:
    """The newest first."""
    return questions.where(tx, questions.c.group_id == group_id, order=[questions.c.id.desc()])


def question_with_id(tx: Tx, group_id: int, question_id: int) -> Question:
    return teaching.belonging_to(group_id, questions.get(tx, question_id))


def save_question(tx: Tx, question: Question) -> Question:
    if question.id:
        question_with_id(tx, question.group_id, question.id)  # Another class's must not be taken over.
    return questions.put(tx, items.checked_question(question))


def remove_question(tx: Tx, question: Question) -> None:
    questions.remove(tx, question.id)
