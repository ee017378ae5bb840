"""A learner's answers, and the progress that follows from them."""

import math
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from core.cards.manners import has_a_long_answer, is_a_question
from core.cards.model import NO_ANSWER, Card, Direction, Manner
from core.language.patterns import Finding
from core.language.verdicts import Error, Verdict


@dataclass(frozen=True)
class Review:
    """Never changed once written. A correction is a new review that `replaces` it."""

    id: str
    learner_id: int
    card_id: int
    at: float
    day: date
    zone: str
    scheduler: str
    prompt: str
    answer: str
    verdict: Verdict
    errors: tuple[Error, ...] = ()
    latency: float | None = None
    thinking: float | None = None  # None when untimed, hinted or interrupted.
    hinted: bool = False
    spoken: bool = False
    due_day: date | None = None
    replaces: str | None = None
    undone: bool = False
    # A wording that the learner vouched for, accepted from then on.
    vouched: str = ""
    rating: int = 0  # From 1 to 4, for an answer that was rated in another program.
    shift: int = 0  # Days by which the due day was moved.
    corrected: str = ""
    findings: tuple[Finding, ...] = ()
    # The most days that a partial answer waits. Reviews from before there was a limit have 0.
    slip_days: int = 0


@dataclass(frozen=True)
class Progress:
    learner_id: int
    card_id: int
    # The learner's own choices.
    utility: int | None = None
    suspended: bool = False
    removed: bool = False
    edits: dict[str, Any] = field(default_factory=dict)  # Their changes to a card in someone else's deck.
    own_sentence: str = ""
    used_day: date | None = None
    introduced_day: date | None = None
    # The rest can be rebuilt from the reviews.
    mastery: float = 1.0
    stability: float | None = None
    difficulty: float | None = None
    weights: str = ""  # Which fitted parameters the two above come from.
    graded_day: date | None = None
    due_day: date | None = None
    failed: bool = False
    misses_in_a_row: int = 0
    last_seen: float | None = None
    attempts: int = 0
    correct: int = 0
    timed_attempts: int = 0
    mean_latency: float = 0.0
    recent_errors: tuple[Error, ...] = ()
    vouched_texts: tuple[str, ...] = ()
    vouched_meanings: tuple[str, ...] = ()
    # Their own sentence as they typed it, kept while they may still prefer it to its correction.
    draft_sentence: str = ""


@dataclass(frozen=True)
class StudyCard:
    """A card as one learner sees it."""

    card: Card
    progress: Progress
    manner: Manner = Manner.USUAL
    direction: Direction = Direction.USUAL

    @property
    def id(self) -> int:
        return self.card.id

    @property
    def is_flipped(self) -> bool:
        if self.card.kind and self.card.meaning == NO_ANSWER:
            return True
        return self.manner == Manner.FLIP or (self.manner == Manner.USUAL and has_a_long_answer(self.card))

    @property
    def is_asked_for_meaning(self) -> bool:
        return self.direction != Direction.TO_TEXT

    @property
    def is_asked_for_text(self) -> bool:
        if self.direction != Direction.USUAL:
            return self.direction != Direction.TO_MEANING
        is_explained = self.is_flipped and self.card.text_language == self.card.meaning_language
        return not (self.card.one_way or self.card.full_meaning or is_explained or is_a_question(self.card))

    @property
    def utility(self) -> int:
        return self.progress.utility or self.card.utility

    @property
    def level(self) -> int:
        return rounded(self.progress.mastery)

    @property
    def priority(self) -> float:
        return self.utility * (6 - self.progress.mastery)

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.card.text, *self.card.alternatives, *self.progress.vouched_texts)

    @property
    def meanings(self) -> tuple[str, ...]:
        return (*self.card.meanings, *self.progress.vouched_meanings)


def rounded(mastery: float) -> int:
    return math.floor(mastery + 0.5)
