"""Prepared statements give what SQLAlchemy would, and never a row that is out of date."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
import sqlalchemy as sa

from core.cards.model import Card, Deck
from core.cards.store import cards, decks
from core.db.prepared import Prepared
from core.errors import Refusal
from core.review.store import (
    ALL,
    CardCount,
    CardQuery,
    count_cards,
    find_card,
    personalise,
    progress,
    study_cards,
)


async def test_whatever_is_written_shows_in_the_next_read(world, learner):
    me, chance = (await learner.learner()).id, random.Random(5)
    weak = progress.c.mastery < 3
    weak_ones, count_weak = CardQuery(weak), CardCount(weak)

    def personalised(tx, card_id):
        if studied := find_card(tx, me, card_id):
            personalise(tx, studied, mastery=chance.uniform(1, 5), own_sentence="it's 100% \ud83d mine")

    def refused(tx, card_id):
        with suppress(Refusal), tx.all_or_nothing():
            personalised(tx, card_id)
            with tx.all_or_nothing():
                cards.set(tx, card_id, meaning="never")
            find_card(tx, me, card_id)
            raise Refusal("stale-button")

    writes = [
        personalised,
        personalised,
        refused,
        lambda tx, card_id: cards.set(tx, card_id, tags=(str(chance.random()),)),
        lambda tx, card_id: progress.set_where(tx, progress.c.card_id == card_id, suspended=True),
        lambda tx, card_id: card_id > 4 and cards.remove(tx, card_id),
    ]

    def work(tx):
        for _ in range(60):
            card_id = chance.randint(1, 6)
            (
                find_card(tx, me, card_id),
                progress.get(tx, me, card_id),
                weak_ones(tx, me, ALL),
                count_weak(tx, me),
            )
            chance.choice(writes)(tx, card_id)
            ours = (
                find_card(tx, me, card_id),
                progress.get(tx, me, card_id),
                weak_ones(tx, me, ALL),
                count_weak(tx, me),
            )
            assert ours == (
                next(iter(study_cards(tx, me, cards.c.id == card_id)), None),
                progress.first(tx, progress.c.learner_id == me, progress.c.card_id == card_id),
                study_cards(tx, me, weak),
                count_cards(tx, me, weak),
            )
        assert not cards.count(tx, cards.c.meaning == "never")

    await world.db.run(work)


async def test_a_failure_is_sqlalchemys_and_shows_no_value(world):
    with pytest.raises(sa.exc.IntegrityError) as failure:
        await world.db.run(cards.add, Card(0, 999, "a secret", "秘密"))
    assert "secret" not in str(failure.value)
    deck = await world.db.run(decks.add, Deck(0, None, "after", "import"))
    assert await world.db.read(decks.get, deck.id) == replace(deck, name="after")


async def test_a_list_of_unknown_length_is_refused(world):
    with pytest.raises(TypeError, match="among"):
        await world.db.run(Prepared(sa.select(cards.c.id).where(cards.c.id.in_([1, 2]))).rows)
