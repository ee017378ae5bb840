"""A round's scores, the weekly leaderboard and the group's streak."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

import sqlalchemy as sa

from core.days import streak
from core.db.engine import Tx
from core.groups.rounds import POINTS
from core.groups.store import Group, Round, answers, members, rounds

# Turning up on another day is always worth more than anything that one day can bring.
FOR_A_DAY = 10
FOR_A_PERFECT_ROUND = 1.5
KEEPS_THE_STREAK = 2

Ranking = list[tuple[str, float]]


def _ranked(tx: Tx, group: Group, points: Mapping[int, float]) -> Ranking:
    """Those who have opted out are not named anywhere."""
    listed = members.where(tx, members.c.group_id == group.id, members.c.on_board)
    rows = [
        (member.name, round(points[member.learner_id], 1)) for member in listed if member.learner_id in points
    ]
    return sorted(rows, key=lambda row: (-row[1], row[0]))


def _points(tx: Tx, round_: Round) -> dict[int, float]:
    points: defaultdict[int, float] = defaultdict(float)
    for answer in answers.where(tx, answers.c.round_id == round_.id):
        if answer.verdict:
            points[answer.learner_id] += POINTS[answer.verdict]
    return points


def round_scores(tx: Tx, group: Group, round_: Round) -> Ranking:
    return _ranked(tx, group, _points(tx, round_))


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def leaderboard(tx: Tx, group: Group, monday: date) -> Ranking:
    """Only a member's first round of a day counts, so that playing more earns nothing."""
    that_week = (
        rounds.c.group_id == group.id,
        rounds.c.day.between(monday, monday + timedelta(6)),
        rounds.c.is_over,
    )
    daily: dict[tuple[int, date], float] = {}
    for round_ in rounds.where(tx, *that_week, order=[rounds.c.id]):
        for learner_id, points in _points(tx, round_).items():
            daily.setdefault(
                (learner_id, round_.day), FOR_A_DAY + FOR_A_PERFECT_ROUND * points / len(round_.card_ids)
            )
    totals: defaultdict[int, float] = defaultdict(float)
    for (learner_id, _), points in daily.items():
        totals[learner_id] += points
    return _ranked(tx, group, totals)


def group_streak(tx: Tx, group: Group) -> int:
    query = (
        sa.select(rounds.c.day)
        .join(answers.table)
        .where(rounds.c.group_id == group.id)
        .group_by(rounds.c.day)
        .having(sa.func.count(answers.c.learner_id.distinct()) >= KEEPS_THE_STREAK)
    )
    return streak(set(tx.execute(query).scalars()), group.day(tx.now))
