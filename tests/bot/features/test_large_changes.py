"""What touches a whole collection or class goes in short steps, and ends as one transaction would."""

import re
from contextlib import suppress
from datetime import timedelta

import pytest

from bot.running import retention
from core.accounts import erasing, linking
from core.cards import starter
from core.cards.store import cards, decks
from core.classroom import adopting
from core.collection import importing
from core.db import steps
from core.groups.store import groups
from core.review import spreading
from core.review.store import progress, reviews, study_cards
from tests.fakes.classroom import member, teacher  # noqa: F401


def word_file(numbers, meaning="意思"):
    return "\n".join(["front,back", *(f"say it {n} more times,第{n}个{meaning}" for n in numbers)]).encode()


async def collection_of(person):
    held = await person.world.db.run(study_cards, (await person.learner()).id)
    return sorted((s.card.text, s.meanings, s.progress.attempts) for s in held)


def failing_at(step, count):
    calls = []

    def attempt(*arguments):
        calls.append(arguments)
        if len(calls) == count:
            raise ConnectionError
        return step(*arguments)

    return attempt


@pytest.fixture
def tiny_steps(monkeypatch):
    for module, name in (
        (linking, "_CARDS_A_STEP"),
        (linking, "_TWINS_A_STEP"),
        (steps, "ROWS_A_STEP"),
        (erasing, "ROWS_A_STEP"),
        (importing, "_CHANGES_A_STEP"),
        (importing, "_MOVED_AT_ONCE"),
        (spreading, "_MOST_PULLED"),
    ):
        monkeypatch.setattr(module, name, 2)


async def studied(world, number, meaning):
    person = world.on_telegram(number)
    await person.say("/settings zone Shanghai")
    await person.send_file("mine.csv", word_file(range(number, number + 5), meaning))
    await person.say("/learn")
    await person.say("/quiz")
    await person.finish()
    return person


async def test_large_accounts_are_linked_in_steps(world, tiny_steps):
    first, second = await studied(world, 1, "意思"), await studied(world, 3, "别义")
    told = await second.say(re.search(r"/link \w+", await first.say("/link"))[0])
    assert told.index("I'll tell you") < told.index("Linked")
    assert await first.learner() == await second.learner() and len(await first.reviews()) == 10
    held = await collection_of(first)
    assert [attempts for _, _, attempts in held] == [1, 1, 2, 2, 2, 1, 1]
    assert held[2][1] == ("第3个意思", "第3个别义")


async def test_a_large_account_is_forgotten_in_steps_and_nobody_else(world, tiny_steps):
    leaving, staying = await studied(world, 1, "意思"), await studied(world, 2, "意思")
    before = await collection_of(staying), await staying.reviews()
    await leaving.say("/forgetme")
    told = await leaving.tap("Delete everything")
    assert "Everything is deleted" in told and await leaving.learner() is None
    assert (await collection_of(staying), await world.db.run(reviews.where, order=[reviews.c.id])) == before
    assert await world.db.run(cards.count, cards.c.text.startswith("say it")) == 5


@pytest.mark.logs_errors
@pytest.mark.parametrize("is_cut_off", [False, True])
async def test_an_import_that_changes_many_cards_is_undone_as_one(world, tiny_steps, monkeypatch, is_cut_off):
    person = await studied(world, 1, "意思")
    before = await collection_of(person)
    if is_cut_off:
        monkeypatch.setattr(importing, "_move_some", failing_at(importing._move_some, 2))
    await person.send_file("mine.csv", word_file(range(1, 12), "别义"))
    after = await collection_of(person)
    assert len(after) == (7 if is_cut_off else 11) and sum(len(card[1]) == 2 for card in after) >= 4
    await person.say("/import")
    await person.tap("Undo")
    [[latest], _] = person.last.source["reply_markup"]["inline_keyboard"]
    await person.press((person.last, latest["callback_data"]))
    assert await collection_of(person) == before
    assert not await world.db.run(decks.count, decks.c.kind == "staging")


async def test_a_class_deck_whose_copying_was_cut_off_is_finished(world, teacher, member, monkeypatch):  # noqa: F811
    await (other := world.on_telegram(12)).in_group.tap("Join the class")
    for pupil in (member, other):
        await pupil.say("/learn")
        await pupil.say("/quiz")
        await pupil.answer_rightly()
    before = await member.card((await member.prompt()).accepted[0])
    monkeypatch.setattr(adopting, "_PUPILS_A_STEP", 1)
    monkeypatch.setattr(adopting, "_move_some_pupils", failing_at(adopting._move_some_pupils, 2))
    with suppress(ConnectionError):
        await adopting.make_own(world.db, await world.db.run(groups.require, 1), await teacher.learner())
    assert (await world.db.run(groups.require, 1)).deck_id == before.card.deck_id
    await retention.tidy(world.services)
    deck = await world.db.run(decks.require, (await world.db.run(groups.require, 1)).deck_id)
    assert (deck.owner_id, deck.version) == ((await teacher.learner()).id, "")
    assert await world.db.run(cards.count) == 2 * len(list(starter.read()))
    for pupil in (member, other):
        [review] = await pupil.reviews()
        assert (await world.db.run(cards.require, review.card_id)).deck_id == deck.id
        assert (await world.db.run(progress.require, review.learner_id, review.card_id)).attempts == 1


async def test_every_card_comes_before_the_exam_though_a_step_moves_few(world, tiny_steps):
    person = await studied(world, 1, "意思")
    today = (await person.learner()).day(world.clock.now())
    await world.db.run(progress.set_where, due_day=today + timedelta(200))
    await person.say(f"/goal IELTS exam on {(exam := today + timedelta(30))}")
    for _ in range(3):
        await world.wait(1)
    assert await world.db.run(progress.count, progress.c.due_day < exam) == 5
