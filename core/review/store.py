"""Reviews and progress, and cards joined with one learner's progress."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from core.cards import starter
from core.cards.model import Card, Manner
from core.cards.store import cards, decks, subscriptions
from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.db.records import Records
from core.db.steps import is_more_than
from core.errors import Refusal
from core.language.normalise import simplified
from core.language.script import TRADITIONAL
from core.learners.store import learners
from core.review.model import Progress, Review, StudyCard

_OWNERS = {"learner_id": "learners", "card_id": "cards"}
reviews = Records(
    Review,
    "reviews",
    parents=_OWNERS,
    indexes=[("card_id", "learner_id"), ("learner_id", "day"), ("replaces",)],
    archive=ArchivedWithin("decks"),
)
progress = Records(
    Progress,
    "progress",
    key=("learner_id", "card_id"),
    parents=_OWNERS,
    indexes=[("learner_id", "due_day"), ("learner_id", "introduced_day"), ("card_id",)],
    archive=ArchivedWithin("decks"),
)

ALL = 2**31 - 1
ME = sa.bindparam("me", type_=sa.Integer)
DAY = sa.bindparam("day", type_=sa.Date)
MOST = sa.bindparam("most", type_=sa.Integer)
JOINED = cards.table.join(
    subscriptions.table, (subscriptions.c.deck_id == cards.c.deck_id) & (subscriptions.c.learner_id == ME)
).outerjoin(progress.table, (progress.c.card_id == cards.c.id) & (progress.c.learner_id == ME))
KEPT = sa.and_(progress.c.removed.is_not(True), ~(subscriptions.c.guest & cards.c.private))
IN_PLAY = sa.and_(subscriptions.c.active, progress.c.suspended.is_not(True))
# Every private card, and the few that a learner's own edit has made public again.
IS_PRIVATE = cards.c.private | sa.type_coerce(progress.c.edits, sa.Text).contains('"private"')
AS_WORDS = subscriptions.c.manner == Manner.WORDS
UNSEEN = progress.c.introduced_day.is_(None)
# Written as a range, so that the query starts from the learner's progress and not from the deck.
SEEN = progress.c.introduced_day >= date.min
UTILITY = sa.func.coalesce(progress.c.utility, cards.c.utility)
PRIORITY = UTILITY * (6 - sa.func.coalesce(progress.c.mastery, 1.0))

# The starter pack is one deck for everyone, so it is put into Traditional Chinese as it is read.
_IS_CONVERTED = sa.case(
    (
        sa.select(learners.c.language).where(learners.c.id == ME).scalar_subquery() == TRADITIONAL,
        sa.select(decks.c.kind).where(decks.c.id == cards.c.deck_id).scalar_subquery() == "starter",
    ),
    else_=False,
)
_WAY = (subscriptions.c.manner, subscriptions.c.direction)
_SELECT = sa.select(cards.table, progress.table, *_WAY, _IS_CONVERTED).select_from(JOINED).where(KEPT)
_ONE = Prepared(_SELECT.where(cards.c.id == sa.bindparam("card")))
_SAME_MEANING = _SELECT.where(cards.c.meaning.in_([sa.bindparam("meaning"), sa.bindparam("plain")])).limit(20)
_CARD_COLUMNS = len(cards.c)
_card_codec = TypeAdapter(Card)


def _study_card(row: Sequence[Any], learner_id: int) -> StudyCard:
    card = Card(*row[:_CARD_COLUMNS])
    *personal, manner, direction, is_converted = row[_CARD_COLUMNS:]
    if is_converted:
        card = starter.in_script(card, TRADITIONAL)
    state = Progress(*personal) if personal[0] is not None else Progress(learner_id, card.id)
    if state.edits:
        card = _card_codec.validate_python(asdict(card) | state.edits)
    return StudyCard(card, state, manner, direction)


def find_card(tx: Tx, learner_id: int, card_id: int) -> StudyCard | None:
    rows = _ONE.rows(tx, me=learner_id, card=card_id)
    return _study_card(rows[0], learner_id) if rows else None


def study_card(tx: Tx, learner_id: int, card_id: int) -> StudyCard:
    if found := find_card(tx, learner_id, card_id):
        return found
    raise Refusal("card-gone")


def with_meaning(tx: Tx, learner_id: int, meaning: str) -> list[StudyCard]:
    return [
        _study_card(row, learner_id)
        for row in tx.execute(
            _SAME_MEANING, {"me": learner_id, "meaning": meaning, "plain": simplified(meaning)}
        )
    ]


def study_cards(
    tx: Tx,
    learner_id: int,
    *conditions: sa.ColumnElement[bool],
    order: Sequence[Any] = (),
    limit: int | None = None,
    offset: int = 0,
) -> list[StudyCard]:
    query = _SELECT.where(*conditions).order_by(*order, cards.c.id).limit(limit).offset(offset)
    return [_study_card(row, learner_id) for row in tx.execute(query, {"me": learner_id})]


def count_cards(tx: Tx, learner_id: int, *conditions: sa.ColumnElement[bool]) -> int:
    query = sa.select(sa.func.count()).select_from(JOINED).where(KEPT, *conditions)
    return int(tx.execute(query, {"me": learner_id}).scalar_one())


class CardQuery:
    """`study_cards`, built once. It is called with `most`, and whatever else its conditions bind."""

    def __init__(self, *conditions: sa.ColumnElement[bool], order: Sequence[Any] = ()) -> None:
        self._query = Prepared(_SELECT.where(*conditions).order_by(*order, cards.c.id).limit(MOST))

    def __call__(self, tx: Tx, learner_id: int, most: int, **values: Any) -> list[StudyCard]:
        rows = self._query.rows(tx, me=learner_id, most=most, **values) if most > 0 else []
        return [_study_card(row, learner_id) for row in rows]


class CardCount:
    """`count_cards`, built once. It stops at `most`, for a caller that needs to know no more."""

    def __init__(self, *conditions: sa.ColumnElement[bool]) -> None:
        found = sa.select(cards.c.id).select_from(JOINED).where(KEPT, *conditions).limit(MOST)
        self._query = Prepared(sa.select(sa.func.count()).select_from(found.subquery()))

    def __call__(self, tx: Tx, learner_id: int, most: int = ALL, **values: Any) -> int:
        return int(self._query.scalar(tx, me=learner_id, most=most, **values))


def due_by(day: date | sa.BindParameter[date]) -> sa.ColumnElement[bool]:
    return sa.and_(IN_PLAY, progress.c.due_day <= day)


def card_log(tx: Tx, learner_id: int, card_id: int) -> list[Review]:
    return reviews.where(tx, reviews.c.learner_id == learner_id, reviews.c.card_id == card_id)


def card_ids(tx: Tx, learner_id: int) -> list[int]:
    query = sa.select(cards.c.id).select_from(JOINED).where(KEPT).order_by(cards.c.id)
    return list(tx.execute(query, {"me": learner_id}).scalars())


def seen_card_ids(tx: Tx, learner_id: int) -> list[int]:
    return list(
        tx.execute(sa.select(progress.c.card_id).where(progress.c.learner_id == learner_id)).scalars()
    )


def personalise(tx: Tx, studied: StudyCard, **choices: Any) -> StudyCard:
    return replace(studied, progress=progress.put(tx, replace(studied.progress, **choices)))


def count_due_by(tx: Tx, learner_id: int, day: date) -> int:
    return count_cards(tx, learner_id, due_by(day))


def weakest_due(tx: Tx, learner_id: int, day: date, most: int) -> list[StudyCard]:
    return study_cards(tx, learner_id, due_by(day), order=[progress.c.mastery], limit=most)


def cards_with_ids(tx: Tx, learner_id: int, ids: Sequence[int]) -> list[StudyCard]:
    return study_cards(tx, learner_id, cards.c.id.in_(ids))


def count_in_deck(tx: Tx, learner_id: int, deck_id: int) -> int:
    return count_cards(tx, learner_id, cards.c.deck_id == deck_id)


def count_reviews(tx: Tx, learner_id: int) -> int:
    return reviews.count(tx, reviews.c.learner_id == learner_id)


def holds_more_than(tx: Tx, learner_id: int, most: int) -> bool:
    """Of answers, of cards met, or of cards of their own."""
    owned = cards.c.deck_id.in_(sa.select(decks.c.id).where(decks.c.owner_id == learner_id))
    return is_more_than(tx, most, cards, owned) or any(
        is_more_than(tx, most, history, history.c.learner_id == learner_id) for history in (progress, reviews)
    )


def whole_log(tx: Tx, learner_id: int) -> list[Review]:
    return reviews.where(tx, reviews.c.learner_id == learner_id)


def met_first(tx: Tx, learner_id: int, most: int) -> list[StudyCard]:
    """Cards in play: those that they have met, the weakest first, and then new ones."""
    return study_cards(tx, learner_id, IN_PLAY, order=[UNSEEN, progress.c.mastery], limit=most)


def first_in_deck(tx: Tx, learner_id: int, deck_id: int) -> StudyCard | None:
    return next(iter(study_cards(tx, learner_id, cards.c.deck_id == deck_id, limit=1)), None)
