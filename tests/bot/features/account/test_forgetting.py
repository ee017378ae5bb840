"""Nobody's act deletes another's history, and whoever is forgotten leaves no name behind."""

import json

import sqlalchemy as sa

from core.cards.store import cards, decks
from core.db.records import metadata
from core.review.store import reviews
from tests.fakes.classroom import open_class, signed_in

WORDS = "scope | 范围\nbudget | 预算\nrollback | 回滚"


async def forget(person):
    await person.say("/forgetme")
    assert "deleted" in await person.tap("Delete everything")


async def archived_reviews(person):
    await person.say("/export json")
    return sum(
        len(card.get("reviews", ()))
        for deck in json.loads(person.last.file)["decks"]
        for card in deck["cards"]
    )


async def everything_stored(world):
    def dump(tx):
        return "\n".join(
            f"{t.name} {row}" for t in metadata.tables.values() for row in tx.execute(sa.select(t))
        )

    return await world.db.run(dump)


async def shared_and_studied(world):
    owner, follower = world.on_telegram(70001), world.on_telegram(70002)
    for person in (owner, follower):
        await person.say("/settings zone Shanghai")
    await owner.say(f"/add {WORDS}")
    await owner.say("/decks")
    await owner.tap("Share")
    await owner.tap("My")
    await follower.say(owner.last.text.splitlines()[-1])
    for person in (owner, follower):
        await person.say("/learn")
        await person.say("/quiz")
        assert "3 right" in await person.finish()
    return owner, follower


async def test_a_deck_stays_with_its_followers_until_the_last_has_gone(world):
    owner, follower = await shared_and_studied(world)
    await owner.say("/settings private on")
    await owner.say("/add Project Falcon | 猎鹰")
    before = await follower.reviews()
    await forget(owner)
    assert await follower.reviews() == before == await world.db.run(reviews.where, order=[reviews.c.id])
    assert await archived_reviews(follower) == 3
    assert "Shared cards" in await follower.say("/decks")
    stored = await everything_stored(world)
    assert "70001" not in stored and "Falcon" not in stored
    await follower.say("/more")
    assert await follower.prompt()
    await forget(follower)
    assert [deck.kind for deck in await world.db.run(decks.where)] == ["starter"]


async def delete_card(owner, text):
    await owner.press((owner.last, f"card:{(await owner.card(text)).id}"))
    await owner.tap("Delete")
    await owner.tap("Delete")


async def test_a_deleted_card_leaves_study_and_keeps_its_followers_history(world):
    owner, follower = await shared_and_studied(world)
    before = await follower.reviews()
    await delete_card(owner, "scope")
    assert len(await owner.reviews()) == 2 and "scope" not in await owner.say("/cards")
    assert await follower.reviews() == before and await archived_reviews(follower) == 3
    assert "⬜ Deleted from" in await follower.say("/decks")
    await world.wait(30 * 86400)
    await follower.say("/review")
    assert "2 right" in await follower.finish()


async def test_a_card_made_private_loses_its_wording_but_not_their_answers(world):
    owner, follower = await shared_and_studied(world)
    await world.db.run(cards.set, (await owner.card("budget")).id, private=True, text="Falcon budget")
    await forget(owner)
    assert len(await follower.reviews()) == 3 and "Falcon" not in await everything_stored(world)


async def test_pupils_keep_their_history_when_the_teacher_deletes_or_leaves(world, teacher, member, console):
    await member.say("/learn")
    await member.say("/quiz")
    await member.finish()
    await console("/deck/copy", x="1")
    before = await member.reviews()
    await console("/deck", id=str(before[0].card_id), delete="1")
    await forget(teacher)
    assert len(before) == 5 and await member.reviews() == before and await archived_reviews(member) == 5
    assert "Class" in await member.say("/decks")
    assert "a class no longer" in member.in_group.last.text


async def test_no_table_keeps_a_forgotten_persons_id_or_cohort(world, console):
    manager = await open_class(world, 70003, -200)
    pupil = world.on_telegram(70004)
    in_group = pupil.in_group
    in_group.CHAT = -200
    await in_group.tap("Join the class")
    async with signed_in(manager) as theirs:
        await theirs(f"/admin/classes/2/pupils/{(await pupil.learner()).id}", cohort="dyslexic")
    assert "dyslexic" in await everything_stored(world)
    for person in (pupil, manager):
        await person.say("/focus 5")
        await forget(person)
        assert str(person.id) not in await everything_stored(world)
        assert "dyslexic" not in await everything_stored(world)
    await world.wait(600)
    assert "deleted" in pupil.last.text
