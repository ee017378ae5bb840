"""The hours in which a learner is left alone."""

from core.days import local, next_occurrence
from core.learners.model import Learner


def is_quiet(learner: Learner, instant: float) -> bool:
    (start, end), now = learner.preferences.quiet_hours, local(instant, learner.zone).time()
    return start <= now < end if start <= end else now >= start or now < end


def waking_time(learner: Learner, now: float) -> float:
    return (
        next_occurrence(now, learner.preferences.quiet_hours[1], learner.zone)[1]
        if is_quiet(learner, now)
        else now
    )
