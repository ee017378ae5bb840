"""A file that waits while its teacher looks at the preview."""

from dataclasses import dataclass
from enum import StrEnum

from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records


class Contents(StrEnum):
    CARDS = "cards"
    QUESTIONS = "questions"


@dataclass(frozen=True)
class Upload:
    id: int
    learner_id: int
    group_id: int
    at: float
    contents: Contents
    name: str
    content: bytes


uploads = Records(
    Upload,
    "uploads",
    parents={"learner_id": "learners", "group_id": "groups"},
    indexes=[("learner_id",)],
    archive=LeftOut("Kept for a day only"),
)


def hold(tx: Tx, upload: Upload) -> Upload:
    """One at a time for each teacher."""
    uploads.remove_where(tx, uploads.c.learner_id == upload.learner_id)
    return uploads.add(tx, upload)


def held(tx: Tx, learner_id: int, group_id: int) -> Upload | None:
    return uploads.first(tx, uploads.c.learner_id == learner_id, uploads.c.group_id == group_id)


def release(tx: Tx, upload: Upload) -> None:
    uploads.remove(tx, upload.id)
