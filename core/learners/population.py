"""All the learners of an installation at once."""

from core.db.engine import Tx
from core.learners.store import learners


def count_learners(tx: Tx) -> int:
    return learners.count(tx)


def remove_all_learners(tx: Tx) -> None:
    """For a throwaway database: unlike erasing an account, it leaves whatever has no foreign key."""
    learners.remove_where(tx)
