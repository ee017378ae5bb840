"""What a teacher is shown of their class, and of one pupil."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import Any, NamedTuple

from core.cards.model import key_of
from core.classroom import class_errors, homework, markbook, own_work, roster, teaching
from core.classroom.class_errors import Common
from core.classroom.homework import Work
from core.classroom.profile import ConceptMap
from core.classroom.roster import Seat
from core.classroom.standings import total_of
from core.classroom.store import Choice, Pupil, Response, choices_made, responses
from core.db.engine import Tx
from core.groups.scores import monday_of
from core.groups.store import Group
from core.shares import Share

_MOST_GAPS = 3
_MOST_ANSWERS = 10
_MOST_CHOICES = 5
_LAST = 2  # After any share, and any trend.


class Column(NamedTuple):
    concept: str
    mastery: float | None  # The mean of those who have answered.
    share: Share


class Gap(NamedTuple):
    concept: str
    stuck: list[Seat]
    share: Share


class HeatMap(NamedTuple):
    today: date
    seats: list[Seat]
    overall: Share
    columns: list[Column]  # The weakest first, and then those with too few answers to tell.
    gaps: list[Gap]
    errors: list[Common]
    errors_since: date
    doubtful_marks: int


class Week(NamedTuple):
    monday: date
    share: Share
    days: int

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(6)


class PupilReport(NamedTuple):
    today: date
    seat: Seat
    concepts: ConceptMap
    tested: list[Column]
    weeks: list[Week]
    homework: list[Work]
    comments: list[Response]
    answers: list[Response]
    notes: dict[int, list[int]]
    titles: dict[int, str]
    choices: list[Choice]
    errors: list[Common]
    errors_since: date


def _by_trend(seat: Seat, today: date) -> float:
    trend = seat.standing.trend(today)
    return _LAST if trend is None else trend


def _by_share(seat: Seat, today: date) -> float:
    overall = seat.standing.overall
    return overall.value if overall.count else _LAST


# Whoever needs the teacher most comes first.
ORDERS: dict[str, Callable[[Seat, date], Any]] = {
    "name": lambda seat, today: key_of(seat.name),
    "overall": _by_share,
    "trend": _by_trend,
    "last": lambda seat, today: seat.standing.last_day or date.min,
}


def columns_of(seats: Sequence[Seat], concepts: ConceptMap) -> list[Column]:
    """A concept that has left the class's deck keeps its results."""
    answered = sorted({concept for seat in seats for concept in seat.standing.concepts})
    columns = []
    for concept in dict.fromkeys([*concepts, *answered]):
        known = [seat.profile.mastery[concept] for seat in seats if concept in seat.profile.mastery]
        columns.append(Column(concept, fmean(known) if known else None, roster.share_on(seats, concept)))
    return sorted(columns, key=lambda each: (not each.share.is_telling, each.mastery or _LAST))


def gaps_among(seats: Sequence[Seat], concepts: Sequence[str]) -> list[Gap]:
    gaps = roster.gaps_of(seats, concepts)[:_MOST_GAPS]
    return [Gap(concept, stuck, roster.share_on(seats, concept)) for concept, stuck in gaps]


def heat_map_of(tx: Tx, group: Group, order: str = "name", *, is_reversed: bool = False) -> HeatMap:
    today = group.day(tx.now)
    seats = roster.seats(tx, group.id)
    concepts = teaching.map_of(tx, group)
    place = ORDERS.get(order, ORDERS["name"])
    return HeatMap(
        today=today,
        seats=sorted(seats, key=lambda seat: place(seat, today), reverse=is_reversed),
        overall=total_of(tally for seat in seats for tally in seat.standing.days.values()),
        columns=columns_of(seats, concepts),
        gaps=gaps_among(seats, list(concepts)),
        errors=class_errors.commonest(tx, group, seats),
        errors_since=class_errors.first_day(today),
        doubtful_marks=markbook.count_waiting(tx, group.id),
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


def _weeks(seat: Seat) -> list[Week]:
    by_week: dict[date, list[tuple[float, int]]] = {}
    for day, tally in sorted(seat.standing.days.items()):
        by_week.setdefault(monday_of(day), []).append(tally)
    return [Week(monday, total_of(tallies), len(tallies)) for monday, tallies in by_week.items()]


def report_on_pupil(tx: Tx, group: Group, learner_id: int) -> PupilReport:
    pupil = teaching.pupil_of(tx, group.id, learner_id)
    seat = roster.seat_of(tx, pupil)
    concepts = teaching.map_of(tx, group)
    answers = markbook.latest(tx, group, markbook.Sought(pupil=learner_id), most=_MOST_ANSWERS)
    commented = (responses.c.learner_id == learner_id, responses.c.comment != "")
    given = homework.given_in(tx, group.id)
    today = group.day(tx.now)
    return PupilReport(
        today=today,
        seat=seat,
        concepts=concepts,
        tested=columns_of([seat], {}),
        weeks=_weeks(seat),
        homework=homework.work_on(tx, group, given, learner_id),
        comments=markbook.class_responses(tx, group.id, *commented),
        answers=markbook.with_right_answers(tx, answers),
        notes=own_work.notes_in(tx, answers),
        titles={each.id: each.title for each in given},
        errors_since=class_errors.first_day(today),
        choices=_latest_choices(tx, pupil, concepts),
        errors=class_errors.commonest(tx, group, [seat]),
    )
