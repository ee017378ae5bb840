"""What a table says about its place in a learner's archive."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Archived:
    """The archive carries the rows with the learner's `learner_id`, and renumbers a `card_id`."""

    # On import, a row is there already if one of theirs has the same values in these columns.
    same_if: tuple[str, ...]


@dataclass(frozen=True)
class ArchivedWithin:
    """The archive has code of its own for this table, and holds its rows under this key."""

    key: str


@dataclass(frozen=True)
class LeftOut:
    reason: str


Archiving = Archived | ArchivedWithin | LeftOut
