"""A class's results as tables, for a teacher to take away."""

from typing import NamedTuple

from core.classroom import teaching
from core.classroom.store import pupils_in
from core.classroom.teaching import Seat
from core.db.engine import Tx
from core.groups.store import Group


class Table(NamedTuple):
    heading: list[str]
    rows: list[list[object]]


def _rounded_mastery(seat: Seat, concept: str) -> float | None:
    mastery = seat.profile.mastery.get(concept)
    return None if mastery is None else round(mastery, 2)


def mastery_table(tx: Tx, group: Group) -> Table:
    concepts = teaching.map_of(tx, group)
    return Table(
        ["pupil", "cohort", *concepts],
        [
            [seat.name, seat.pupil.cohort, *(_rounded_mastery(seat, concept) for concept in concepts)]
            for seat in teaching.seats_of(tx, group.id)
        ],
    )


def answers_table(tx: Tx, group: Group) -> Table:
    names = {pupil.learner_id: teaching.name_of(tx, pupil) for pupil in pupils_in(tx, group.id)}
    return Table(
        ["pupil", "day", "concepts", "question", "answer", "automatic_mark", "mark"],
        [
            [
                names.get(response.learner_id),
                group.day(response.at),
                response.concepts,
                response.question,
                response.answer,
                response.auto_score,
                response.score,
            ]
            for response in teaching.class_responses(tx, group.id)
        ],
    )
