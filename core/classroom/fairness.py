"""Whether marks, overrides and gains differ between cohorts."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from core.classroom import next_step, roster, teaching
from core.classroom.roster import Seat
from core.db.engine import Tx

SMALLEST_SHOWN = 5


class Cohort(NamedTuple):
    """Each figure is a percentage, and None where too few pupils stand behind it."""

    name: str
    size: int | None
    mark: int | None = None
    doubtful: int | None = None
    raised: int | None = None
    lowered: int | None = None
    gain: int | None = None
    answers: int | None = None


class Comparisons(NamedTuple):
    by_cohort: list[Cohort]
    by_chooser: list[Cohort]


def _cohort(name: str, seats: Sequence[Seat]) -> Cohort:
    if len(seats) < SMALLEST_SHOWN:
        return Cohort(name, None)
    markings = [seat.standing.marking for seat in seats if seat.standing.marking.answers]
    if len(markings) < SMALLEST_SHOWN:
        return Cohort(name, len(seats))
    answers, *totals = map(sum, zip(*markings, strict=True))
    mark, doubtful, raised, lowered = (round(100 * total / answers) for total in totals)
    gains = [gain for seat in seats if (gain := seat.standing.gain) is not None]
    gain = round(100 * fmean(gains)) if len(gains) >= SMALLEST_SHOWN else None
    return Cohort(name, len(seats), mark, doubtful, raised, lowered, gain, answers)


def cohorts_by(seats: Sequence[Seat], label: Callable[[Seat], str]) -> list[Cohort]:
    return [_cohort(name, [s for s in seats if label(s) == name]) for name in sorted(set(map(label, seats)))]


def compare_class(tx: Tx, group_id: int, *, no_cohort: str, on_policy: str, on_rules: str) -> Comparisons:
    """The keywords are labels: for pupils with no cohort, and for what chooses a pupil's next step."""
    class_ = teaching.class_of(tx, group_id)
    seats = roster.seats(tx, group_id)

    def chooser(seat: Seat) -> str:
        return on_policy if next_step.is_on_policy(class_, seat.pupil.learner_id) else on_rules

    return Comparisons(
        by_cohort=cohorts_by(seats, lambda seat: seat.pupil.cohort or no_cohort),
        by_chooser=cohorts_by(seats, chooser),
    )
