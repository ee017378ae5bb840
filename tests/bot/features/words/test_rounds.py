from collections import Counter
from itertools import product

import pytest

from core.review import rules
from tests.fakes.word_lists import WORDS
from tests.fakes.word_rounds import on_screen, play

LIST = "word,phonetic,meaning\n" + "\n".join(f"{word.text},{word.reading},{word.meaning}" for word in WORDS)


async def with_the_list(person, content=LIST):
    await person.say("/start")
    await person.say("Shanghai")
    await person.send_file("list.csv", content.encode())
    return person


@pytest.fixture
async def student(world):
    return await with_the_list(world.on_telegram())


async def test_a_word_is_met_then_chosen_then_spelt(person):
    await with_the_list(person)
    told = await person.tap("Study words")
    assert "harvest  /ˈhɑːvɪst/\nn. 收获；收成 vt. 收割\n" in told and "___" not in told
    assert await play(person) == (["meet"] * 5 + ["choose"] * 5) * 2
    assert "10 right, 0 missed" in person.last.text
    await person.tap("Spell them")
    assert set(await play(person)) == {"spell"} and "4 are still to come" in person.last.text
    assert Counter(review.prompt for review in await person.reviews()) == {"meaning": 10, "recall": 10}


async def test_an_example_is_of_the_cards_own_part_of_speech(world):
    person = await with_the_list(world.on_telegram(), "book,vt. 预订\negg,n. 蛋\n")
    told = await person.say("/learn")
    assert "booked" in told
    assert "= animal reproductive body" in told


async def test_fifty_words_take_a_hundred_taps_in_one_message(world):
    made_up = ("".join(letters) for letters in product("bdfgk", "aeiou", "mn"))
    rows = (f"{text},{chr(0x4E00 + 7 * n)}{chr(0x6000 + 7 * n)}" for n, text in enumerate(made_up))
    person = await with_the_list(world.on_telegram(), "english,chinese\n" + "\n".join(rows))
    await person.say("/words 50")
    await person.say("/words")
    messages = len(person.seen())
    assert len(await play(person, seconds=3)) == 100
    assert len(person.seen()) == messages and "Round done in 5 min: 50 right" in person.last.text


async def test_a_missed_word_returns_in_the_round_and_as_a_choice_tomorrow(world, student):
    await student.say("/words")
    assert (await play(student, lambda card: card.text == "egg")).count("choose") == 11
    assert "• egg  n. 蛋" in student.last.text
    await world.wait(86400)
    await world.wait_until("08:00")
    assert "10 to review, 4 new" in student.last.text
    assert "Choose its meaning\negg" in await student.tap("Study words")
    await play(student, until="spell")
    egg = await student.card("egg")
    assert (
        rules.replay(egg.progress, [r for r in await student.reviews() if r.card_id == egg.id])
        == egg.progress
    )


async def test_a_known_word_is_skipped_for_good_unless_that_is_taken_back(world, student):
    await student.say("/words")
    assert "harvest won't come up again" in await student.tap("I know this")
    assert "harvest  /" in await student.tap("Study harvest after all")
    await student.say("我认识")
    await play(student)
    assert "9 right, 0 missed, 1 known already" in student.last.text and "1 new" in student.last.text
    await world.wait(40 * 86400)
    await student.say("/words")
    await play(student)
    assert (await student.card("harvest")).progress.attempts == 0


async def test_a_typed_spelling_is_marked_in_place(world, student):
    await student.say("/words")
    await play(student)
    await student.tap("Spell them")
    messages = len(student.seen())
    _, card = await on_screen(student)
    assert f"✅ {card.text}" in await student.say(card.text.upper())
    while len((await on_screen(student))[1].text) < 5:
        await student.say("不会")
    _, card = await on_screen(student)
    assert "🟡" in await student.say(f"{card.text[:-1]}x") and len(student.seen()) == messages
    answers = len(await student.reviews())
    assert "回滚" in await student.say("rollback 是什么意思？") and len(await student.reviews()) == answers
    await student.say((await on_screen(student))[1].text)
    assert "Type it" in student.last.text


async def test_a_double_tap_answers_once_and_a_round_survives_a_pause_and_a_restart(world, student):
    await student.say("/words")
    first = student.button("▶")
    await student.press(first)
    await student.press(first)
    assert (await on_screen(student))[1].text == "fragile"
    assert "Paused at 0/10" in await student.say("/stop")
    await world.restart()
    assert "fragile" in await student.say("/resume")


async def test_a_one_way_deck_is_never_spelt(world, student):
    await student.tap("How to study")
    await student.tap("Only English → Chinese")
    for _ in range(2):
        await student.say("/words")
        assert "spell" not in await play(student) and "Spell them" not in student.last.buttons
        await world.wait(86400)


async def test_words_stay_out_of_lessons_and_quizzes_and_come_in_the_evening(world, learner):
    await learner.send_file("list.csv", LIST.encode())
    await learner.say("背单词")
    await play(learner)
    await world.wait_until("20:30")
    assert "10 to spell" in learner.last.text and "Start" in learner.last.buttons
    await world.wait(86400)
    await learner.say("/review")
    assert "5 right" in await learner.finish()
    assert "harvest" not in await learner.say("/learn")


async def test_with_only_words_every_daily_command_leads_to_them(world, student):
    for command in ("/learn", "/quiz", "/review", "/more"):
        assert "A new word" in await student.say(command)
    assert "today's words, 10" in await student.say("/home")
    await world.wait_until("20:30")
    assert "10 new" in student.last.text and "In an hour" in student.last.buttons


async def test_a_short_list_is_shown_as_words_and_can_be_taken_up(world):
    person = await with_the_list(world.on_telegram(), "abandon,放弃\nlook forward to,期待\n")
    told = await person.say("/learn")
    assert "abandon  /əˈbændən/" in told and "___" not in told
    await person.tap("Make it yours")
    assert "a sentence of your own with “abandon”" in await person.tap("abandon")
    assert "in rounds from now on" in await person.say("/words")


async def test_the_daily_count_is_set_in_words_or_in_the_settings(student):
    assert "50" in await student.say("每天背50个单词")
    assert "New words a day: 50" in await student.say("/settings")
    await student.tap("New words a day")
    assert "New words a day: 30" in await student.say("30")
