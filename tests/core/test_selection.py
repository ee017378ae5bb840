"""A lesson looks among a few likely cards first. It must choose as if it had sorted them all."""

import random
from datetime import date, timedelta

import pytest

from core.cards.store import cards
from core.lesson import selection
from core.review.store import personalise, study_cards

TODAY = date(2030, 5, 20)


def _study_at_random(tx, me, chance):
    for studied in chance.sample(study_cards(tx, me), 300):
        if chance.random() < 0.02:
            cards.set(tx, studied.id, hand_added_at=chance.uniform(1, 9))
        else:
            met, due = (TODAY + timedelta(chance.randint(*days)) for days in ((-90, 0), (-1, 60)))
            personalise(tx, studied, introduced_day=met, due_day=due, mastery=chance.uniform(1, 5))


@pytest.mark.parametrize("seed", range(2))
async def test_the_choice_is_that_of_a_full_sort(world, learner, seed):
    me, chance = (await learner.learner()).id, random.Random(seed)

    def compare(tx):
        _study_at_random(tx, me, chance)
        every = study_cards(tx, me)
        met = [each for each in every if (each.progress.introduced_day or TODAY) < TODAY]
        unseen = [each for each in every if not each.progress.introduced_day]
        for theme in chance.sample(selection.themes(tx, me), 3):
            elsewhere = {each.id: each.card.theme != theme.name for each in every}
            new = sorted(unseen, key=lambda c: (-c.card.hand_added_at, elsewhere[c.id], -c.card.utility))
            known = sorted(met, key=lambda c: (c.progress.due_day > TODAY, -c.priority, elsewhere[c.id]))
            for most in (0, 5, 70, 600):
                assert selection.new_cards(tx, me, theme, most) == new[:most]
                assert selection.known_cards(tx, me, TODAY, theme, most) == known[:most]

    await learner.say("/learn")
    await world.services.db.run(compare)
