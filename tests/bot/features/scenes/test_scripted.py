"""Scenes with no language model."""

import asyncio

import pytest

from adapters.scene_files import BUILT_IN
from bot.settings import Settings
from core.review.rules import standing
from tests.fakes.people import until
from tests.fakes.scenes import LATE, REPLIES, latest, play

pytestmark = pytest.mark.usefixtures("silent")
MODELS = {name: Settings.model_fields[name].default for name in ("grading_model", "embedding_model")}
BEHIND = "We're about two days behind schedule."


@pytest.fixture
async def with_models(world, silent):
    await world.restart(**MODELS)
    assert all([await asyncio.to_thread(model.load) for model in world.services.text_models.switched_on])


async def test_a_scene_is_played_to_its_debrief_across_a_restart(world, person):
    await person.onboard()
    told = await person.say(LATE)
    assert "your manager" in told and "Give a new date" in told and "still good for Friday?" in told
    assert "What's holding it up?" in await person.say(REPLIES[0])
    await world.restart()
    person = await world.in_terminal() if person.who.startswith("terminal") else person
    told = await play(person, REPLIES[1:])
    assert "Thanks for flagging it" in told and "Goals 3/3" in told and "A smooth way" in told
    assert "over" in await person.tap("Hint")
    assert "🗣" not in await person.say(REPLIES[0])


async def test_another_move_takes_another_branch(learner):
    await learner.say(LATE)
    assert "hasn't moved since Monday" in await learner.say("Yes, everything is fine, it will be on time.")
    await learner.say("No, I forgot to update the ticket.")
    assert "best guess" in await learner.say("It is hard to say.")
    told = await play(learner, ["Sorry, I have no idea.", "No thanks, I can handle it myself."])
    assert "Goals 0/3" in told and "Retry: Morning" in str(learner.last.buttons)


async def test_a_miss_gets_a_question_then_a_hint_then_a_model_answer(learner):
    await learner.say(LATE)
    assert "Sorry, do you mean" in await learner.say("asdf qwer zxcv")
    assert "Be direct" in await learner.say("Morning. Are we still good for Friday?")
    assert f"You could say:\nNot quite. {BEHIND}" in await learner.say("My cat likes fish and sunshine.")
    assert "let's move on. What's holding it up?" in await learner.say("Say that the work is late")
    assert "Goals 0/3" in await learner.say("/stop")


async def test_a_copied_answer_goes_on_but_earns_neither_goal_nor_review(world, learner):
    await learner.say(LATE)
    assert "Be direct" in await learner.say("/hint")
    assert BEHIND in await learner.tap("Hint")
    told = await play(learner, [BEHIND, *REPLIES[1:]])
    assert "Goals 2/3" in told and "with the model answer" in told and await learner.reviews() == []
    await learner.tap("Harder")
    await play(learner, [BEHIND, *REPLIES[1:]])
    assert await learner.reviews() == []


async def test_a_cards_phrase_used_unprompted_is_its_review(world, learner):
    await world.wait(86400)
    assert "of your cards fit" in await learner.say(LATE)
    told = await play(learner, ["No, we are about a week behind schedule.", *REPLIES[1:]])
    assert "You used one of your cards" in told and BEHIND in told
    [review] = standing(await learner.reviews())
    studied = await learner.card(BEHIND)
    assert (
        review.card_id == studied.id and review.verdict == "correct" and studied.progress.due_day > review.day
    )


async def test_chinese_gets_help_and_asking_again_costs_nothing(world):
    learner = world.on_telegram(language="zh")
    await learner.say("/start")
    await learner.say("上海")
    told = await learner.say("明天早上有站会，陪我练一下")
    assert "你的目标" in told and (await latest(learner)).scene.startswith("stand-up")
    await learner.say(LATE)
    assert "Of course. Morning" in await learner.say("Sorry, could you say that again please?")
    told = await learner.say("我们晚了两天")
    assert "试着用英语说" in told and "直说晚了多少" in told and not (await latest(learner)).met
    assert "🗣" not in await learner.say("我的设置")
    assert "holding it up" in await learner.say(REPLIES[0])


async def test_a_scene_does_not_swallow_what_is_meant_for_mynah(world, learner):
    await learner.say(LATE)
    assert "🗣" not in await learner.say("What does snag mean?")
    assert "Of course." in await learner.say("What does that mean?")
    await world.wait(3000)
    assert "holding it up" in await learner.say(REPLIES[0])
    await world.wait(3000)
    assert "1/5" in await learner.say("quiz me")


async def test_a_scene_is_paused_changed_and_stopped_in_words(learner):
    await learner.say(LATE)
    assert "Take your time" in await learner.say("等一下，我接个电话")
    assert "Be direct" in await learner.say("什么意思？")
    assert "You could say" not in await learner.say("我们可能要晚两天")
    assert "You could say" in await learner.say("不会")
    assert "What would you like to rehearse" in await learner.say("算了，换一个")
    for stop in ("不练了", "stop"):
        await learner.say(LATE)
        await learner.say(REPLIES[0])
        assert "Goals 1/3" in await learner.say(stop)


async def test_a_quiz_may_come_between_two_turns(world, learner):
    await learner.say(LATE)
    await learner.say(REPLIES[0])
    await learner.say("/quiz")
    await learner.say("/stats")
    assert "Right!" in await learner.say((await learner.card("on track")).card.text)
    await learner.say("/stop")
    assert (await latest(learner)).stage == "playing"
    await world.wait(2 * 86400)
    told = await learner.say("/rehearse")
    assert "where you left off" in told and "What's holding it up?" in told
    assert "Goals 3/3" in await play(learner, REPLIES[1:])


