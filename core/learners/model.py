"""A learner, and what they have chosen."""

from dataclasses import dataclass, field
from datetime import date, time
from enum import StrEnum

from core.days import study_day
from core.language.script import TRADITIONAL


@dataclass(frozen=True)
class Sizes:
    cards: int = 5
    new: int = 2
    quiz: int = 6
    review: int = 6
    backlog: int = 20

    @property
    def minutes(self) -> int:
        """About how long such a day takes."""
        return self.cards * 3 // 2 // 5 * 5 or 5


PRESETS = {
    "five": Sizes(),
    "fifteen": Sizes(cards=10, new=5, quiz=15, review=15, backlog=50),
    "exam": Sizes(cards=20, new=10, quiz=24, review=30, backlog=100),
}
SIZE_RANGES = {"cards": (1, 20), "new": (0, 20), "quiz": (1, 60), "review": (1, 60), "backlog": (1, 1000)}


WORDS_RANGE = (0, 300)
RETENTION_RANGE = (70, 97)
LANGUAGE_NAMES = {"en": "English", "zh": "Simplified Chinese", TRADITIONAL: "Traditional Chinese"}


class Intervals(StrEnum):
    FSRS = "fsrs"
    LADDER = "ladder"


@dataclass(frozen=True)
class Preferences:
    morning: time | None = time(8)
    evening: time | None = time(20, 30)
    sizes: Sizes = Sizes()
    intervals: Intervals = Intervals.FSRS
    retention: int = 90  # The share of due cards, in percent, that FSRS aims to have remembered.
    private_cards: bool = False
    listening: bool = False
    shared_model: bool = True
    model_wait: float = 5.0
    weekly_report: bool = True
    weekly_test: bool = False
    nudges: bool = True
    quiet_hours: tuple[time, time] = (time(22), time(8))
    # A kind of nudge, once for each time that they asked for fewer of it.
    fewer: tuple[str, ...] = ()
    chose_model_wait: bool = False  # Tells a chosen 5 s from the default.
    purpose: str = ""  # What they are here for, and by when.
    purpose_by: date | None = None
    words: int | None = None  # New ones a day, from word lists. Until it is chosen, it follows their pace.

    @property
    def words_a_day(self) -> int:
        return 5 * self.sizes.new if self.words is None else self.words


@dataclass(frozen=True)
class Learner:
    id: int
    name: str
    language: str
    home: str  # The private chat that pushes go to.
    created_at: float
    zone: str = ""
    is_owner: bool = False
    preferences: Preferences = field(default_factory=Preferences)
    paused_until: date | None = None
    unreachable: bool = False
    ignored_pushes: int = 0
    last_push_day: date | None = None
    rerated_day: date | None = None
    typing_samples: tuple[float, ...] = ()
    fitted: str = ""  # Their own FSRS parameters, and how many reviews there were at the last try.
    fitted_on: int = 0
    seen_day: date | None = None
    quiet_until: float = 0.0
    nudged_at: float = 0.0
    ignored_nudges: int = 0
    knows_model: str = ""  # The shared model that they have been told about.
    # The form that the learner's next text fills in, if any.
    awaiting: str = ""
    awaiting_since: float = 0.0

    @property
    def language_name(self) -> str:
        """For a model's instructions."""
        return LANGUAGE_NAMES[self.language]

    def day(self, instant: float) -> date:
        return study_day(instant, self.zone)

    def paused_on(self, day: date) -> bool:
        return self.paused_until is not None and day < self.paused_until


@dataclass(frozen=True)
class Identity:
    address: str
    learner_id: int
