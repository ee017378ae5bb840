import re

from core.cards.store import decks_of

FIRST = "We're on track to finish by Friday."


async def link(first, second):
    code = re.search(r"/link \w+", await first.say("/link"))[0]
    return code, await second.say(code)


async def test_linking_merges_progress_and_pushes_go_to_one_place(world, server, learner):
    ann = server.person()
    await ann.onboard("London")
    for person, meaning in ((learner, "碰一下"), (ann, "联系")):
        await person.say(f"/add touch base | {meaning}")
        await person.say("/quiz")
        await person.answer_rightly()
        await world.wait(3600)
    await ann.say("/add circle back | 回头再说")
    code, told = await link(learner, ann)
    assert "Linked" in told and await ann.learner() == await learner.learner()
    assert (await ann.card(FIRST)).progress.attempts == 2 and len(await ann.reviews()) == 2
    assert (await ann.card("touch base")).meanings == ("碰一下", "联系") and await learner.card("circle back")
    assert [deck.kind for deck, _ in await world.db.run(decks_of, (await ann.learner()).id)] == [
        "starter",
        "own",
    ]
    assert "used or has expired" in await world.on_telegram(2).say(code)

    await ann.tap("Discord")
    quiet = len(learner.seen())
    await world.wait_until("20:30")
    assert "questions" in ann.last.text and len(learner.seen()) == quiet


async def test_a_code_expires_and_the_terminal_can_be_linked(world, learner):
    here = await world.in_terminal()
    code = re.search(r"/link \w+", await learner.say("/link"))[0]
    await world.wait(601)
    assert "expired" in await here.say(code)
    await link(here, learner)
    assert (await here.learner()).zone == "Asia/Shanghai" and (await here.learner()).home == learner.who


async def test_a_follower_gets_corrections_and_keeps_progress(world):
    author, follower = world.on_telegram(1), world.on_telegram(2)
    await author.say("/add touch bass | 碰一下")
    await author.say("/decks")
    await author.tap("Share")
    code = re.search(r"deck_\w+", await author.tap("My cards"))[0]
    await follower.say(f"/start {code}")
    await follower.say("/learn")
    await follower.say("/quiz")
    await follower.answer_rightly()
    await author.say("/cards touch")
    for label in ("1", "Edit", "Text"):
        await author.tap(label)
    await author.say("touch base")
    assert (await follower.card("touch base")).progress.attempts == 1
    await author.tap("Withdraw")
    assert "touch" not in await world.on_telegram(3).say(f"/decks {code}")
