"""Taking cards and decks away without taking anyone else's history with them."""

from dataclasses import replace

import sqlalchemy as sa

from core.cards.media import media
from core.cards.model import LEFT, RETIRED, Card, Deck, Subscription
from core.cards.store import cards, decks, subscriptions
from core.db.engine import Tx
from core.groups.store import group_cards, groups
from core.review.store import progress, reviews
from core.speech.store import attempts

_HISTORIES = (progress, reviews, attempts)


def _others_who_studied(tx: Tx, card: Card, owner_id: int | None) -> list[int]:
    with_history = sa.union(
        sa.select(progress.c.learner_id).where(
            progress.c.card_id == card.id, (progress.c.attempts > 0) | (progress.c.own_sentence != "")
        ),
        sa.select(reviews.c.learner_id).where(reviews.c.card_id == card.id),
        sa.select(attempts.c.learner_id).where(attempts.c.card_id == card.id),
    )
    return [learner_id for learner_id in tx.execute(with_history).scalars() if learner_id != owner_id]


def _retired_from(tx: Tx, deck: Deck) -> Deck:
    """One for each deck, so that it shows a follower nothing that they could not see before."""
    origin = str(deck.id)
    found = decks.first(tx, decks.c.owner_id.is_(None), decks.c.kind == RETIRED, decks.c.version == origin)
    return found or decks.add(tx, Deck(0, None, deck.name, RETIRED, origin))


def remove_card(tx: Tx, card_id: int) -> None:
    """Its owner's history goes. A card that others have studied moves to a deck that is switched off."""
    card = cards.require(tx, card_id)
    deck = decks.require(tx, card.deck_id)
    if not (others := _others_who_studied(tx, card, deck.owner_id)):
        cards.remove(tx, card.id)
        return
    for history in _HISTORIES:
        history.remove_where(tx, history.c.card_id == card.id, history.c.learner_id.not_in(others))
    group_cards.remove_where(tx, group_cards.c.card_id == card.id)
    retired = _retired_from(tx, deck)
    if card.private:  # Its wording was no longer theirs to see.
        media.remove_where(tx, media.c.card_id == card.id)
        card = Card(card.id, deck.id, "…", "…", private=True)
    cards.put(tx, replace(card, deck_id=retired.id, cause=""))
    for learner_id in others:
        if not subscriptions.get(tx, learner_id, retired.id):
            subscriptions.add(tx, Subscription(learner_id, retired.id, active=False, guest=True))


def remove_empty_deck(tx: Tx, deck: Deck) -> None:
    """One that has been shared, or given to a group, stays: others point to it."""
    others = (subscriptions.c.deck_id == deck.id, subscriptions.c.learner_id != deck.owner_id)
    if not (subscriptions.count(tx, *others) or groups.count(tx, groups.c.deck_id == deck.id)):
        decks.remove(tx, deck.id)


def leave_decks(tx: Tx, learner_id: int) -> None:
    """A deck that others follow stays with them, with no owner and without its private cards."""
    followed = sa.select(subscriptions.c.deck_id).where(subscriptions.c.learner_id != learner_id)
    for deck in decks.where(tx, decks.c.owner_id == learner_id, decks.c.id.in_(followed)):
        for card in cards.where(tx, cards.c.deck_id == deck.id, cards.c.private):
            remove_card(tx, card.id)
        cards.set_where(tx, cards.c.deck_id == deck.id, cards.c.cause != "", cause="")
        decks.change(tx, deck, owner_id=None, kind=LEFT, share_code="")
    # The last follower of a deck with no owner takes it with them.
    theirs = sa.select(subscriptions.c.deck_id).where(subscriptions.c.learner_id == learner_id)
    decks.remove_where(
        tx, decks.c.kind.in_((LEFT, RETIRED)), decks.c.id.in_(theirs), decks.c.id.not_in(followed)
    )
