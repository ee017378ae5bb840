"""Giving a class a deck of its teacher's. Pupils' progress on the starter pack moves to its copy."""

from contextlib import suppress

import sqlalchemy as sa

from core.cards import sharing
from core.cards.model import Deck
from core.cards.starter_map import PREREQUISITES
from core.cards.store import cards, decks, subscribe, subscriptions
from core.classroom import class_deck, items, teaching
from core.classroom.store import Concept, class_concepts, pupils, questions
from core.db.engine import Database, Tx
from core.db.steps import in_steps
from core.errors import Refusal
from core.groups.store import Group, groups
from core.learners.model import Learner
from core.learners.store import learners
from core.review.store import progress, reviews

_PUPILS_A_STEP = 3
_FOR_CLASS = "for-class-"  # With its id: a copy's version, until every pupil has moved.


def _copy_cards(tx: Tx, group: Group, deck: Deck) -> None:
    cards.add_many(
        tx, cards.where(tx, cards.c.deck_id == group.deck_id, order=[cards.c.id]), {"deck_id": deck.id}
    )


def _move_some_pupils(tx: Tx, group: Group, deck: Deck) -> bool:
    """Each moves whole, and can study at any moment. False when none was left."""
    moved = sa.select(subscriptions.c.learner_id).where(subscriptions.c.deck_id == deck.id)
    waiting = pupils.where(
        tx, pupils.c.group_id == group.id, pupils.c.learner_id.not_in(moved), limit=_PUPILS_A_STEP
    )
    old, new = cards.table.alias(), cards.table.alias()
    in_starter = sa.select(old.c.id).where(old.c.deck_id == group.deck_id)
    for pupil in waiting:
        learners.get(tx, pupil.learner_id)  # For its lock.
        for history in (progress, reviews):
            copy = sa.select(new.c.id).where(
                old.c.id == history.c.card_id, new.c.deck_id == deck.id, new.c.text_key == old.c.text_key
            )
            theirs = (history.c.learner_id == pupil.learner_id, history.c.card_id.in_(in_starter))
            history.set_where(tx, *theirs, card_id=copy.scalar_subquery())
        subscriptions.set(tx, pupil.learner_id, group.deck_id, active=False)
        sharing.follow(tx, pupil.learner_id, deck)
    return bool(waiting)


def _move_the_rest(tx: Tx, group: Group, deck: Deck) -> None:
    while _move_some_pupils(tx, group, deck):
        pass
    questions.add_many(tx, (item.question for item in items.starter_items().values()), {"group_id": group.id})
    for name, before in PREREQUISITES.items():
        if not class_concepts.get(tx, group.id, name):
            class_concepts.add(tx, Concept(group.id, name, before))


def adopt_starter(tx: Tx, group: Group, deck: Deck) -> None:
    """In one transaction, with its map and questions."""
    _copy_cards(tx, group, deck)
    _move_the_rest(tx, group, deck)


def _begin(tx: Tx, group_id: int, teacher_id: int, keeps_starter: bool) -> tuple[Group, Deck]:
    group = groups.require(tx, group_id)
    if class_deck.is_editable(tx, group):
        return group, decks.require(tx, group.deck_id)
    owner_id = teaching.taught_by(tx, teacher_id, group.id).teacher_id
    if begun := decks.first(tx, decks.c.owner_id == owner_id, decks.c.version == f"{_FOR_CLASS}{group.id}"):
        return group, begun
    deck = decks.add(tx, Deck(0, owner_id, group.title or "class", "import"))
    if keeps_starter and (old := decks.get(tx, group.deck_id)) and old.kind == "starter":
        _copy_cards(tx, group, deck)
        return group, decks.change(tx, deck, version=f"{_FOR_CLASS}{group.id}")
    return _hand_over(tx, group, deck), deck


def _hand_over(tx: Tx, group: Group, deck: Deck) -> Group:
    owner = class_deck.owner_of(tx, deck)
    subscribe(tx, owner.id, deck.id)
    return class_deck.choose(tx, group, owner, deck.id)


def _finish(tx: Tx, group: Group, deck: Deck) -> Deck:
    if groups.require(tx, group.id).deck_id == group.deck_id:  # Or a second click has finished it.
        _move_the_rest(tx, group, deck)
        _hand_over(tx, group, deck)
    return decks.change(tx, deck, version="")


async def make_own(db: Database, group: Group, teacher: Learner, *, keeps_starter: bool = True) -> Deck:
    """Unless it has one. Only the starter pack's cards are copied."""
    group, deck = await db.run(_begin, group.id, teacher.id, keeps_starter)
    if group.deck_id == deck.id:
        return deck
    await in_steps(db, _move_some_pupils, group, deck)
    return await db.run(_finish, group, deck)


async def finish_interrupted(db: Database) -> None:
    for deck in await db.run(decks.where, decks.c.version.startswith(_FOR_CLASS)):
        if group := await db.run(groups.get, int(deck.version.removeprefix(_FOR_CLASS))):
            with suppress(Refusal):  # The class has been closed since.
                await make_own(db, group, await db.run(class_deck.owner_of, deck))
        await db.run(decks.set, deck.id, version="")
