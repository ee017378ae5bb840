"""What a teacher is shown of their class, and of one pupil."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from core.classroom import marks, teaching
from core.classroom.profile import ConceptMap
from core.classroom.store import Choice, Pupil, Response, choices_made, responses
from core.classroom.teaching import Seat
from core.db.engine import Tx
from core.groups.store import Group
from core.language.verdicts import Error

_MOST_COLUMNS = 60
_MOST_GAPS = 3
_MOST_ANSWERS = 20
_MOST_CHOICES = 5
_MOST_ERRORS = 3
_AFTER_ANY_MASTERY = 2


class HeatMap(NamedTuple):
    seats: list[Seat]
    columns: list[str]  # Concepts, the weakest first.
    means: dict[str, float | None]
    gaps: list[tuple[str, list[Seat]]]
    doubtful_marks: int


class PupilReport(NamedTuple):
    seat: Seat
    concepts: ConceptMap
    answers: list[Response]
    choices: list[Choice]
    errors: list[tuple[Error, int]]


def _mean_mastery(seats: Sequence[Seat], concept: str) -> float | None:
    known = [seat.profile.mastery[concept] for seat in seats if concept in seat.profile.mastery]
    return mean(known) if known else None


def heat_map_of(tx: Tx, group: Group) -> HeatMap:
    seats = teaching.seats_of(tx, group.id)
    concepts = teaching.map_of(tx, group)
    means = {concept: _mean_mastery(seats, concept) for concept in concepts}
    weakest_first = sorted(concepts, key=lambda concept: means[concept] or _AFTER_ANY_MASTERY)
    return HeatMap(
        seats=seats,
        columns=weakest_first[:_MOST_COLUMNS],
        means=means,
        gaps=teaching.gaps_of(seats, concepts)[:_MOST_GAPS],
        doubtful_marks=len(marks.doubtful_responses(tx, group.id)),
    )


def _latest_choices(tx: Tx, pupil: Pupil, concepts: ConceptMap) -> list[Choice]:
    return choices_made.where(
        tx,
        choices_made.c.learner_id == pupil.learner_id,
        choices_made.c.at >= pupil.joined_at,
        choices_made.c.concept.in_(concepts),
        order=[choices_made.c.id.desc()],
        limit=_MOST_CHOICES,
    )


def report_on_pupil(tx: Tx, group: Group, learner_id: int) -> PupilReport:
    pupil = teaching.pupil_of(tx, group.id, learner_id)
    seat = teaching.seat_of(tx, pupil)
    concepts = teaching.map_of(tx, group)
    answers = teaching.class_responses(tx, group.id, responses.c.learner_id == learner_id)
    errors = Counter(error for seen in seat.profile.observations for error in seen.errors)
    return PupilReport(
        seat=seat,
        concepts=concepts,
        answers=list(reversed(answers[-_MOST_ANSWERS:])),
        choices=_latest_choices(tx, pupil, concepts),
        errors=errors.most_common(_MOST_ERRORS),
    )
