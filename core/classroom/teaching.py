"""What a teacher does: opening a class, seeing it, setting homework and marking it."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

import sqlalchemy as sa

from core.cards.model import Deck, checked_side, tidy
from core.cards.starter_map import PREREQUISITES
from core.cards.store import cards, subscriptions
from core.classroom import beliefs, items, profile
from core.classroom.beliefs import Noise
from core.classroom.items import Item
from core.classroom.profile import ConceptMap, Profile
from core.classroom.steps import Move
from core.classroom.store import (
    Assignment,
    Class,
    Concept,
    Homework,
    ItemFit,
    Material,
    Pupil,
    Question,
    Response,
    assignments,
    class_concepts,
    classes,
    homeworks,
    item_fits,
    pupils,
    pupils_in,
    questions,
    responses,
)
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.groups.store import Group, groups, members
from core.learners import agenda
from core.learners.model import Learner
from core.learners.quiet import waking_time
from core.learners.store import learners
from core.review.store import progress, reviews

Owned = TypeVar("Owned", Homework, Material, Question)

MOST_ITEMS = 20
_LONGEST_COHORT = 40
_FEW_ANSWERS = 8.0  # A class is small, so its items stay near the usual slip and guess for longer.


class NotInClass(LookupError):
    """What a teacher asked for is gone, or is another class's. They are not told which."""


@dataclass(frozen=True)
class Seat:
    """A pupil as their teacher may see them."""

    pupil: Pupil
    name: str
    profile: Profile


def taught_by(tx: Tx, teacher_id: int, group_id: int) -> Class:
    class_ = classes.get(tx, group_id)
    if class_ is None or class_.teacher_id != teacher_id:
        raise Refusal("not-your-class")
    return class_


def group_taught_by(tx: Tx, teacher_id: int, group_id: int) -> Group:
    return groups.require(tx, taught_by(tx, teacher_id, group_id).group_id)


def groups_taught_by(tx: Tx, teacher_id: int) -> list[Group]:
    theirs = sa.select(classes.c.group_id).where(classes.c.teacher_id == teacher_id)
    return groups.where(tx, groups.c.id.in_(theirs), order=[groups.c.title])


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


def open_class(tx: Tx, group: Group, teacher: Learner) -> Class:
    if (class_ := classes.get(tx, group.id)) and class_.teacher_id != teacher.id:
        raise Refusal("class-has-teacher")
    if class_ is None:
        close_class(tx, group.id)
    return class_ or classes.add(tx, Class(group.id, teacher.id))


def configure_class(tx: Tx, group_id: int, *, policy_share: int, model_minutes: int | None) -> None:
    classes.set(tx, group_id, policy_share=policy_share, model_minutes=model_minutes)


def close_class(tx: Tx, group_id: int) -> None:
    """Pupils agreed to this teacher, so they would have to join another afresh."""
    pupils.remove_where(tx, pupils.c.group_id == group_id)
    classes.remove(tx, group_id)


def map_of(tx: Tx, group: Group) -> ConceptMap:
    return profile.concept_map(tx, [group.deck_id], [group.id])


