"""What the learner and the tutor have said to each other."""

from dataclasses import dataclass

from core.db.engine import Tx
from core.db.records import Records


@dataclass(frozen=True)
class Exchange:
    id: int
    learner_id: int
    at: float
    request: str
    reply: str
    # It holds text from a photo, transcript, file or forward, or was written with such text in view.
    tainted: bool = False
    importance: float = 0.0
    in_working: bool = True


exchanges = Records(
    Exchange, "exchanges", parents={"learner_id": "learners"}, indexes=[("learner_id", "in_working"), ("at",)]
)


def working(tx: Tx, learner_id: int) -> list[Exchange]:
    return exchanges.where(
        tx, exchanges.c.learner_id == learner_id, exchanges.c.in_working, order=[exchanges.c.id]
    )
