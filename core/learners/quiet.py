"""The hours in which a learner is left alone."""

from core.days import local, next_occurrence
from core.learners.model import Learner


def is_quiet(learner: Learner, instant: float) -> bool:
    start, end = learner.preferences.quiet_hours
    now = local(instant, learner.zone).time()
    return start <= now < end if start <= end else now >= start or now < end


def waking_time(learner: Learner, now: float) -> float:
    if not is_quiet(learner, now):
        return now
    _, end = learner.preferences.quiet_hours
    _, instant = next_occurrence(now, end, learner.zone)
    return instant


def may_push(learner: Learner, now: float) -> bool:
    is_silenced = learner.unreachable or learner.paused_on(learner.day(now)) or now < learner.quiet_until
    return bool(learner.zone) and not is_silenced
