"""The figures of a report, in the learner's own days."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import mean, median

from core.db.engine import Tx
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.plan import activity, journal
from core.plan.blocks import Tick
from core.plan.day import plans
from core.review import rules
from core.review.store import count_cards, due_by, reviews
from core.speech.store import attempts

WEEKS = 8


@dataclass(frozen=True)
class Week:
    """Seven days. A figure is None when there was nothing to measure."""

    last_day: date
    minutes: int
    plan_completion: int | None
    recall: int | None
    thinking: float | None
    pronunciation: int | None


@dataclass(frozen=True)
class Report:
    weeks: list[Week]
    minutes: dict[date, float]
    errors: dict[Error, int]
    # Cards due on each of the seven days from today.
    load: dict[date, int]


def report_of(tx: Tx, learner: Learner, last_day: date) -> Report:
    since = last_day - timedelta(7 * WEEKS - 1)
    answers = rules.standing(reviews.where(tx, reviews.c.learner_id == learner.id, reviews.c.day >= since))
    planned = plans.where(tx, plans.c.learner_id == learner.id, plans.c.day >= since)
    spoken = attempts.where(tx, attempts.c.learner_id == learner.id, attempts.c.day >= since)
    minutes: defaultdict[date, float] = defaultdict(float)
    for start, end in activity.joined(activity.spans(tx, learner.id, since), 60):
        minutes[learner.day(start)] += (end - start) / 60
    for day, logged in journal.minutes_by_day(tx, learner.id, since).items():
        minutes[day] += logged
    for plan in planned:  # A block that was ticked off may or may not have been timed as well.
        minutes[plan.day] = max(minutes[plan.day], plan.done)

    def week(end: date) -> Week:
        days = {end - timedelta(back) for back in range(7)}
        marked = [r for r in answers if r.day in days and r.verdict != Verdict.UNSURE]
        thinking = [r.thinking for r in marked if r.thinking is not None]
        scores = [attempt.score for attempt in spoken if attempt.day in days]
        owed = sum(plan.budget - plan.minutes(Tick.MOVED) for plan in planned if plan.day in days)
        done = sum(plan.done for plan in planned if plan.day in days)
        total = sum(minutes[day] for day in days)
        return Week(
            end,
            max(1, round(total)) if total else 0,
            round(100 * done / owed) if owed else None,
            round(100 * mean(r.verdict == Verdict.CORRECT for r in marked)) if marked else None,
            round(median(thinking), 1) if thinking else None,
            round(mean(scores)) if scores else None,
        )

    ahead = [learner.day(tx.now) + timedelta(n) for n in range(7)]
    due = [0, *(count_cards(tx, learner.id, due_by(day)) for day in ahead)]
    errors = Counter(e for r in answers if 0 <= (last_day - r.day).days < 7 for e in r.errors)
    return Report(
        [week(last_day - timedelta(7 * back)) for back in reversed(range(WEEKS))],
        {day: total for day, total in minutes.items() if total and day <= last_day},
        dict(errors.most_common(5)),
        {day: due[n + 1] - due[n] for n, day in enumerate(ahead)},
    )
