"""Every rule about when a push goes: as it falls due, as it is built, and once more as it leaves."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, timedelta

import sqlalchemy as sa

from core.care import nudges
from core.chat import Incoming, Kind
from core.classroom import teaching
from core.classroom.assigning import open_homework
from core.classroom.store import Assignment, Homework, assignments, pupils_in
from core.days import instant_on, next_occurrence
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership, rounds, scores, timetable
from core.groups.store import Group, groups
from core.learners import agenda
from core.learners.agenda import Slot, slots
from core.learners.model import Learner
from core.learners.quiet import is_quiet, may_push, waking_time
from core.learners.store import learners
from core.lesson import selection
from core.lesson.store import days, today
from core.queues.outbox import Message, Push
from core.queues.timers import set_timer
from core.quiz import flow
from core.review.store import reviews
from core.words import owed

STALE_AFTER = 2 * 3600
SNOOZE = 3600
# After this many unanswered pushes, leave this many days between them. Past the last, stay silent.
_BACK_OFF = ((6, 0), (10, 1), (14, 3), (20, 7))
_COUNTED_IF_IGNORED = ("morning", "evening")
_NUDGE = "nudge"
_NUDGE_LASTS = 1800
_REPORT_LASTS = 8 * 3600
_BELL_LASTS = 600
_REMINDER_LASTS = 1800
_AFTER_THE_ROUND = 120
_AFTER_THE_QUIZ = 360
_MONDAY = 0
_SATURDAY = 5
_DUE = (
    sa.select(slots.table)
    .where(
        slots.c.platform.in_(sa.bindparam("platforms", expanding=True)),
        slots.c.next_at <= sa.bindparam("now"),
    )
    .limit(sa.bindparam("most"))
)


def due_slots(tx: Tx, platforms: Collection[str], most: int) -> list[Slot]:
    return slots.load(tx, _DUE, {"platforms": list(platforms), "now": tx.now, "most": most})


def advance(tx: Tx, slot: Slot) -> Incoming | None:
    """Move a due slot on, and return its event unless downtime has made it stale.

    The event's id holds the study day, so no change of zone or time can repeat a day's push.
    """
    learner = learners.require(tx, slot.learner_id)
    if slot.once:
        agenda.call_off(tx, learner, slot.job)
        occasion = str(slot.next_at)
        instant = slot.next_at
    else:
        at = agenda.job_times(learner)[slot.job]
        slots.change(tx, slot, next_at=next_occurrence(tx.now, at, learner.zone)[1])
        day, instant = next_occurrence(tx.now - STALE_AFTER, at, learner.zone)
        occasion = str(day)
    if instant > tx.now:
        return None
    event_id = f"job:{learner.id}:{slot.job}:{occasion}"
    return Incoming(event_id, Kind.JOB, learner.home, learner.home, instant, action=slot.job)


def push_for(job: Incoming, now: float) -> Push | None:
    """What the job's messages go out as. None if it is too late to run it at all."""
    expires_at = job.sent_at + STALE_AFTER
    return Push(job.action, expires_at) if now <= expires_at else None


def backing_off(learner: Learner, day: date) -> bool:
    for ignored, days_between in _BACK_OFF:
        if learner.ignored_pushes < ignored:
            last = learner.last_push_day
            return last is not None and abs((day - last).days) < days_between
    return True


def wants_reminders(learner: Learner, job: Incoming, now: float) -> bool:
    day = learner.day(now)
    return day == learner.day(job.sent_at) and may_push(learner, now) and not backing_off(learner, day)


def still_wanted(tx: Tx, message: Message) -> bool:
    """A push may have waited in the outbox while the learner paused, or did what it asks."""
    push = message.push
    if push is None:
        return True
    if tx.now > push.expires_at:
        return False
    if message.learner_id is None:
        return True
    learner = learners.require(tx, message.learner_id)
    day = learner.day(tx.now)
    if day != learner.day(message.queued_at):
        return False
    job, _, number = push.job.partition(":")
    if job == _NUDGE:
        return nudges.release(tx, learner, int(number))
    if not may_push(learner, tx.now):
        return False
    if job == "evening" and not evening_is_wanted(tx, learner):
        return False
    if job in _COUNTED_IF_IGNORED and not message.failures:
        learners.change(tx, learner, ignored_pushes=learner.ignored_pushes + 1, last_push_day=day)
    return True


def quiz_is_wanted(tx: Tx, learner: Learner) -> bool:
    day = today(tx, learner)
    if day.evening_off or flow.is_being_taken(tx, learner):
        return False
    if selection.full_quiz(tx, learner, day.day):
        return True
    if day.taught or day.round_decks:
        return False
    return selection.has_unseen(tx, learner.id)


