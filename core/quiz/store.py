"""A learner's one open quiz."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from core.db.archiving import LeftOut
from core.db.records import Records
from core.language.verdicts import Verdict
from core.marking.prompts import Ask


class Phase(StrEnum):
    ASKING = "asking"
    WAITING = "waiting"  # For Next, or for the learner's own mark.
    PAUSED = "paused"
    DONE = "done"


class Purpose(StrEnum):
    QUIZ = "quiz"
    REVIEW = "review"
    PRACTICE = "practice"


@dataclass(frozen=True)
class Item:
    card_id: int
    ask: Ask
    is_retry: bool = False
    seen: bool = False
    hinted: bool = False
    interrupted: bool = False
    stuck: bool = False  # Missed day after day, so it is explained and not asked again.
    repeats: int = 0  # Times that a spoken answer had to be said again.
    review_id: str = ""
    verdict: Verdict | None = None
    typed_in: str = ""  # The message that answered it, so that an edit can be recognised.
    half: str = ""  # The start of an answer, while the rest is awaited.
    is_held: bool = False  # They asked for time, so an answer is welcome though the quiz is paused.
    said_again: bool = False  # Its correction has been repeated.
    is_untimed: bool = False  # A problem, or a card to flip, takes as long as it takes.
    is_turned: bool = False
    attempt: str = ""  # What they typed before it was turned over.
    is_being_heard: bool = False  # Its spoken answer waits, and the quiz may go on without it.


@dataclass(frozen=True)
class Quiz:
    learner_id: int
    day: date
    purpose: Purpose
    items: tuple[Item, ...]
    position: int = 0
    phase: Phase = Phase.ASKING
    # Changes with every step, and is carried by that step's buttons.
    step: int = 0
    outbox_id: int = 0

    @property
    def item(self) -> Item:
        return self.items[self.position]


quizzes = Records(
    Quiz,
    "quizzes",
    key=("learner_id",),
    parents={"learner_id": "learners"},
    archive=LeftOut("Under way; its answers are reviews"),
)
