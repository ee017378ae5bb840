"""Moving due days a little: to even the load out, and to come before an exam."""

import math
from collections import Counter, defaultdict
from datetime import date, timedelta

import sqlalchemy as sa

from core.db.engine import Tx
from core.db.prepared import Prepared
from core.learners import agenda
from core.learners.model import Learner
from core.review.store import progress

_SHORTEST_MOVED = 3
_LEEWAY = 0.15
_FRESH_ENOUGH = 3  # A card answered this close to the exam need not come back before it.
_MOST_PULLED = 1000  # In one transaction.
PULL_MORE = "exam"  # The job that does the rest.
_LOAD = Prepared(
    sa.select(progress.c.due_day, sa.func.count())
    .where(
        progress.c.learner_id == sa.bindparam("me"),
        progress.c.due_day.between(sa.bindparam("first"), sa.bindparam("last")),
    )
    .group_by(progress.c.due_day)
)


def _load(tx: Tx, learner_id: int, first: date, last: date) -> Counter[date]:
    return Counter(dict(_LOAD.rows(tx, me=learner_id, first=first, last=last)))


def shift_for(tx: Tx, learner_id: int, today: date, due: date) -> int:
    """Days by which to move a card, to the lightest day near its own."""
    if (interval := (due - today).days) < _SHORTEST_MOVED:
        return 0
    reach = min(14, max(1, round(_LEEWAY * interval)))
    load = _load(tx, learner_id, due - timedelta(reach), due + timedelta(reach))
    return min(
        range(-reach, reach + 1), key=lambda shift: (load[due + timedelta(shift)] // 2, abs(shift), -shift)
    )


def pull_before(tx: Tx, learner: Learner, exam: date) -> None:
    """Cards that would next be seen after the exam are spread over the days before it, the weakest last."""
    today = learner.day(tx.now)
    late = (
        progress.c.learner_id == learner.id,
        progress.c.due_day >= exam,
        progress.c.graded_day < exam - timedelta(_FRESH_ENOUGH),
    )
    if (exam - today).days < 2 or not (count := progress.count(tx, *late)):
        return
    length = min((exam - today).days - 1, max(7, count // learner.preferences.sizes.review))
    stretch = [exam - timedelta(back) for back in range(1, length + 1)]
    load = _load(tx, learner.id, stretch[-1], stretch[0])
    moved = defaultdict[date, list[int]](list)
    level = math.ceil((load.total() + count) / length)
    weakest = sa.select(progress.c.card_id).where(*late).order_by(progress.c.stability, progress.c.card_id)
    for card_id in tx.execute(weakest.limit(_MOST_PULLED)).scalars():
        day = next(day for day in stretch if load[day] + len(moved[day]) < level)
        moved[day].append(card_id)
    if count > _MOST_PULLED:
        agenda.once(tx, learner, PULL_MORE, tx.now)
    for day, ids in moved.items():
        progress.set_where(tx, progress.c.learner_id == learner.id, progress.c.card_id.in_(ids), due_day=day)
