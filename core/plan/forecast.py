"""Whether each subject's syllabus will be finished by the exam."""

import math
from dataclasses import dataclass
from datetime import date, timedelta

from core.db.engine import Tx
from core.learners.model import Learner
from core.plan import day as planning
from core.plan import rules, syllabus
from core.plan.blocks import Tick
from core.plan.goal import goal_set_by

_FURTHEST = 3650


@dataclass(frozen=True)
class Forecast:
    subject: str
    tasks: int
    finished: int
    minutes_left: int
    ends_on: date | None  # None if it gets no time.
    # Of those that will be left at the exam, how many more each day of study would clear.
    more_a_day: int = 0


def _of_subject(
    name: str,
    listed: list[syllabus.Task],
    today: date,
    has_today: int,
    by_weekday: list[float],
    exam: date | None,
) -> Forecast:
    left = sum(task.left for task in listed)
    owed, ends_on, short = float(left - has_today), today, 0.0
    study_days = 0
    while owed > 0 and (ends_on - today).days < _FURTHEST:
        ends_on += timedelta(1)
        short = owed if ends_on == exam else short
        owed -= by_weekday[ends_on.weekday()]
        study_days += bool(exam and ends_on < exam and by_weekday[ends_on.weekday()])
    finished = sum(not task.left for task in listed)
    more = math.ceil(short / max(1, study_days))
    return Forecast(name, len(listed), finished, left, ends_on if owed <= 0 else None, more)


def forecasts(tx: Tx, learner: Learner) -> list[Forecast]:
    """Each subject keeps its share of what reviews and words leave, if those stay as they are today."""
    goal, today = goal_set_by(tx, learner.id), learner.day(tx.now)
    if goal is None or not syllabus.of_learner(tx, learner.id):
        return []
    needs = planning.needs_of(tx, learner, goal)
    plan = planning.current(tx, learner)
    blocks = plan.blocks if plan else planning.blocks_of(planning.draft(tx, learner))
    fixed = sum(block.minutes for block in blocks if block.subject in rules.FIXED)
    found = []
    for subject in goal.subjects:
        if listed := syllabus.of_subject(tx, learner.id, subject.name):
            share = needs[subject.name] / sum(needs.values())
            has_today = sum(
                b.minutes - b.done for b in blocks if b.subject == subject.name and b.tick == Tick.OPEN
            )
            by_weekday = [share * max(0, minutes - fixed) for minutes in goal.minutes]
            found.append(_of_subject(subject.name, listed, today, has_today, by_weekday, goal.exam_day))
    return found
