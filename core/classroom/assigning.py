"""Setting homework, and giving each pupil their share of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice

import sqlalchemy as sa

from core.cards.model import checked_side
from core.classroom import beliefs, items, profile, roster
from core.classroom.items import Item
from core.classroom.profile import Profile
from core.classroom.roster import Seat
from core.classroom.store import Assignment, Homework, Pupil, assignments, homeworks, pupils, pupils_in
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group, groups
from core.learners import agenda
from core.learners.quiet import waking_time
from core.learners.store import learners

MOST_ITEMS = 20
_SAME_CLICK = 60  # Seconds within which the same homework, sent again, is a double click.

ItemsOfEach = Mapping[int, tuple[str, ...]]


def items_for(
    offered: Sequence[Item], concepts: Sequence[str], known: Profile, count: int
) -> tuple[str, ...]:
    """The weakest concept first, each at the level of the pupil's mastery, and the teacher's own
    questions first."""
    met = Counter(seen.item for seen in known.observations)
    picked = dict[str, str]()
    for concept in islice(
        cycle(sorted(concepts, key=lambda c: known.mastery.get(c, beliefs.UNKNOWN))),
        count * len(concepts),
    ):
        level = 1 + 2 * known.mastery.get(concept, beliefs.UNKNOWN)
        left = [item for item in offered if concept in item.concepts and item.question.text not in picked]
        if left and len(picked) < count:
            best = min(
                left,
                key=lambda i: (
                    abs(i.question.level - level) + 0.5 * met[i.key] - 0.75 * bool(i.question.group_id)
                ),
            )
            picked[best.question.text] = best.key
    return tuple(picked.values())


def _offered(tx: Tx, group: Group, homework: Homework) -> list[Item]:
    pool = items.pool(tx, [group.deck_id], [group.id], typed=True)
    return [item for item in pool if set(item.concepts) & set(homework.concepts)]


def items_of_each(tx: Tx, draft: Homework, seats: Sequence[Seat]) -> ItemsOfEach:
    if not (offered := _offered(tx, groups.require(tx, draft.group_id), draft)):
        raise Refusal("homework-needs-items")
    return {s.pupil.learner_id: items_for(offered, draft.concepts, s.profile, draft.count) for s in seats}


def pick_items(tx: Tx, draft: Homework) -> ItemsOfEach:
    """Slow for a large class, so for a read-only connection."""
    seats = roster.with_answers_on(tx, draft.group_id, roster.seats(tx, draft.group_id), draft.concepts)
    return items_of_each(tx, draft, seats)


def _items_of(tx: Tx, group: Group, homework: Homework, pupil: Pupil) -> tuple[str, ...]:
    if homework.items:
        return homework.items
    known = profile.profile_from(profile.observations(tx, pupil.learner_id, pupil), {})
    return items_for(_offered(tx, group, homework), homework.concepts, known, homework.count)


def _tell_when_awake(tx: Tx, learner_id: int) -> None:
    learner = learners.require(tx, learner_id)
    agenda.once(tx, learner, "homework", waking_time(learner, tx.now))


def _just_set(tx: Tx, draft: Homework) -> Homework | None:
    recent = (homeworks.c.group_id == draft.group_id, homeworks.c.set_at > tx.now - _SAME_CLICK)
    return next(
        (each for each in homeworks.where(tx, *recent) if replace(each, id=0, set_at=0) == draft), None
    )


def hand_out(tx: Tx, draft: Homework, picked: ItemsOfEach | None = None) -> Homework:
    group = groups.require(tx, draft.group_id)
    if not 0 <= (draft.due_day - group.day(tx.now)).days <= 365:
        raise Refusal("bad-due-day")
    draft = replace(draft, title=checked_side(draft.title, "homework-needs-title")[:100])
    if same := _just_set(tx, draft):
        return same
    homework = homeworks.add(tx, replace(draft, set_at=tx.now))
    for pupil in pupils_in(tx, group.id):
        keys = (picked or {}).get(pupil.learner_id) or _items_of(tx, group, homework, pupil)
        assignments.add(tx, Assignment(homework.id, pupil.learner_id, keys))
        _tell_when_awake(tx, pupil.learner_id)
    return homework


def catch_up(tx: Tx, group: Group, pupil: Pupil) -> None:
    """A newcomer gets whatever is not due yet."""
    given = sa.select(assignments.c.homework_id).where(assignments.c.learner_id == pupil.learner_id)
    still_open = (homeworks.c.due_day >= group.day(tx.now), ~homeworks.c.is_withdrawn)
    for homework in homeworks.where(
        tx, homeworks.c.group_id == group.id, *still_open, homeworks.c.id.not_in(given)
    ):
        if keys := _items_of(tx, group, homework, pupil):
            assignments.add(tx, Assignment(homework.id, pupil.learner_id, keys))
            _tell_when_awake(tx, pupil.learner_id)


def open_homework(tx: Tx, learner_id: int) -> list[tuple[Assignment, Homework]]:
    waiting = assignments.where(tx, assignments.c.learner_id == learner_id, assignments.c.done_day.is_(None))
    paired = [(assignment, homeworks.require(tx, assignment.homework_id)) for assignment in waiting]
    return sorted(
        (pair for pair in paired if pupils.get(tx, pair[1].group_id, learner_id)),
        key=lambda pair: pair[1].due_day,
    )
