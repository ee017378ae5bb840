"""Classes, their questions and homework, and each learner's track."""

import json
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from core.db.archiving import Archived, LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.slips.store import Slip


@dataclass(frozen=True)
class Class:
    group_id: int
    teacher_id: int
    policy_share: int = 0  # The percentage of pupils whose next step the learned policy chooses.
    model_minutes: int | None = None
    audit_after: int = 0  # Lines of the audit log up to this one are an earlier class's.
    pupil_code: str = ""
    admits: bool = False  # The operator lets its codes bring in people who are new to the bot.
    teacher_code: str = ""
    teacher_code_until: float = 0.0
    has_digest: bool = True


@dataclass(frozen=True)
class CoTeacher:
    group_id: int
    learner_id: int


@dataclass(frozen=True)
class Pupil:
    """A member who has been told what the teacher sees. Nothing from before that is shown."""

    group_id: int
    learner_id: int
    joined_at: float
    cohort: str = ""
    # The teacher's choice of their next step.
    ordered_step: str = ""
    ordered_concept: str = ""
    given_name: str = ""  # By the teacher.
    full_name: str = ""  # As their platform has it.
    # False for one who joined when a teacher saw only the results of quizzes, until they are told.
    shows_quiz_words: bool = True


@dataclass(frozen=True)
class Concept:
    group_id: int
    name: str
    prerequisites: tuple[str, ...] = ()
    explanation: str = ""


class Format(StrEnum):
    CHOICE = "choice"
    SHORT = "short"
    OPEN = "open"


@dataclass(frozen=True)
class Question:
    id: int
    group_id: int
    format: Format
    text: str
    # A choice's right option and then its wrong ones, a short answer's wordings, or a rubric's points.
    answers: tuple[str, ...]
    concepts: tuple[str, ...]
    level: int = 2  # From 1, easy, to 3.
    explanation: str = ""  # For a pupil who misses it.


class Basis(StrEnum):
    """What a point of a rubric was judged by."""

    WORDS = "words"
    LENGTH = "length"
    GRAMMAR = "grammar"
    SPEECH = "speech"
    MEANING = "meaning"
    MODEL = "model"
    TEACHER = "teacher"  # It could not be judged.


@dataclass(frozen=True)
class Point:
    """A line of a rubric, with the draft of its mark."""

    text: str
    weight: float
    basis: Basis
    score: float = 0.0
    evidence: str = ""
    given: float | None = None  # By the teacher, out of the weight.


@dataclass(frozen=True)
class Response:
    """An answer, with the question as it stood when it was asked."""

    id: int
    learner_id: int
    # 0 for the learner's own tests, unless the item is a class's.
    group_id: int
    item: str
    concepts: tuple[str, ...]
    at: float
    question: str
    answer: str
    auto_score: float
    guess: float
    doubtful: bool = False
    teacher_score: float | None = None
    homework_id: int = 0
    right_answer: str = ""
    # Kept for a class alone. The learner's own record of it is a review, or another response.
    is_copy: bool = False
    review_id: str = ""  # Of an answer in a quiz or a round.
    is_repeat: bool = False  # The card was asked earlier that day, so this one is in no figure.
    is_self_marked: bool = False
    slips: tuple[Slip, ...] = ()
    points: tuple[Point, ...] = ()
    comment: str = ""
    is_untold: bool = False  # The pupil has still to hear of the teacher's mark.

    @property
    def score(self) -> float | None:
        """None while it waits for the teacher."""
        return self.teacher_score if self.doubtful or self.teacher_score is not None else self.auto_score

    @property
    def has_draft(self) -> bool:
        """False for an essay with a point that only the teacher can judge."""
        return all(point.basis != Basis.TEACHER for point in self.points)

    @property
    def out_of(self) -> float:
        return round(sum(point.weight for point in self.points), 1) or 1

    def in_marks(self, score: float) -> float:
        return round(score * self.out_of, 1 if self.points else 2)


@dataclass(frozen=True)
class ItemFit:
    group_id: int
    item: str
    slip: float
    guess: float


class Medium(StrEnum):
    ITEMS = "items"  # Questions, or a scene's goals.
    ESSAY = "essay"
    RECORDING = "recording"


@dataclass(frozen=True)
class Homework:
    id: int
    group_id: int
    title: str
    concepts: tuple[str, ...]
    due_day: date
    scene: str = ""  # One to play, in place of questions.
    count: int = 0  # Of questions for each pupil.
    items: tuple[str, ...] = ()  # Where every pupil gets the same.
    medium: Medium = Medium.ITEMS
    task: str = ""
    rubric: tuple[str, ...] = ()
    set_at: float = 0.0
    is_withdrawn: bool = False


@dataclass(frozen=True)
class Assignment:
    homework_id: int
    learner_id: int
    items: tuple[str, ...]
    told: bool = False
    done_day: date | None = None