async def test_stop_is_for_the_homework_that_was_begun_after_a_scene(world, member, console):
    await console("/homework", concepts="email", count=10, due="2027-03-04")
    await member.say(LATE)
    await member.say("/homework")
    await member.tap("Start")
    while not (await member.learner()).awaiting:
        await member.tap("I don't know")
    assert (
        "answers so far are kept" in await member.say("/stop") and (await latest(member)).stage == "playing"
    )


async def test_a_reply_in_two_messages_is_one_reply(world, learner):
    await learner.say(LATE)
    gate, speak = asyncio.Event(), world.services.speaker.speak

    async def held(*text, **how):
        await gate.wait()
        return await speak(*text, **how)

    world.services.speaker.speak = held
    for text in (REPLIES[0], "Sorry about that."):
        world.api.write(learner.id, text=text)
    await until(lambda: not world.api.updates)
    await asyncio.sleep(0.1)
    gate.set()
    await world.settle()
    rehearsal = await latest(learner)
    assert [each.reply for each in rehearsal.exchanges] == [
        f"{REPLIES[0]} Sorry about that."
    ] and not rehearsal.help


async def test_corrections_wait_for_the_debrief_and_come_back_as_cards(world, with_models, learner):
    await learner.say(LATE)
    faulty = [
        "Actually we has a delay of two days.",
        "The API have a problem.",
        "I can finished it next Tuesday.",
    ]
    for reply in faulty:
        assert "✏️" not in await learner.say(reply)
    told = await learner.say("Could you helps me to find a engineer?")
    assert (
        "Goals 3/3" in told
        and told.count("✏️") == 3
        and told.count("💡") >= 3
        and await learner.reviews() == []
    )
    fixes = (await latest(learner)).fixes
    assert "mistake book: 3" in await learner.tap("Add 3 cards") and "already" in await learner.tap("Add 3")

    assert "Goals" not in await learner.tap("Retry")
    told = await learner.say(fixes[0].corrected)
    assert "🎬" in told and "✏️" not in told

    await world.wait(86400)
    await learner.say("/settings review 10")
    await learner.say("/review")
    verdicts = []
    while prompt := await learner.prompt():
        fix = next((fix for fix in fixes if fix.said in prompt.cue), None)
        is_unmended = fix and len(verdicts) == 2
        await learner.say(fix.said if is_unmended else prompt.accepted[0])
        verdicts += [(await learner.reviews())[-1].verdict] if fix else []
    assert verdicts == ["correct", "correct", "partial"]


async def test_replies_and_requests_are_judged_by_meaning(with_models, learner):
    for request, kind in [
        ("下周要和供应商砍价，陪我练练", "negotiation"),
        ("Can we rehearse asking my boss for a raise?", "one-to-one"),
    ]:
        await learner.say(request)
        assert (await latest(learner)).scene.startswith(kind)
        await learner.say("/stop")
    await learner.say(LATE)
    assert "holding it up" in await learner.say("Unfortunately the timeline has been pushed back a bit.")
    assert "Sorry, do you mean" in await learner.say("The canteen serves noodles on Mondays.")


async def test_harder_has_tougher_lines_and_then_hides_them(learner):
    await learner.say(LATE)
    await play(learner)
    assert "I've told everyone" in await learner.tap("Harder")
    await play(learner)
    told = await learner.tap("Harder")
    assert "only get to listen" in told and "here it is in writing" in told and "I've told everyone" in told


async def test_the_scene_follows_the_due_cards_and_is_offered_twice_a_week(world, learner):
    await learner.say("/learn interviews")
    await learner.say("/rehearse")
    first = (await latest(learner)).scene
    await learner.say("/rehearse")
    assert first.startswith("interview") and (await latest(learner)).scene != first
    offered = []
    for _ in range(7):
        await world.wait_until("20:30")
        offered.append(any("🎭" in label for label in learner.last.buttons))
        await learner.say("/stats")
    assert offered == [False, True, False, True, False, False, False]
    assert "Your goals" in await learner.tap("🎭")


async def test_scenes_are_browsed_and_an_own_situation_says_what_it_needs(learner):
    await learner.say("/rehearse")
    await learner.tap("Other scenes")
    await learner.tap("Interview")
    assert len(learner.last.buttons) == 6
    await learner.tap("Back")
    await learner.tap("My own situation")
    told = await learner.say("I have to tell a client that their shipment is late.")
    assert "nearest ready-made scene" in told and "/model" in told and "Your goals" in told
    assert "1,500" in (await learner.say("/rehearse " + "word " * 400)).replace("1500", "1,500")


async def test_a_teachers_file_is_offered_and_may_change_under_a_learner(world, learner, caplog):
    folder = world.services.settings.scenes_folder
    folder.mkdir()
    text = (
        (BUILT_IN / "stand-up-running-late.toml")
        .read_text()
        .replace("Stand-up: running late", "Our *own* <b>")
    )
    (folder / "我们的 站会.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    (folder / "broken.toml").write_text(text.replace('next = "why"', 'next = "wyh"'))
    assert (
        "Our *own* <b>" in await learner.say("/rehearse Our *own* <b>")
        and '"wyh", which is no turn' in caplog.text
    )
    await learner.say(REPLIES[0])
    (folder / "我们的 站会.toml").unlink()
    told = await learner.say(REPLIES[1])
    assert "can't carry this scene on" in told and "Goals 1/3" in told
    assert "no longer" in await learner.tap("Harder")


async def test_nobody_can_press_anothers_buttons(world, learner):
    await learner.say(LATE)
    other = world.on_telegram(2)
    await other.onboard()
    for label in ("Hint", "Finish"):
        assert "out of date" in await other.press((other.last, learner.button(label)[1]))
    assert (await latest(learner)).stage == "playing"
