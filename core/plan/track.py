"""What a learner has chosen to work on, and where their last test left them."""

from dataclasses import dataclass, field

from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records


@dataclass(frozen=True)
class Track:
    learner_id: int
    choices: tuple[str, ...] = ()
    explained: dict[str, float] = field(default_factory=dict)
    # Mastery as the last test left it, which the plan reads.
    tested: dict[str, float] = field(default_factory=dict)
    tested_at: float = 0.0


tracks = Records(
    Track,
    "tracks",
    key=("learner_id",),
    parents={"learner_id": "learners"},
    archive=Archived(same_if=("learner_id",)),
)


def track_of(tx: Tx, learner_id: int) -> Track:
    return tracks.get(tx, learner_id) or Track(learner_id)
