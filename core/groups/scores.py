"""A round's scores, the weekly boards and the group's streak."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

import sqlalchemy as sa

from core import focus
from core.days import DAY_STARTS, ONE_DAY, instant_on, streak
from core.db.engine import Tx
from core.groups import membership
from core.groups.rounds import POINTS
from core.groups.store import Answer, Effort, Group, Round, answers, members, rounds
from core.language.verdicts import Verdict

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


def points_for(answer: Answer) -> float:
    """The benefit of the doubt is only for an answer that has something of the card's."""
    is_a_long_shot = answer.verdict == Verdict.UNSURE and answer.effort == Effort.ASTRAY
    return POINTS[answer.verdict] if answer.verdict and answer.counts and not is_a_long_shot else 0


def _marked(tx: Tx, round_: Round) -> list[Answer]:
    return answers.where(tx, answers.c.round_id == round_.id, answers.c.verdict.is_not(None))


def _points_by_member(given: Iterable[Answer]) -> dict[int, float]:
    """Of those who took part."""
    points: dict[int, float] = {}
    for answer in given:
        if answer.counts:
            points[answer.learner_id] = points.get(answer.learner_id, 0) + points_for(answer)
    return points


def round_points(tx: Tx, round_: Round) -> dict[int, float]:
    return _points_by_member(_marked(tx, round_))


def round_scores(tx: Tx, group: Group, round_: Round) -> Ranking:
    return _ranked(tx, group, round_points(tx, round_))


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def leaderboard(tx: Tx, group: Group, monday: date) -> Ranking:
    """Only a member's first round of a day is scored, so that having seen its answers earns nothing."""
    that_week = (
        rounds.c.group_id == group.id,
        rounds.c.day.between(monday, monday + timedelta(6)),
        rounds.c.is_over,
    )
    first_share: dict[tuple[int, date], float] = {}
    took_part: set[tuple[int, date]] = set()
    for round_ in rounds.where(tx, *that_week, order=[rounds.c.id]):
        given = _marked(tx, round_)
        points = _points_by_member(given)
        took_part |= {(learner_id, round_.day) for learner_id in points}
        for learner_id in {answer.learner_id for answer in given}:
            first_share.setdefault((learner_id, round_.day), points.get(learner_id, 0) / len(round_.card_ids))
    totals: defaultdict[int, float] = defaultdict(float)
    for learner_id, day in sorted(took_part):
        totals[learner_id] += FOR_A_DAY + FOR_A_PERFECT_ROUND * first_share[learner_id, day]
    return _ranked(tx, group, totals)


def focus_board(tx: Tx, group: Group, monday: date) -> Ranking:
    """Minutes in the group's own pomodoros. What a member times in private is not the group's to see."""
    topics = focus.topics_used(tx, group.chat)
    chats = [group.chat, *(topic for topic in topics if membership.group_at(tx, topic) == group)]
    start, end = (instant_on(day, DAY_STARTS, group.zone) for day in (monday, monday + timedelta(7)))
    minutes = focus.minutes_in(tx, chats, start, end)
    return _ranked(tx, group, {learner_id: count for learner_id, count in minutes.items() if count})


def _turnouts(tx: Tx, group: Group) -> dict[date, int]:
    query = (
        sa.select(rounds.c.day, sa.func.count(answers.c.learner_id.distinct()))
        .join(answers.table)
        .where(rounds.c.group_id == group.id, answers.c.verdict.is_not(None), answers.c.counts)
        .group_by(rounds.c.day)
    )
    return dict(tx.execute(query).all())


def group_streak(tx: Tx, group: Group) -> int:
    kept = {day for day, count in _turnouts(tx, group).items() if count >= KEEPS_THE_STREAK}
    return streak(kept, group.day(tx.now))


def needed_for_the_streak(tx: Tx, group: Group) -> int:
    """How many more must take part today. None need to if there is no streak to lose."""
    today = group.day(tx.now)
    turnouts = _turnouts(tx, group)
    if turnouts.get(today - ONE_DAY, 0) < KEEPS_THE_STREAK:
        return 0
    return max(0, KEEPS_THE_STREAK - turnouts.get(today, 0))