@dataclass(frozen=True)
class Piece:
    """One message of an essay, or one note of a recording."""

    id: int
    homework_id: int
    learner_id: int
    text: str
    seconds: float = 0.0  # Of speech.
    sound: int | None = None  # The pronunciation's score.
    audio: bytes | None = None
    media_type: str = ""


@dataclass(frozen=True)
class Material:
    """A lesson drawn from a class's gaps."""

    id: int
    group_id: int
    day: date
    concepts: tuple[str, ...]
    outline: str
    items: tuple[str, ...]
    approved: bool = False
    paper: tuple[Question, ...] = ()  # The items, as they stood when it was drawn up.
    title: str = ""  # Of one that is not about concepts.


@dataclass(frozen=True)
class Choice:
    """A next step as it was chosen, kept so that it can be explained."""

    id: int
    learner_id: int
    at: float
    step: str
    concept: str
    chooser: str  # rules, policy or teacher
    reason: str
    figures: dict[str, int]


_GROUP = {"group_id": "groups"}
_LEARNER = {"learner_id": "learners"}
_BY_GROUP = [("group_id",)]
_BY_LEARNER = [("learner_id",)]
classes = Records(
    Class,
    "classes",
    key=("group_id",),
    parents=_GROUP | {"teacher_id": "learners"},
    indexes=[("teacher_id",)],
    archive=LeftOut("The group's"),
)
pupils = Records(
    Pupil,
    "pupils",
    key=("group_id", "learner_id"),
    parents=_GROUP | _LEARNER,
    indexes=_BY_LEARNER,
    archive=LeftOut("The group's"),
)
former_pupils = Records(
    Pupil,
    "former_pupils",
    key=("group_id", "learner_id"),
    parents=_GROUP | _LEARNER,
    indexes=_BY_LEARNER,
    archive=LeftOut("The group's"),
)
co_teachers = Records(
    CoTeacher,
    "co_teachers",
    key=("group_id", "learner_id"),
    parents=_GROUP | _LEARNER,
    indexes=_BY_LEARNER,
    archive=LeftOut("The group's"),
)
class_concepts = Records(Concept, "concepts", key=("group_id", "name"), parents=_GROUP)
questions = Records(Question, "questions", parents=_GROUP, indexes=_BY_GROUP)
responses = Records(
    Response,
    "responses",
    parents=_LEARNER,
    indexes=[
        *_BY_LEARNER,
        ("group_id", "at"),
        ("group_id", "learner_id", "at"),
        ("group_id", "doubtful"),
        ("group_id", "homework_id", "at"),
    ],
    archive=Archived(same_if=("at", "question")),
)
item_fits = Records(ItemFit, "item_fits", key=("group_id", "item"), parents=_GROUP)
homeworks = Records(Homework, "homework", parents=_GROUP, indexes=_BY_GROUP)
assignments = Records(
    Assignment,
    "assignments",
    key=("homework_id", "learner_id"),
    parents=_LEARNER | {"homework_id": "homework"},
    indexes=_BY_LEARNER,
    archive=LeftOut("The group's"),
)
pieces = Records(
    Piece,
    "homework_pieces",
    parents=_LEARNER | {"homework_id": "homework"},
    indexes=[("homework_id", "learner_id"), *_BY_LEARNER],
    archive=LeftOut("The class's. Its words are in a response once it is handed in"),
)
materials = Records(Material, "materials", parents=_GROUP, indexes=_BY_GROUP)
choices_made = Records(
    Choice,
    "choices",
    parents=_LEARNER,
    indexes=[*_BY_LEARNER, ("at",)],
    archive=LeftOut("Kept for days only"),
)


def places_of(tx: Tx, learner_id: int) -> list[Pupil]:
    return pupils.where(tx, pupils.c.learner_id == learner_id, order=[pupils.c.group_id])


def pupils_in(tx: Tx, group_id: int) -> list[Pupil]:
    return pupils.where(tx, pupils.c.group_id == group_id, order=[pupils.c.learner_id])


def given_by(pupil: Pupil) -> tuple[sa.ColumnElement[bool], ...]:
    """The responses that are in their class's markbook."""
    return (
        responses.c.group_id == pupil.group_id,
        responses.c.learner_id == pupil.learner_id,
        responses.c.at >= pupil.joined_at,
    )


def lists(column: sa.ColumnElement[Any], name: str, key: str = "") -> sa.ColumnElement[bool]:
    """For a column of JSON, that it holds this very string, under the key if one is given."""
    text = sa.type_coerce(column, sa.Text)
    sought = json.dumps(name, ensure_ascii=False)
    # LIKE would take `Tense` for `tense` on SQLite.
    return sa.func.replace(text, f'"{key}":{sought}' if key else sought, "") != text
