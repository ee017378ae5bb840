"""A class's deck. Its teacher may edit it only if it is their own."""

from dataclasses import replace

import sqlalchemy as sa

from core.cards.model import Card, Deck, key_of
from core.cards.store import cards, decks, subscribe
from core.classroom import teaching
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.groups.store import Group
from core.learners.model import Learner


def is_owned_by(tx: Tx, group: Group, teacher_id: int) -> bool:
    deck = decks.get(tx, group.deck_id)
    return deck is not None and deck.owner_id == teacher_id


def search(tx: Tx, group: Group, words: str, *, skip: int, most: int) -> list[Card]:
    """The newest first."""
    wanted = key_of(words)
    in_text = cards.c.text_key.contains(wanted, autoescape=True)
    in_meaning = cards.c.meaning.contains(wanted, autoescape=True)
    query = sa.select(cards.table).where(
        cards.c.deck_id == group.deck_id, cards.c.private.is_(False), in_text | in_meaning
    )
    return cards.load(tx, query.order_by(cards.c.id.desc()).offset(skip).limit(most))


def make_own(tx: Tx, group: Group, teacher: Learner) -> Deck:
    """Give the class a deck of the teacher's. Only the starter pack's cards are copied into it."""
    old = decks.get(tx, group.deck_id)
    if old and old.owner_id == teacher.id:
        raise Refusal("stale-button")
    deck = decks.add(tx, Deck(0, teacher.id, group.title or "class", "import"))
    subscribe(tx, teacher.id, deck.id)
    if old and old.kind == "starter":
        teaching.adopt_starter(tx, group, deck)
    membership.set_deck(tx, group, teacher, deck.id)
    return deck


def card_to_edit(tx: Tx, group: Group, teacher_id: int, card_id: int) -> Card | None:
    """Refuses unless the teacher may edit it. An id of 0 asks to add a card, and gives None."""
    if not is_owned_by(tx, group, teacher_id):
        raise Refusal("not-your-deck")
    if not card_id:
        return None
    card = cards.get(tx, card_id)
    if card is None or card.deck_id != group.deck_id:
        raise Refusal("not-your-deck")
    return card


def save_card(tx: Tx, group: Group, typed: Card, replacing: Card | None) -> Card:
    """`replacing` comes from `card_to_edit`."""
    own_id = replacing.id if replacing else 0
    same_text = (cards.c.deck_id == group.deck_id, cards.c.text_key == typed.text_key)
    if cards.count(tx, *same_text, cards.c.id != own_id):
        raise Refusal("card-exists")
    if replacing is None:
        return cards.add(tx, replace(typed, deck_id=group.deck_id))
    return cards.change(
        tx,
        replacing,
        text=typed.text,
        text_key=typed.text_key,
        meaning=typed.meaning,
        alternatives=typed.alternatives,
        concepts=typed.concepts,
        slot=replacing.slot if replacing.text == typed.text else "",
    )
