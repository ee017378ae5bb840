"""Opening a class, who may see it, and what its teacher chooses for it."""

from typing import Any, TypeVar

import sqlalchemy as sa

from core.cards.model import tidy
from core.classroom import access, profile
from core.classroom.profile import ConceptMap
from core.classroom.standings import standings
from core.classroom.steps import Move
from core.classroom.store import (
    Class,
    Homework,
    Material,
    Pupil,
    Question,
    classes,
    co_teachers,
    former_pupils,
    homeworks,
    item_fits,
    materials,
    pupils,
    responses,
)
from core.db.engine import Tx
from core.db.steps import ROWS_A_STEP
from core.errors import Refusal
from core.groups.store import Group, groups
from core.learners import agenda, preferences
from core.learners.model import Learner
from core.learners.quiet import waking_time
from core.learners.store import learners

Owned = TypeVar("Owned", Homework, Material, Question)

_LONGEST_LABEL = 40


class NotInClass(LookupError):
    """What a teacher asked for is gone, or is another class's. They are not told which."""


def teacher_ids(tx: Tx, group_id: int) -> list[int]:
    """The one who opened the class first. Empty for a group that is no class."""
    class_ = classes.get(tx, group_id)
    others = co_teachers.where(tx, co_teachers.c.group_id == group_id, order=[co_teachers.c.learner_id])
    return list(dict.fromkeys([class_.teacher_id, *(each.learner_id for each in others)])) if class_ else []


def taught_by(tx: Tx, teacher_id: int, group_id: int) -> Class:
    if teacher_id not in teacher_ids(tx, group_id):
        raise Refusal("not-your-class")
    return classes.require(tx, group_id)


def led_by(tx: Tx, teacher_id: int, group_id: int) -> Class:
    """For what a co-teacher may not do."""
    class_ = taught_by(tx, teacher_id, group_id)
    if class_.teacher_id != teacher_id:
        raise Refusal("lead-teacher-only")
    return class_


def group_taught_by(tx: Tx, teacher_id: int, group_id: int) -> Group:
    return groups.require(tx, taught_by(tx, teacher_id, group_id).group_id)


def groups_taught_by(tx: Tx, teacher_id: int) -> list[Group]:
    led = sa.select(classes.c.group_id).where(classes.c.teacher_id == teacher_id)
    shared = sa.select(co_teachers.c.group_id).where(co_teachers.c.learner_id == teacher_id)
    query = sa.select(groups.table).where(groups.c.id.in_(led) | groups.c.id.in_(shared))
    return groups.load(tx, query.order_by(groups.c.title, groups.c.id))


def class_of(tx: Tx, group_id: int) -> Class:
    return classes.require(tx, group_id)


def belonging_to(group_id: int, found: Owned | None) -> Owned:
    if found is None or found.group_id != group_id:
        raise NotInClass
    return found


def pupil_of(tx: Tx, group_id: int, learner_id: int) -> Pupil:
    if (pupil := pupils.get(tx, group_id, learner_id)) is None:
        raise NotInClass
    return pupil


def in_zone_of(tx: Tx, group: Group, teacher: Learner) -> Learner:
    """A digest needs a zone to be sent in. Teaching is not asking for cards of their own."""
    if teacher.zone:
        return teacher
    return preferences.set_zone(tx, preferences.choose(tx, teacher, morning=None, evening=None), group.zone)


def open_class(tx: Tx, group: Group, teacher: Learner) -> Class:
    in_zone_of(tx, group, teacher)
    if class_ := classes.get(tx, group.id):
        if teacher.id not in teacher_ids(tx, group.id):
            raise Refusal("class-has-teacher")
        return class_
    close_class(tx, group.id)
    return classes.add(tx, Class(group.id, teacher.id, audit_after=access.last_entry_id(tx)))


def configure_class(tx: Tx, group_id: int, **choices: Any) -> None:
    classes.set(tx, group_id, **choices)


def clear_some_answers(tx: Tx, group_id: int) -> bool:
    """The bulk of closing a class. Pupils keep their own answers. False when none was left."""
    ids = (
        tx.execute(sa.select(responses.c.id).where(responses.c.group_id == group_id).limit(ROWS_A_STEP))
        .scalars()
        .all()
    )
    responses.remove_where(tx, responses.c.id.in_(ids), responses.c.is_copy)
    responses.set_where(tx, responses.c.id.in_(ids), group_id=0)
    return bool(ids)


def close_class(tx: Tx, group_id: int) -> None:
    """Pupils agreed to this teacher, so the next finds nothing of them."""
    while clear_some_answers(tx, group_id):
        pass
    for records in (pupils, former_pupils, co_teachers, standings, homeworks, materials, item_fits, classes):
        records.remove_where(tx, records.c.group_id == group_id)


def map_of(tx: Tx, group: Group) -> ConceptMap:
    return profile.concept_map(tx, [group.deck_id], [group.id])


def steer_pupil(tx: Tx, group: Group, learner_id: int, *, cohort: str, step: str, concept: str) -> Pupil:
    """A step or a concept that is not known leaves that choice to Mynah."""
    before = pupil_of(tx, group.id, learner_id)
    after = pupils.change(
        tx,
        before,
        cohort=tidy(cohort)[:_LONGEST_LABEL],
        ordered_step=step if step in list(Move) else "",
        ordered_concept=concept if concept in map_of(tx, group) else "",
    )
    is_new_order = (
        after.ordered_step != before.ordered_step or after.ordered_concept != before.ordered_concept
    )
    if after.ordered_step and is_new_order:
        learner = learners.require(tx, learner_id)
        agenda.once(tx, learner, "ordered-step", waking_time(learner, tx.now))
    return after


def rename_pupil(tx: Tx, group_id: int, learner_id: int, name: str) -> Pupil:
    """With no name, they go by their own again."""
    return pupils.change(tx, pupil_of(tx, group_id, learner_id), given_name=tidy(name)[:_LONGEST_LABEL])


def model_seconds_allowed(tx: Tx, learner_id: int) -> float | None:
    query = sa.select(sa.func.min(classes.c.model_minutes)).join(
        pupils.table, pupils.c.group_id == classes.c.group_id
    )
    minutes = tx.execute(query.where(pupils.c.learner_id == learner_id)).scalar()
    return None if minutes is None else 60 * minutes
