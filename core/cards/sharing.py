"""Sharing a deck. A follower reads the owner's cards, so corrections arrive by themselves."""

import secrets
from dataclasses import replace

from core.cards.model import Deck, Subscription
from core.cards.store import decks, subscriptions
from core.db.engine import Tx
from core.errors import Refusal

PREFIX = "deck_"


def _own(tx: Tx, learner_id: int, deck_id: int) -> Deck:
    deck = decks.get(tx, deck_id)
    if deck is None or deck.owner_id != learner_id:
        raise Refusal("not-your-deck")
    return deck


def share(tx: Tx, learner_id: int, deck_id: int) -> Deck:
    deck = _own(tx, learner_id, deck_id)
    return decks.change(tx, deck, share_code=deck.share_code or PREFIX + secrets.token_hex(8))


def withdraw_link(tx: Tx, learner_id: int, deck_id: int) -> None:
    decks.change(tx, _own(tx, learner_id, deck_id), share_code="")


def follow(tx: Tx, learner_id: int, deck: Deck) -> None:
    is_guest = deck.kind != "starter" and deck.owner_id != learner_id
    # A new follower starts as the owner studies it.
    like = subscriptions.get(tx, learner_id, deck.id) or subscriptions.get(tx, deck.owner_id or 0, deck.id)
    chosen = like or Subscription(learner_id, deck.id)
    subscriptions.put(tx, replace(chosen, learner_id=learner_id, active=True, guest=is_guest))


def follow_code(tx: Tx, learner_id: int, code: str) -> Deck:
    if not code or not (deck := decks.first(tx, decks.c.share_code == code)):
        raise Refusal("bad-deck-code")
    follow(tx, learner_id, deck)
    return deck
