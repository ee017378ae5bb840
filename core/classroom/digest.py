"""A class's week, for its teacher's chat."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from core.classroom import class_errors, homework, markbook, overview, roster, teaching
from core.classroom.class_errors import Common
from core.classroom.homework import Progress
from core.classroom.overview import Gap
from core.classroom.roster import Seat
from core.classroom.standings import WEEK, total_of
from core.days import ONE_DAY
from core.db.engine import Tx
from core.groups.store import Group
from core.shares import Share

STALLED_AFTER = 5  # Days with no answer.
_SLIPPING = -0.2
_OVERDUE_FOR = timedelta(28)


class Digest(NamedTuple):
    group: Group
    size: int
    active: int
    week: Share
    before: Share
    stalled: list[tuple[str, int]]  # With the days since they last answered, or joined.
    slipping: list[tuple[str, float]]
    overdue: list[tuple[str, int]]  # With how many pieces of homework.
    gaps: list[Gap]
    errors: list[Common]
    waiting: int


def _idle_days(tx: Tx, group: Group, seat: Seat) -> int:
    return (group.day(tx.now) - (seat.standing.last_day or group.day(seat.pupil.joined_at))).days


def _overdue(tx: Tx, group: Group, seats: list[Seat]) -> list[tuple[str, int]]:
    today = group.day(tx.now)
    recent = [
        each for each in homework.given_in(tx, group.id) if today - _OVERDUE_FOR <= each.due_day < today
    ]
    missing = (work for work in homework.work_on(tx, group, recent) if work.progress == Progress.OVERDUE)
    names = {seat.pupil.learner_id: seat.name for seat in seats}
    return Counter(names[work.learner_id] for work in missing).most_common()


def digest_of(tx: Tx, group: Group, *, ends_yesterday: bool) -> Digest:
    """For a read-only connection."""
    last = group.day(tx.now) - ONE_DAY if ends_yesterday else group.day(tx.now)
    seats = roster.seats(tx, group.id)
    weeks = [seat.standing.week_to(last) for seat in seats]
    earlier = [seat.standing.week_to(last - WEEK) for seat in seats]
    idle = {seat.name: _idle_days(tx, group, seat) for seat in seats}
    trends = {seat.name: seat.standing.trend(last) or 0 for seat in seats}
    return Digest(
        group=group,
        size=len(seats),
        active=sum(week.count > 0 for week in weeks),
        week=total_of((week.right, week.count) for week in weeks),
        before=total_of((week.right, week.count) for week in earlier),
        stalled=[(name, days) for name, days in Counter(idle).most_common() if days >= STALLED_AFTER],
        slipping=sorted((pair for pair in trends.items() if pair[1] <= _SLIPPING), key=lambda pair: pair[1]),
        overdue=_overdue(tx, group, seats),
        gaps=overview.gaps_among(seats, list(teaching.map_of(tx, group))),
        errors=class_errors.counted(seats, last - WEEK + ONE_DAY)[: class_errors.MOST_SHOWN],
        waiting=markbook.count_waiting(tx, group.id),
    )
