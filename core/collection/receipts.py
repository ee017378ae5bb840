"""What an import changed, so that it can be undone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from core.cards.media import Media, media
from core.cards.model import Card, Subscription
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.learners.model import Learner
from core.review.model import Progress
from core.review.store import progress, reviews
from core.speech.store import attempts

KEPT_FOR = 30 * 86400
# What an archive sets.
SETTINGS = ("language", "preferences", "typing_samples", "paused_until", "fitted", "fitted_on")


@dataclass(frozen=True)
class Change:
    card_id: int
    before: dict[str, Any]
    after: dict[str, Any]
    media: tuple[Media, ...] | None = None


@dataclass(frozen=True)
class History:
    """Of a card that was here already."""

    card_id: int
    before: Progress | None
    review_ids: tuple[str, ...]
    attempt_ids: tuple[int, ...]


def _keys(tx: Tx, records: Records[Any], *conditions: sa.ColumnElement[bool]) -> set[tuple[Any, ...]]:
    return set(map(tuple, tx.execute(sa.select(*records.table.primary_key).where(*conditions))))


@dataclass
class Traces:
    card_ids: list[int] = field(default_factory=list)
    deck_ids: list[int] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    histories: list[History] = field(default_factory=list)
    # Only an archive leaves these: the keys of its other rows, and things as they were before it.
    rows: dict[str, list[list[Any]]] = field(default_factory=dict)
    subscriptions: list[Subscription] = field(default_factory=list)
    learner: Learner | None = None

    def note_change(self, card: Card, after: Mapping[str, Any]) -> None:
        before = {name: getattr(card, name) for name in after}
        self.changes.append(Change(card.id, to_jsonable_python(before), to_jsonable_python(after)))

    def note_media(self, tx: Tx, card: Card, arriving: Sequence[Media]) -> None:
        held = tuple(media.where(tx, media.c.card_id == card.id))
        if {file.content for file in held} != {file.content for file in arriving}:
            self.changes.append(Change(card.id, {"media": card.media}, {}, held))

    @contextmanager
    def watching_history(self, tx: Tx, learner_id: int, card_id: int) -> Iterator[None]:
        def keys() -> list[set[tuple[Any, ...]]]:
            return [
                _keys(tx, log, log.c.learner_id == learner_id, log.c.card_id == card_id)
                for log in (reviews, attempts)
            ]

        state, before = progress.get(tx, learner_id, card_id), keys()
        yield
        answered, spoken = (
            tuple(key for (key,) in now - then) for now, then in zip(keys(), before, strict=True)
        )
        if answered or spoken or progress.get(tx, learner_id, card_id) != state:
            self.histories.append(History(card_id, state, answered, spoken))

    @contextmanager
    def watching_rows(self, tx: Tx, learner: Learner, tables: Iterable[Records[Any]]) -> Iterator[None]:
        before = {table: _keys(tx, table, table.c.learner_id == learner.id) for table in tables}
        self.learner = learner
        yield
        for table, then in before.items():
            if added := _keys(tx, table, table.c.learner_id == learner.id) - then:
                self.rows[table.table.name] = to_jsonable_python(list(added))


@dataclass(frozen=True)
class Receipt:
    id: int
    learner_id: int
    at: float
    name: str
    traces: Traces
    part_of: int = 0  # A large import changes known cards in steps, and each adds to its first receipt.


receipts = Records(
    Receipt,
    "import_receipts",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("It names rows of this database, and is kept for a month only"),
)


def keep(tx: Tx, learner_id: int, name: str, traces: Traces, part_of: int = 0) -> int:
    """Returns the id of the import's first receipt, or 0 while it has changed nothing."""
    if traces == Traces():
        return part_of
    added = receipts.add(tx, Receipt(0, learner_id, tx.now, name, traces, part_of))
    return part_of or added.id


def parts_of(receipt: Receipt) -> tuple[sa.ColumnElement[bool], ...]:
    return receipts.c.learner_id == receipt.learner_id, receipts.c.part_of == receipt.id


def held(tx: Tx, learner_id: int, receipt_id: int) -> Receipt:
    found = receipts.get(tx, receipt_id)
    if found is None or found.learner_id != learner_id:
        raise Refusal("no-import-to-undo")
    for part in receipts.where(tx, *parts_of(found), order=[receipts.c.id]):
        for name in ("card_ids", "deck_ids", "changes", "histories"):
            getattr(found.traces, name).extend(getattr(part.traces, name))
    return found


def latest(tx: Tx, learner_id: int, most: int = 1) -> list[tuple[int, float, str]]:
    """Each one's id, time and name."""
    query = sa.select(receipts.c.id, receipts.c.at, receipts.c.name).where(
        receipts.c.learner_id == learner_id, receipts.c.part_of == 0
    )
    return [
        (row.id, row.at, row.name) for row in tx.execute(query.order_by(receipts.c.id.desc()).limit(most))
    ]
