"""A class's deck. Its teachers may edit it only if it belongs to one of them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import sqlalchemy as sa

from core.cards.model import Card, Deck, key_of
from core.cards.store import cards, decks, subscriptions
from core.classroom import lesson_plans, teaching
from core.classroom.store import pupils
from core.collection.carrying import Past
from core.collection.importing import Row
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.groups.store import Group
from core.learners.model import Learner
from core.learners.store import learners
from core.review.store import progress


def is_editable(tx: Tx, group: Group) -> bool:
    deck = decks.get(tx, group.deck_id)
    return deck is not None and deck.owner_id in teaching.teacher_ids(tx, group.id)


def choose(tx: Tx, group: Group, learner: Learner, deck_id: int) -> Group:
    """A class's is its teachers' to choose. A pupil who never began the old deck is not left with it."""
    teachers = teaching.teacher_ids(tx, group.id)
    if teachers and learner.id not in teachers:
        raise Refusal("deck-is-the-teachers")
    begun = (
        sa.select(progress.c.learner_id)
        .join(cards.table)
        .where(cards.c.deck_id == group.deck_id, progress.c.attempts > 0)
    )
    enrolled = sa.select(pupils.c.learner_id).where(pupils.c.group_id == group.id)
    whose = subscriptions.c.learner_id
    subscriptions.set_where(
        tx, subscriptions.c.deck_id == group.deck_id, whose.in_(enrolled), whose.not_in(begun), active=False
    )
    return membership.set_deck(tx, group, learner, deck_id)


def _matching(group: Group, words: str) -> tuple[sa.ColumnElement[bool], ...]:
    wanted = key_of(words)
    in_text = cards.c.text_key.contains(wanted, autoescape=True)
    in_meaning = cards.c.meaning.contains(wanted, autoescape=True)
    return cards.c.deck_id == group.deck_id, cards.c.private.is_(False), in_text | in_meaning


def count_found(tx: Tx, group: Group, words: str) -> int:
    return cards.count(tx, *_matching(group, words))


def search(tx: Tx, group: Group, words: str, *, skip: int, most: int) -> list[Card]:
    """The newest first."""
    query = sa.select(cards.table).where(*_matching(group, words))
    return cards.load(tx, query.order_by(cards.c.id.desc()).offset(skip).limit(most))


def card_to_edit(tx: Tx, group: Group, card_id: int) -> Card | None:
    """Refuses unless the teacher may edit it. An id of 0 asks to add a card, and gives None."""
    if not is_editable(tx, group):
        raise Refusal("not-your-deck")
    if not card_id:
        return None
    card = cards.get(tx, card_id)
    if card is None or card.deck_id != group.deck_id or card.private:
        raise Refusal("not-your-deck")
    lesson_plans.keep_papers(tx, group.id)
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


def owner_of(tx: Tx, deck: Deck) -> Learner:
    return learners.require(tx, deck.owner_id)


def for_a_class(rows: Iterable[Row], named: Callable[[str], str], usual_concept: str) -> list[Row]:
    """Every card gets a concept, so that it shows in the figures. Nobody's past answers come along."""

    def placed(row: Row) -> Row:
        if row.card is None:
            return row
        given = row.card.concepts or row.card.tags[:1] or [row.deck.rpartition("::")[2] or usual_concept]
        try:
            card = replace(row.card, concepts=tuple(dict.fromkeys(map(named, given))), private=False)
        except Refusal as problem:
            return Row(row.line, problem=problem)
        return replace(row, card=card, deck="", past=Past())

    return list(map(placed, rows))
