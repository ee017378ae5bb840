import pytest

from core.review import rules

LONG = (
    "A cache keeps answers that were costly to work out.\n" + "It trades memory and freshness for time. " * 40
)


async def with_a_deck(person, content):
    await person.send_file("deck.csv", content.encode())
    await person.say("/learn")
    return person


async def test_a_long_answer_is_flipped_and_rated(person):
    await with_a_deck(person, f'question,answer\nWhat is a cache?,"{LONG}"')
    told = await person.say("/quiz")
    assert "What is a cache?" in told and "keeps answers" not in told
    told = await person.tap("Show the answer")
    assert "costly to work out.\nIt trades" in told and told.count("trades memory") == 40
    assert [label.split()[0] for label in person.last.buttons] == ["Again", "Hard", "Good", "Easy"]
    assert "1 right" in await person.tap("Easy · 8 d")
    [review] = await person.reviews()
    studied = await person.card("cache")
    assert review.rating == 4 and rules.replay(studied.progress, [review]) == studied.progress


async def test_any_deck_can_be_flipped_and_again_comes_round_once_more(world):
    person = await with_a_deck(world.on_telegram(), "We are on track.,我们进展顺利。")
    await person.say("/decks")
    await person.tap("How to study")
    await person.tap("deck")
    await person.tap("Flip and rate")
    await world.wait(86400)
    assert "我们进展顺利" in await person.say("/review")
    assert "You said: we go well" in await person.say("we go well") and "We are on track." in person.last.text
    stale = person.button("Good")
    assert "Once more" in await person.say("again")
    await person.press(stale)
    await world.wait(1800)
    await person.say("看答案")
    await person.say("3")
    assert [review.rating for review in await person.reviews()] == [1, 3]


@pytest.mark.parametrize(
    ("choice", "asks"),
    [("Only English → Chinese", {"meaning"}), ("Only Chinese → English", {"recall", "cloze"})],
)
async def test_a_deck_can_be_one_way(world, choice, asks):
    person = world.on_telegram()
    await person.send_file(
        "deck.csv", "\n".join(f"We sold {n} boxes.,我们卖了{n}箱。" for n in range(5)).encode()
    )
    await person.tap("How to study")
    await person.tap(choice)
    for command in ("/learn", "/quiz"):
        await person.say(command)
    await person.finish()
    await world.wait(5 * 86400)
    await person.say("/review")
    await person.finish()
    assert {review.prompt for review in await person.reviews()} == asks


async def test_a_prompt_names_the_decks_language_and_takes_the_reading(world):
    person = await with_a_deck(world.on_telegram(), "犬,いぬ,dog\n水,みず,water")
    assert "犬（いぬ）" in person.last.text
    assert "Say it in Japanese:\ndog" in await person.say("/quiz")
    assert "✅" in await person.say("いぬ")
