"""The rules of a learner's day."""

import re
from datetime import timedelta

import pytest

from bot.features import CATALOGUE
from core.quiz import timing
from core.review import rules
from core.review.store import card_log

DAY = 86400


async def answer_after_thinking(world, learner, seconds):
    prompt = await learner.prompt()
    text = prompt.accepted[0]
    world.clock.time += int(timing.reading_seconds(prompt.cue) + timing.DEFAULT_PACE * len(text) + seconds)
    await learner.say(text)
    return (await learner.card(text)).progress


@pytest.mark.parametrize(("seconds", "mastery"), [(4.5, 2), (7, 1.5), (12, 1)])
async def test_mastery_follows_thinking_time(world, learner, seconds, mastery):
    await learner.say("/quiz")
    assert (await answer_after_thinking(world, learner, seconds)).mastery == mastery


async def test_the_bots_own_delay_never_counts(world, learner):
    await learner.say("/quiz")
    text = (await learner.prompt()).accepted[0]
    await world.stop()
    world.clock.time += 10
    world.api.write(learner.id, text=text)
    world.clock.time += 3600
    await world.start()
    await world.settle()
    [review] = await learner.reviews()
    assert (review.latency, review.thinking) == (10, 0)


async def test_an_interrupted_answer_earns_half(world, learner):
    await learner.say("/quiz")
    assert "on track" not in await learner.say("/why")
    assert (await answer_after_thinking(world, learner, 0)).mastery == 1.5


async def test_a_message_sent_before_the_prompt_never_answers_it(world, learner):
    await learner.say("/quiz")
    world.api.write(learner.id, text=(await learner.prompt()).accepted[0])
    assert "before the latest question" in await learner.say("oops, a second message")
    assert len(await learner.reviews()) == 1


async def test_an_old_button_does_not_act_on_a_new_prompt(learner):
    await learner.say("/quiz")
    skip = learner.button("Skip")
    await learner.press(skip)
    assert "out of date" in await learner.press(skip)


async def test_an_idle_quiz_pauses_and_then_expires(world, learner):
    await learner.say("/quiz")
    await world.wait(301)
    assert "paused" in await learner.say((await learner.prompt()).accepted[0])
    assert "1/5" in await learner.tap("Resume")
    await world.wait_until("04:00")
    assert "No quiz is open" in await learner.say("/next")
    assert await learner.reviews() == []


async def test_a_full_quiz_has_two_of_each_kind(world, learner):
    await world.wait(DAY)
    await learner.say("/settings review 1")
    await learner.say("/review")
    await learner.finish()
    await learner.say("/quiz")
    await learner.finish()
    asked = (await learner.reviews())[1:]
    assert [r.prompt for r in asked] == ["recall"] * 2 + ["meaning"] * 2 + ["situation"] * 2
    assert len({r.card_id for r in asked}) == 6


async def test_someone_who_skips_mornings_gets_new_cards_after_the_quiz(world, learner):
    await world.wait(DAY)
    await learner.say("/add touch base | 碰一下")
    await learner.say("/quiz")
    cards = await learner.finish()
    assert cards.count("🆕") == 2 and "touch base  /tʌtʃ beɪs/ 🆕" in cards


async def test_after_a_month_away_the_day_is_its_usual_size(world, learner):
    for _ in range(15):
        await learner.say("/more")
        await learner.finish()
        await learner.say("/more")
    await world.wait(30 * DAY)
    assert "1/6" in await learner.say("/review")
    cards = await learner.finish()
    assert "5 cards" in cards and "🆕" not in cards and "no more than 20 are overdue" in cards
    assert "1/6" in await learner.tap("More")


async def test_another_theme_swaps_the_new_cards_and_adds_none(learner):
    await learner.tap("Another theme")
    assert "We may slip" in await learner.tap("risk")
    assert "5 of 600" in await learner.say("/stats")
    assert "no theme" in await learner.say("/learn cooking")


async def test_an_edit_to_a_starter_card_is_the_learners_alone(world, learner):
    await learner.say("/cards on track")
    for label in ("1", "Edit", "Meaning"):
        await learner.tap(label)
    await learner.say("周五能搞定")
    assert "周五能搞定" in await learner.say("/learn")
    assert "周五能搞定" not in await world.on_telegram(2).onboard()


async def test_a_card_with_the_same_meaning_is_also_a_right_answer(world):
    person = world.on_telegram()
    for text in ("/add Wait! | 等等！\nHold on. | 等等！", "/learn", "/quiz"):
        await person.say(text)
    assert "Right!\nThe card says: Wait!" in await person.say("hold on")


async def test_rerating_is_offered_once_a_week(world, learner):
    for day in range(15):
        await learner.say("/review")
        await learner.finish()
        await learner.say("/quiz")
        await learner.finish()
        if day == 7:
            await learner.tap("1")
        await world.wait(DAY)
    assert sum("Weekly check" in message.text for message in learner.seen()) == 2
    state = (await learner.card("on track")).progress
    assert rules.replay(state, await world.db.run(card_log, state.learner_id, state.card_id)) == state


async def test_the_ladder_sets_intervals(world, learner):
    await learner.say("/settings intervals ladder")
    await learner.say("/quiz")
    state = await answer_after_thinking(world, learner, 0)
    assert state.due_day - state.graded_day == timedelta(2)


async def test_no_argument_breaks_a_command_or_a_button(world, learner):
    await learner.say("/quiz")
    for argument in ("", "x", "1", "99999999999999999999", "1:zz", "²", "-1:%"):
        message = learner.last.source
        for name in CATALOGUE.buttons.keys() - {"forget"}:
            world.api.tap(learner.id, message, f"{name}:{argument}")
        for name in CATALOGUE.commands:
            world.api.write(learner.id, text=f"/{name} {argument}")
        await world.settle()
    assert not any(re.search("went wrong|[{}]", message.text) for message in learner.seen())
