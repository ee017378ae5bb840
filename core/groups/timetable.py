"""The time of day of each of a group's posts."""

from datetime import date, datetime, time, timedelta

from core.days import DAY_STARTS
from core.groups.store import Group

_EARLIEST_REMINDER = time(20)
_LATEST_REMINDER = time(22, 30)
_LAST_EVENING_REMINDED = time(22)
_AFTER_THE_INVITATION = timedelta(hours=1)


def _reminder_after(evening: time | None) -> time | None:
    """None if the invitation is so late that no decent hour is left."""
    if evening is None:
        return _EARLIEST_REMINDER
    if not DAY_STARTS <= evening <= _LAST_EVENING_REMINDED:
        return None
    later = (datetime.combine(date.min, evening) + _AFTER_THE_INVITATION).time()
    return min(max(later, _EARLIEST_REMINDER), _LATEST_REMINDER)


def time_of(group: Group, job: str) -> time | None:
    times = {"morning": group.morning, "evening": group.evening, "reminder": _reminder_after(group.evening)}
    return times[job]
