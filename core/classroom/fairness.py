"""Whether marks, overrides and gains differ between cohorts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import mean
from typing import NamedTuple

from core.classroom import beliefs, next_step, profile, teaching
from core.classroom.beliefs import Noise
from core.classroom.store import Response
from core.classroom.teaching import Seat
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


class Comparisons(NamedTuple):
    by_cohort: list[Cohort]
    by_chooser: list[Cohort]


def _gain(seat: Seat, fits: Mapping[str, Noise]) -> float | None:
    """Mastery now, against mastery after the first half of their answers, on the same concepts."""
    seen = seat.profile.observations
    then = profile.profile_from(seen[: len(seen) // 2], fits).mastery
    return (
        mean(seat.profile.mastery.get(name, beliefs.UNKNOWN) - then[name] for name in then) if then else None
    )


def _cohort(
    name: str, seats: Sequence[Seat], marked: Sequence[Response], fits: Mapping[str, Noise]
) -> Cohort:
    if len(seats) < SMALLEST_SHOWN:
        return Cohort(name, None)
    ids = {seat.pupil.learner_id for seat in seats}
    theirs = [response for response in marked if response.learner_id in ids]
    gains = [gain for seat in seats if (gain := _gain(seat, fits)) is not None]

    def share(values: Iterable[float]) -> int | None:
        return round(100 * mean(values)) if len({r.learner_id for r in theirs}) >= SMALLEST_SHOWN else None

    changes = [0 if r.teacher_score is None else r.teacher_score - r.auto_score for r in theirs]
    return Cohort(
        name,
        len(seats),
        share(r.auto_score for r in theirs),
        share(r.doubtful for r in theirs),
        share(change > 0 for change in changes),
        share(change < 0 for change in changes),
        round(100 * mean(gains)) if len(gains) >= SMALLEST_SHOWN else None,
    )


def compare_cohorts(
    seats: Sequence[Seat], marked: Sequence[Response], fits: Mapping[str, Noise], label: Callable[[Seat], str]
) -> list[Cohort]:
    return [
        _cohort(name, [s for s in seats if label(s) == name], marked, fits)
        for name in sorted(set(map(label, seats)))
    ]


def compare_class(tx: Tx, group_id: int, *, no_cohort: str, on_policy: str, on_rules: str) -> Comparisons:
    """The keywords are labels: for pupils with no cohort, and for what chooses a pupil's next step."""
    class_ = teaching.class_of(tx, group_id)
    seats = teaching.seats_of(tx, group_id)
    marked = teaching.class_responses(tx, group_id)
    fits = profile.fits_of(tx, [group_id])

    def chooser(seat: Seat) -> str:
        return on_policy if next_step.is_on_policy(class_, seat.pupil.learner_id) else on_rules

    return Comparisons(
        by_cohort=compare_cohorts(seats, marked, fits, lambda seat: seat.pupil.cohort or no_cohort),
        by_chooser=compare_cohorts(seats, marked, fits, chooser),
    )
