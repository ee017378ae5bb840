"""Classes, their questions and homework, and each learner's track."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from core.db.archiving import Archived, LeftOut
from core.db.engine import Tx
from core.db.records import Records


@dataclass(frozen=True)
class Class:
    group_id: int
    teacher_id: int
    policy_share: int = 0  # The percentage of pupils whose next step the learned policy chooses.
    model_minutes: int | None = None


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


@dataclass(frozen=True)
class Response:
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

    @property
    def score(self) -> float | None:
        """None while it waits for the teacher."""
        return self.teacher_score if self.doubtful or self.teacher_score is not None else self.auto_score


@dataclass(frozen=True)
class ItemFit:
    group_id: int
    item: str
    slip: float
    guess: float


@dataclass(frozen=True)
class Homework:
    id: int
    group_id: int
    title: str
    concepts: tuple[str, ...]
    due_day: date
    scene: str = ""  # One to play, in place of questions.


@dataclass(frozen=True)
class Assignment:
    homework_id: int
    learner_id: int
    items: tuple[str, ...]
    told: bool = False
    done_day: date | None = None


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
class_concepts = Records(Concept, "concepts", key=("group_id", "name"), parents=_GROUP)
questions = Records(Question, "questions", parents=_GROUP, indexes=_BY_GROUP)
responses = Records(
    Response,
    "responses",
    parents=_LEARNER,
    indexes=_BY_LEARNER + _BY_GROUP,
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