def evening_is_wanted(tx: Tx, learner: Learner) -> bool:
    has_words = not today(tx, learner).evening_off and owed.today(tx, learner).total > 0
    return quiz_is_wanted(tx, learner) or has_words


def snooze_evening(tx: Tx, learner: Learner, day: date) -> None:
    later = tx.now + SNOOZE
    if not day == learner.day(tx.now) == learner.day(later):
        raise Refusal("too-late-to-snooze")
    agenda.once(tx, learner, "evening", later)


def skip_evening(tx: Tx, learner: Learner, day: date) -> None:
    if day == learner.day(tx.now):
        days.put(tx, replace(today(tx, learner), evening_off=True))


def uncounted(push: Push, name: str) -> Push:
    """A second message of the same job, which must not count as a second ignored push."""
    return replace(push, job=name)


def is_time_for_a_nudge(tx: Tx, learner: Learner) -> bool:
    """If only a quiz is in the way, the look is booked again for after it."""
    if not nudges.is_welcome(tx, learner):
        return False
    if nudges.in_quiz(tx, learner):
        agenda.once(tx, learner, "care", tx.now + _AFTER_THE_QUIZ)
        return False
    return True


def nudge_push(nudge_id: int, now: float) -> Push:
    return Push(f"{_NUDGE}:{nudge_id}", now + _NUDGE_LASTS)


def weekly_report_is_due(tx: Tx, learner: Learner) -> bool:
    day = learner.day(tx.now)
    if day.weekday() != _MONDAY or not learner.preferences.weekly_report:
        return False
    return bool(reviews.count(tx, reviews.c.learner_id == learner.id, reviews.c.day >= day - timedelta(7)))


def report_push(job: Incoming) -> Push:
    return Push("report", job.sent_at + _REPORT_LASTS)


def weekly_test_is_due(learner: Learner, day: date) -> bool:
    return learner.preferences.weekly_test and day.weekday() == _SATURDAY


def is_time_to_tell(learner: Learner, now: float) -> bool:
    return may_push(learner, now) and not is_quiet(learner, now)


def is_time_for_marks(tx: Tx, learner: Learner) -> bool:
    """If not, they are booked for when the quiet ends. Each noon looks again, so a pause loses none."""
    if is_time_to_tell(learner, tx.now):
        return True
    if (later := waking_time(learner, max(tx.now, learner.quiet_until))) > tx.now:
        agenda.once(tx, learner, "marks", later)
    return False


def digests_due(tx: Tx, teacher: Learner) -> list[Group]:
    if teacher.day(tx.now).weekday() != _MONDAY or not may_push(teacher, tx.now):
        return []
    taught = teaching.groups_taught_by(tx, teacher.id)
    return [g for g in taught if teaching.class_of(tx, g.id).has_digest and pupils_in(tx, g.id)]


def take_homework_to_push(tx: Tx, learner: Learner, *, reminds: bool) -> list[tuple[Assignment, Homework]]:
    """What they have not been told of, and with `reminds` what is due today."""
    day = learner.day(tx.now)
    return [
        (assignments.change(tx, assignment, told=True), homework)
        for assignment, homework in open_homework(tx, learner.id)
        if not assignment.told or (reminds and homework.due_day == day)
    ]


def weekly_board_is_due(day: date) -> bool:
    return day.weekday() == _MONDAY


def bell_is_wanted(timer: Incoming, now: float) -> bool:
    return now - timer.sent_at < _BELL_LASTS


def take_group_push(tx: Tx, chat: str, job: str) -> tuple[Group, Push] | None:
    """Set the next day's timer. The push goes once a day, and not when downtime has made it stale."""
    group = membership.group_at(tx, chat)
    if group is None or not group.is_open or (at := timetable.time_of(group, job)) is None:
        return None
    membership.schedule(tx, group, job)
    membership.keep_reminder_set(tx, group)
    day = group.day(tx.now)
    due_at = instant_on(day, at, group.zone)
    expires_at = due_at + (_REMINDER_LASTS if job == "reminder" else STALE_AFTER)
    if not due_at <= tx.now <= expires_at or getattr(group, f"{job}_day") == day:
        return None
    return groups.change(tx, group, **{f"{job}_day": day}), Push(job, expires_at)


def take_streak_reminder(tx: Tx, timer: Incoming) -> tuple[Group, Push] | None:
    """Only if the streak would lapse today. A round that is under way may yet keep it, and is waited for."""
    group = membership.group_at(tx, timer.chat)
    if group and rounds.open_round(tx, group):
        set_timer(tx, timer.action, timer.chat, tx.now + _AFTER_THE_ROUND)
        return None
    due = take_group_push(tx, timer.chat, "reminder")
    return due if group and due and scores.needed_for_the_streak(tx, group) else None


def invitation_is_the_reminder(group: Group) -> bool:
    return timetable.time_of(group, "reminder") is None
