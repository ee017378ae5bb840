"""What a learner is here for, and what follows from it."""

from datetime import date, timedelta
from enum import StrEnum

from core.db.engine import Tx
from core.learners import preferences
from core.learners.model import PRESETS, Learner, Sizes


class Purpose(StrEnum):
    MEETINGS = "meetings"
    INTERVIEWS = "interviews"
    EMAIL = "email"
    EXAM = "exam"
    OWN = "own"


_THEMES: dict[str, tuple[str, ...]] = {
    Purpose.MEETINGS: ("meetings", "status update", "alignment", "disagreement", "planning"),
    Purpose.INTERVIEWS: ("interviews", "small talk"),
    Purpose.EMAIL: ("email", "requests"),
    # The least technical, until they bring their own list.
    Purpose.EXAM: ("small talk", "requests", "disagreement", "presentations"),
}
_SCENES: dict[str, tuple[str, ...]] = {
    Purpose.MEETINGS: ("meeting", "stand-up"),
    Purpose.INTERVIEWS: ("interview",),
    Purpose.EMAIL: ("bad-news", "scope"),
    Purpose.EXAM: ("small-talk", "questions"),
}
SOON = 14
_NEAR = 45
_TEN_MINUTES = Sizes(cards=7, new=3, quiz=9, review=9, backlog=30)


def themes_for(learner: Learner) -> tuple[str, ...]:
    """Of the starter pack. They come first, while they have new cards."""
    return _THEMES.get(learner.preferences.purpose, ())


def scene_kinds_for(learner: Learner) -> tuple[str, ...]:
    return _SCENES.get(learner.preferences.purpose, ())


def days_left(learner: Learner, today: date) -> int | None:
    day = learner.preferences.purpose_by
    return (day - today).days if day and day >= today else None


def is_soon(learner: Learner, today: date) -> bool:
    left = days_left(learner, today)
    return left is not None and left <= SOON


def pace_for(purpose: Purpose, days: int | None) -> Sizes:
    if purpose == Purpose.EXAM:
        return PRESETS["exam" if days and days <= _NEAR else "fifteen"]
    if days is None or days > _NEAR:
        return PRESETS["five"]
    return PRESETS["fifteen"] if days <= SOON else _TEN_MINUTES


def choose(tx: Tx, learner: Learner, purpose: Purpose, days: int | None) -> Learner:
    by = learner.day(tx.now) + timedelta(days) if days else None
    return preferences.choose(
        tx, learner, purpose=purpose.value, purpose_by=by, sizes=pace_for(purpose, days)
    )
