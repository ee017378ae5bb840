"""A learner's one open round of words."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from core.db.archiving import LeftOut
from core.db.records import Records


class Stage(StrEnum):
    MEET = "meet"
    CHOOSE = "choose"
    SPELL = "spell"


@dataclass(frozen=True)
class Step:
    card_id: int
    stage: Stage
    misses: int = 0  # In this round.


@dataclass(frozen=True)
class Round:
    learner_id: int
    day: date
    steps: tuple[Step, ...]  # Those still to come. The first is on the screen.
    size: int
    touched_at: float
    # Changes with every screen, and is carried by that screen's buttons.
    screen: int = 0
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()  # The options that are still to be tapped, in order.
    spelt: str = ""
    missed: tuple[int, ...] = ()
    known: tuple[int, ...] = ()
    seconds: float = 0.0
    is_paused: bool = False
    outbox_id: int = 0
    notes_below: int = 0  # Voice notes that have pushed its message up.

    @property
    def left(self) -> int:
        return len({step.card_id for step in self.steps})


rounds = Records(
    Round,
    "word_rounds",
    key=("learner_id",),
    parents={"learner_id": "learners"},
    archive=LeftOut("Under way; its answers are reviews"),
)