def steer_pupil(tx: Tx, group: Group, learner_id: int, *, cohort: str, step: str, concept: str) -> Pupil:
    """A step or a concept that is not known leaves that choice to Mynah."""
    before = pupil_of(tx, group.id, learner_id)
    after = pupils.change(
        tx,
        before,
        cohort=tidy(cohort)[:_LONGEST_COHORT],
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


def name_of(tx: Tx, pupil: Pupil) -> str:
    member = members.get(tx, pupil.group_id, pupil.learner_id)
    return member.name if member and member.name else f"#{pupil.learner_id}"


def seat_of(tx: Tx, pupil: Pupil, fits: Mapping[str, Noise] | None = None) -> Seat:
    fits = profile.fits_of(tx, [pupil.group_id]) if fits is None else fits
    seen = profile.observations(tx, pupil.learner_id, pupil)
    return Seat(pupil, name_of(tx, pupil), profile.profile_from(seen, fits))


def seats_of(tx: Tx, group_id: int) -> list[Seat]:
    """Slow for a large class, so not for the writer's transactions."""
    fits = profile.fits_of(tx, [group_id])
    return [seat_of(tx, pupil, fits) for pupil in pupils_in(tx, group_id)]


async def seats_in(db: Database, group_id: int) -> list[Seat]:
    return await db.read(seats_of, group_id)


def gaps_of(seats: Sequence[Seat], concepts: Iterable[str]) -> list[tuple[str, list[Seat]]]:
    """Each concept that someone is stuck on, with who is, the commonest first."""
    stuck = ((name, [s for s in seats if s.profile.mastery.get(name, 1) < beliefs.GAP]) for name in concepts)
    return sorted((pair for pair in stuck if pair[1]), key=lambda pair: -len(pair[1]))


def fitted_items(group_id: int, seats: Sequence[Seat]) -> list[ItemFit]:
    """Slip and guess, by EM over each pupil's latest answer to each item."""
    import numpy as np

    from core.classroom.dina import fit_dina

    latest = [{seen.item: seen for seen in seat.profile.observations} for seat in seats]
    about = {key: seen.concepts for answered in latest for key, seen in answered.items()}
    keys = [
        key
        for key, count in Counter(key for answered in latest for key in answered).most_common(500)
        if count >= 5
    ]
    if not keys:
        return []
    concepts = sorted({concept for key in keys for concept in about[key]})
    scores = np.array(
        [[answered[key].score if key in answered else np.nan for key in keys] for answered in latest]
    )
    fitted = fit_dina(
        scores,
        np.array([[concept in about[key] for concept in concepts] for key in keys], float),
        _FEW_ANSWERS,
    )
    return [
        ItemFit(group_id, key, float(s), float(g))
        for key, s, g in zip(keys, fitted.slip, fitted.guess, strict=True)
    ]


async def refit(db: Database, group_id: int) -> None:
    fits = await asyncio.to_thread(fitted_items, group_id, await seats_in(db, group_id))

    def keep(tx: Tx) -> None:
        item_fits.remove_where(tx, item_fits.c.group_id == group_id)
        item_fits.add_many(tx, fits)

    await db.run(keep)


def items_for(
    offered: Sequence[Item], concepts: Sequence[str], known: Profile, count: int
) -> tuple[str, ...]:
    """The weakest concept first, each at the level of the pupil's mastery, and the teacher's own
    questions first."""
    met = Counter(seen.item for seen in known.observations)
    picked = dict[str, str]()
    for concept in islice(
        itertools.cycle(sorted(concepts, key=lambda c: known.mastery.get(c, beliefs.UNKNOWN))),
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


def adopt_starter(tx: Tx, group: Group, deck: Deck) -> None:
    """Give a class its own copy of the starter pack, with its map and questions. Pupils' progress moves
    to it."""
    theirs = [pupil.learner_id for pupil in pupils_in(tx, group.id)]
    for card in cards.where(tx, cards.c.deck_id == group.deck_id, order=[cards.c.id]):
        copy = cards.add(tx, replace(card, deck_id=deck.id))
        for records in (progress, reviews):
            records.set_where(
                tx, records.c.card_id == card.id, records.c.learner_id.in_(theirs), card_id=copy.id
            )
    subscriptions.set_where(
        tx, subscriptions.c.deck_id == group.deck_id, subscriptions.c.learner_id.in_(theirs), active=False
    )
    questions.add_many(tx, (item.question for item in items.starter_items().values()), {"group_id": group.id})
    for name, before in PREREQUISITES.items():
        if not class_concepts.get(tx, group.id, name):
            class_concepts.add(tx, Concept(group.id, name, before))


def set_homework(tx: Tx, draft: Homework, seats: Sequence[Seat], count: int) -> Homework:
    group = groups.require(tx, draft.group_id)
    offered = [
        i
        for i in items.pool(tx, [group.deck_id], [group.id], typed=True)
        if set(i.concepts) & set(draft.concepts)
    ]
    if not offered or not seats:
        raise Refusal("homework-needs-items" if seats else "class-is-empty")
    each = {seat.pupil.learner_id: items_for(offered, draft.concepts, seat.profile, count) for seat in seats}
    return hand_out(tx, draft, each)


def hand_out(tx: Tx, draft: Homework, items_of: Mapping[int, tuple[str, ...]]) -> Homework:
    if not 0 <= (draft.due_day - groups.require(tx, draft.group_id).day(tx.now)).days <= 365:
        raise Refusal("bad-due-day")
    homework = homeworks.add(tx, replace(draft, title=checked_side(draft.title, "no-text")[:100]))
    for learner_id, keys in items_of.items():
        learner = learners.require(tx, learner_id)
        assignments.add(tx, Assignment(homework.id, learner.id, keys))
        agenda.once(tx, learner, "homework", waking_time(learner, tx.now))
    return homework


def open_homework(tx: Tx, learner_id: int) -> list[tuple[Assignment, Homework]]:
    waiting = assignments.where(tx, assignments.c.learner_id == learner_id, assignments.c.done_day.is_(None))
    paired = [(assignment, homeworks.require(tx, assignment.homework_id)) for assignment in waiting]
    return sorted(
        (pair for pair in paired if pupils.get(tx, pair[1].group_id, learner_id)),
        key=lambda pair: pair[1].due_day,
    )


def class_responses(tx: Tx, group_id: int, *conditions: sa.ColumnElement[bool]) -> list[Response]:
    """Of those who are still pupils, since they joined."""
    theirs = (
        (pupils.c.group_id == group_id)
        & (pupils.c.learner_id == responses.c.learner_id)
        & (responses.c.at >= pupils.c.joined_at)
    )
    query = (
        sa.select(responses.table)
        .join(pupils.table, theirs)
        .where(responses.c.group_id == group_id, *conditions)
    )
    return responses.load(tx, query.order_by(responses.c.id))


def model_seconds_allowed(tx: Tx, learner_id: int) -> float | None:
    query = sa.select(sa.func.min(classes.c.model_minutes)).join(
        pupils.table, pupils.c.group_id == classes.c.group_id
    )
    minutes = tx.execute(query.where(pupils.c.learner_id == learner_id)).scalar()
    return None if minutes is None else 60 * minutes
