"""What became of check-ins, in figures that name nobody."""

from typing import NamedTuple

import sqlalchemy as sa

from core.care.nudges import Fate, nudges
from core.care.signals import Concern
from core.db.engine import Tx


class DecisionCount(NamedTuple):
    concern: Concern
    fate: Fate
    decided_by: str
    decisions: int


def count_decisions(tx: Tx, after: float) -> list[DecisionCount]:
    kind = (nudges.c.concern, nudges.c.fate, nudges.c.decided_by)
    query = sa.select(*kind, sa.func.count()).where(nudges.c.at > after)
    return [DecisionCount(*row) for row in tx.execute(query.group_by(*kind).order_by(*kind))]
