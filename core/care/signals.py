"""Situations that may deserve a word. Each is a function of live data, so it can be asked again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import time, timedelta
from enum import StrEnum

import sqlalchemy as sa

from core.days import ONE_DAY, instant_on, local, streak
from core.db.engine import Tx
from core.learners.model import Learner
from core.plan import activity
from core.plan import day as planning
from core.plan.blocks import Tick
from core.plan.goal import goals
from core.plan.journal import journal
from core.review.store import progress, reviews

LONG_SITTING = 60 * 60
BREAK = 10 * 60
LATE = time(18)
LOW_MOODS = 3
MOOD_DAYS = 5
AWAY = range(3, 22)
NIGHT_MINUTES = 10
STREAKS = (365, 100, 30, 7)
LEARNT = (5000, 2000, 1000, 500, 200, 100, 50, 20)


class Concern(StrEnum):
    """The most pressing first."""

    MOOD = "mood"
    SITTING = "sitting"
    NIGHT = "night"
    ABSENCE = "absence"
    BEHIND = "behind"
    STREAK = "streak"
    LEARNT = "learnt"


@dataclass(frozen=True)
class Signal:
    concern: Concern
    # Tells this situation from the next one of its kind.
    occasion: str
    evidence: dict[str, int]


def _mood(tx: Tx, learner: Learner) -> Signal | None:
    since = learner.day(tx.now) - timedelta(MOOD_DAYS - 1)
    recent = (journal.c.learner_id == learner.id, journal.c.day >= since, journal.c.mood.is_not(None))
    moods = journal.where(tx, *recent, order=[journal.c.id])
    low = [entry for entry in moods if entry.mood in (1, 2)]
    if len(low) < LOW_MOODS or moods[-1] != low[-1]:
        return None
    return Signal(Concern.MOOD, str(low[-1].day), {"low_moods": len(low), "days": MOOD_DAYS})


def _sitting(tx: Tx, learner: Learner) -> Signal | None:
    for start, end in activity.joined(activity.spans(tx, learner.id, learner.day(tx.now - 6 * 3600)), BREAK)[
        -1:
    ]:
        if end - start >= LONG_SITTING and tx.now - end < BREAK:
            return Signal(Concern.SITTING, str(int(start)), {"minutes": int(end - start) // 60})
    return None


def _night(tx: Tx, learner: Learner) -> Signal | None:
    today = learner.day(tx.now)
    dusk = instant_on(today - ONE_DAY, time(0, 30), learner.zone)
    dawn = instant_on(today, time(5), learner.zone)
    sittings = activity.joined(activity.spans(tx, learner.id, today - ONE_DAY), BREAK)
    minutes = int(sum(max(0, min(end, dawn) - max(start, dusk)) for start, end in sittings)) // 60
    is_news = minutes >= NIGHT_MINUTES and tx.now > dawn + 3 * 3600
    return Signal(Concern.NIGHT, str(today), {"minutes": minutes}) if is_news else None


def _absence(tx: Tx, learner: Learner) -> Signal | None:
    # Days of a pause that they asked for are no absence.
    last = max(filter(None, (learner.seen_day, learner.paused_until)), default=None)
    days = (learner.day(tx.now) - last).days - 1 if last else 0
    return Signal(Concern.ABSENCE, str(last), {"days": days}) if days in AWAY else None


def _behind(tx: Tx, learner: Learner) -> Signal | None:
    if local(tx.now, learner.zone).time() < LATE or not (plan := planning.current(tx, learner)):
        return None
    left = sum(block.minutes - block.done for block in plan.blocks if block.tick == Tick.OPEN)
    done = plan.done
    sittings = activity.joined(activity.spans(tx, learner.id, plan.day), 60)
    studied = sum(end - start for start, end in sittings) / 60
    at_it = sittings and tx.now - sittings[-1][1] < BREAK
    # Someone who is away altogether is not told about a plan, and time spent counts even if unticked.
    is_around = learner.seen_day and (plan.day - learner.seen_day).days <= 1
    if (
        at_it
        or not is_around
        or 2 * left <= plan.budget
        or 2 * studied >= plan.budget
        or not goals.get(tx, learner.id)
    ):
        return None
    return Signal(Concern.BEHIND, str(plan.day), {"done": done, "budget": plan.budget})


def _streak(tx: Tx, learner: Learner) -> Signal | None:
    today = learner.day(tx.now)
    theirs = (reviews.c.learner_id == learner.id, reviews.c.day > today - timedelta(STREAKS[0] + 5))
    days = streak(set(tx.execute(sa.select(reviews.c.day).where(*theirs).distinct()).scalars()), today)
    return next((Signal(Concern.STREAK, str(n), {"days": n}) for n in STREAKS if n <= days < n + 3), None)


def _learnt(tx: Tx, learner: Learner) -> Signal | None:
    count = progress.count(tx, progress.c.learner_id == learner.id, progress.c.mastery >= 3.5)
    return next((Signal(Concern.LEARNT, str(n), {"cards": n}) for n in LEARNT if n <= count < n * 1.5), None)


READERS: dict[Concern, Callable[[Tx, Learner], Signal | None]] = dict(
    zip(Concern, (_mood, _sitting, _night, _absence, _behind, _streak, _learnt), strict=True)
)


def signals(tx: Tx, learner: Learner) -> Iterator[Signal]:
    return filter(None, (read(tx, learner) for read in READERS.values()))
