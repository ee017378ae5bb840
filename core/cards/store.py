"""Decks, their cards, and who studies them."""

from dataclasses import replace

import sqlalchemy as sa

from core.cards.model import RETIRED, Card, Deck, Subscription
from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.db.records import Records

decks = Records(
    Deck, "decks", parents={"owner_id": "learners"}, indexes=[("owner_id",)], archive=ArchivedWithin("decks")
)
cards = Records(
    Card,
    "cards",
    parents={"deck_id": "decks"},
    indexes=[
        ("deck_id", "text_key"),
        ("meaning",),
        ("deck_id", "source_key"),
        ("deck_id", "theme", "id"),
        ("deck_id", "hand_added_at"),
    ],
    archive=ArchivedWithin("decks"),
)
subscriptions = Records(
    Subscription,
    "subscriptions",
    key=("learner_id", "deck_id"),
    parents={"learner_id": "learners", "deck_id": "decks"},
    indexes=[("deck_id",)],
    archive=ArchivedWithin("decks"),
)
_THEIR_DECKS = Prepared(
    sa.select(decks.table, subscriptions.c.active)
    .join(subscriptions.table)
    .where(subscriptions.c.learner_id == sa.bindparam("me"))
    .order_by(decks.c.id)
)


def decks_of(tx: Tx, learner_id: int) -> list[tuple[Deck, bool]]:
    """Each deck of the learner's, and whether it is active."""
    return [(Deck(*row[:-1]), row[-1]) for row in _THEIR_DECKS.rows(tx, me=learner_id)]


def subscribe(tx: Tx, learner_id: int, deck_id: int) -> None:
    held = subscriptions.get(tx, learner_id, deck_id) or Subscription(learner_id, deck_id)
    subscriptions.put(tx, replace(held, active=True))


def study_only(tx: Tx, learner_id: int, deck_id: int) -> None:
    if subscriptions.get(tx, learner_id, deck_id):
        theirs = subscriptions.c.learner_id == learner_id
        subscriptions.set_where(tx, theirs, active=subscriptions.c.deck_id == deck_id)


def own_deck(tx: Tx, learner_id: int, kind: str = "own") -> Deck:
    deck = decks.first(tx, decks.c.owner_id == learner_id, decks.c.kind == kind)
    deck = deck or decks.add(tx, Deck(0, learner_id, kind, kind))
    subscribe(tx, learner_id, deck.id)
    return deck


def is_on_offer(tx: Tx, card: Card) -> bool:
    """Whether a class or a group may still be asked about it."""
    return not card.private and decks.require(tx, card.deck_id).kind != RETIRED


def deck_with_id(tx: Tx, deck_id: int) -> Deck | None:
    return decks.get(tx, deck_id)


def owned_by(tx: Tx, learner_id: int, most: int) -> list[Deck]:
    return decks.where(tx, decks.c.owner_id == learner_id, decks.c.kind != "staging", limit=most)


def toggle_active(tx: Tx, learner_id: int, deck_id: int) -> None:
    if held := subscriptions.get(tx, learner_id, deck_id):
        subscriptions.change(tx, held, active=not held.active)
