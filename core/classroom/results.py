"""A class's results as tables, for a teacher to take away. New columns go last."""

from typing import NamedTuple

from core.classroom import homework, markbook, roster, teaching
from core.classroom.markbook import Sought
from core.classroom.roster import Seat
from core.classroom.store import pupils_in
from core.days import local
from core.db.engine import Tx
from core.groups.store import Group

ANSWER_COLUMNS = [
    "pupil",
    "day",
    "concepts",
    "question",
    "answer",
    "automatic_mark",
    "mark",
    "right_answer",
    "source",
    "homework",
    "homework_id",
    "pupil_id",
    "time",
    "counted",
    "comment",
    "marks",
    "out_of",
]
HOMEWORK_COLUMNS = [
    "pupil",
    "pupil_id",
    "cohort",
    "homework",
    "homework_id",
    "due",
    "state",
    "marks",
    "out_of",
    "percent",
    "waiting",
]


class Table(NamedTuple):
    heading: list[str]
    rows: list[list[object]]


def _mastery_row(seat: Seat, concepts: list[str]) -> list[object]:
    mastery = {concept: round(belief, 2) for concept, belief in seat.profile.mastery.items()}
    return [seat.name, seat.pupil.cohort, *map(mastery.get, concepts)]


def mastery_table(tx: Tx, group: Group) -> Table:
    seats = roster.seats(tx, group.id)
    answered = sorted({concept for seat in seats for concept in seat.profile.mastery})
    concepts = list(dict.fromkeys([*teaching.map_of(tx, group), *answered]))
    return Table(["pupil", "cohort", *concepts], [_mastery_row(seat, concepts) for seat in seats])


def answers_table(tx: Tx, group: Group, sought: Sought) -> Table:
    names = roster.names_in(tx, group.id)
    titles = {given.id: given.title for given in homework.given_in(tx, group.id)}
    answers = markbook.class_responses(tx, group.id, *markbook.conditions_of(group, sought))
    return Table(
        list(ANSWER_COLUMNS),
        [
            [
                names[response.learner_id],
                group.day(response.at),
                response.concepts,
                response.question,
                response.answer,
                round(response.auto_score, 4) if response.has_draft else None,
                None if response.score is None else round(response.score, 4),
                response.right_answer,
                markbook.origin_of(response),
                titles.get(response.homework_id),
                response.homework_id or None,
                response.learner_id,
                local(response.at, group.zone).time().replace(microsecond=0),
                int(response.score is not None and not response.is_repeat),
                response.comment,
                None if response.score is None else response.in_marks(response.score),
                response.out_of,
            ]
            for response in markbook.with_right_answers(tx, answers)
        ],
    )


def homework_table(tx: Tx, group: Group) -> Table:
    names = roster.names_in(tx, group.id)
    cohorts = {pupil.learner_id: pupil.cohort for pupil in pupils_in(tx, group.id)}
    return Table(
        list(HOMEWORK_COLUMNS),
        [
            [
                names[work.learner_id],
                work.learner_id,
                cohorts[work.learner_id],
                work.homework.title,
                work.homework.id,
                work.homework.due_day,
                work.progress,
                *(work.earned or (None, None)),
                work.marks.share.percent if work.earned else None,
                work.marks.waiting,
            ]
            for work in homework.work_on(tx, group, homework.given_in(tx, group.id))
        ],
    )
