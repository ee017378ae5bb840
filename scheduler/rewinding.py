"""Mending the schedule after a clock that ran ahead has been put right."""

from collections.abc import Collection
from datetime import UTC, datetime

from core.care.nudges import nudges
from core.db.engine import Tx
from core.groups.store import groups
from core.learners.agenda import slots
from core.learners.store import learners
from core.lesson.store import days
from core.queues import inbox
from core.queues.timers import timers

# Nothing daily is ever due further off than this, even across a change to winter time.
_FURTHEST_DAILY = 26 * 3600 + 60
_FURTHEST_ONCE = 2 * 86400 + 3600


def _forget_the_future(tx: Tx) -> None:
    """What was marked as done on days that have not come must not silence them when they do."""
    tomorrow = tx.now + 86400
    latest_today = datetime.fromtimestamp(tx.now + 10 * 3600, UTC).date()  # UTC+14, less the 04:00 turn.
    inbox.entries.remove_where(tx, inbox.entries.c.is_job, inbox.entries.c.stored_at > tomorrow)
    days.set_where(tx, days.c.day > latest_today, taught=False, evening_off=False)
    groups.set_where(tx, groups.c.morning_day > latest_today, morning_day=None)
    groups.set_where(tx, groups.c.evening_day > latest_today, evening_day=None)
    groups.set_where(tx, groups.c.reminder_day > latest_today, reminder_day=None)
    nudges.set_where(tx, nudges.c.at > tomorrow, at=tx.now)
    learners.set_where(tx, learners.c.nudged_at > tomorrow, nudged_at=tx.now)
    slots.set_where(tx, slots.c.once, slots.c.next_at > tx.now + _FURTHEST_ONCE, next_at=tx.now)


def rewind(tx: Tx, platforms: Collection[str]) -> bool:
    """Make due whatever is impossibly far off. The tick then puts each at its next true time."""
    horizon = tx.now + _FURTHEST_DAILY
    moved = slots.set_where(
        tx, slots.c.platform.in_(platforms), slots.c.next_at > horizon, ~slots.c.once, next_at=tx.now
    )
    moved += timers.set_where(tx, timers.c.at > horizon, timers.c.platform.in_(platforms), at=tx.now)
    if moved:
        _forget_the_future(tx)
    return bool(moved)
