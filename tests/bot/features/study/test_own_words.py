"""What a learner sees around a mark, and what else they may say at a prompt. The models are off."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import starter
from core.language.verdicts import Verdict
from core.marking.prompts import Ask, Prompt
from core.quiz import asides
from core.quiz.store import quizzes
from core.review import rules
from core.review.model import Progress, Review
from core.review.store import card_log
from tests.fakes.model_server import says
from tests.fakes.speech import spoken

FIRST = "We're on track to finish by Friday."
EVENING = "20:30"
SLIP = "We're on track to finish in Friday."


async def counted(person):
    return [(review.answer, review.verdict) for review in rules.standing(await person.reviews())]


async def test_a_slip_is_corrected_explained_and_said_once_more(person):
    await person.onboard()
    await person.say("/quiz")
    told = await person.say(SLIP)
    assert "in → by. Prepositions go with particular words" in told and "Say it once more" in told
    assert "✓ It depends on the price." in await person.tap("Why?")
    assert "Compare" in await person.say("We're on track to finish on Friday.")
    told = await person.say(FIRST)
    assert "That's it" in told and "2/5" in told
    assert await counted(person) == [(SLIP, "partial")]


async def test_any_right_wording_will_do_for_saying_it_again(learner):
    await learner.say("/quiz")
    await learner.say(SLIP)
    assert "That's it" in await learner.say("By Friday we are on track to finish")


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("我答对了", "I found an error"),
        ("I was right", "I found an error"),
        ("下一个", "2/5"),
        ("按错了，撤销", "1/5"),
        ("今天先到这吧，不做了", "Stopped"),
        ("对", "Tap Next"),
    ],
)
async def test_after_a_mark_a_button_may_be_asked_for_in_words(learner, said, reply):
    await learner.say("/quiz")
    await learner.say(SLIP)
    assert reply in await learner.say(said)


@pytest.mark.parametrize(
    ("said", "verdict"), [("我觉得算对", "correct"), ("差一点", "partial"), ("不对", "wrong")]
)
async def test_an_unsure_mark_may_be_settled_in_words(learner, said, verdict):
    await learner.say("/quiz")
    for _ in range(2):
        await learner.answer_rightly()
    assert "How would you mark it" in await learner.say((await learner.prompt()).accepted[0][:-3] + "猫咪")
    await learner.say(said)
    assert (await counted(learner))[-1][1] == verdict


@pytest.mark.parametrize("said", ["不会", "这个我真想不起来了", "不知道怎么说"])
async def test_giving_up_in_chinese_is_an_answer(learner, said):
    await learner.say("/quiz")
    assert FIRST in await learner.say(said)
    assert await counted(learner) == [(said, "wrong")]


async def test_a_hint_can_be_had_after_asking_for_time(learner):
    await learner.say("/quiz")
    await learner.say("等我一分钟")
    assert "o_ t____" in await learner.say("第一个词是什么")
    assert (await learner.say(FIRST)).startswith("✅")


@pytest.mark.parametrize(("said", "help_given"), [("季度预算", "budget"), ("finish 是啥意思", "完成")])
async def test_chinese_is_not_saved_as_their_english_sentence(learner, said, help_given):
    await learner.tap("Make it yours")
    await learner.tap("on track")
    told = await learner.say(said)
    assert "should be in English" in told and help_given in told
    assert (await learner.card("on track to finish")).progress.own_sentence == ""


async def test_the_correction_may_be_said_aloud(learner):
    await learner.say("/quiz")
    await learner.say(SLIP)
    told = await learner.speak(spoken(FIRST))
    assert "That's it" in told and "2/5" in told
    assert await counted(learner) == [(SLIP, "partial")]


async def test_the_last_correction_can_be_said_after_the_summary(learner):
    await learner.say("/quiz")
    for _ in range(4):
        await learner.answer_rightly()
    right = (await learner.prompt()).accepted[0]
    assert "Done:" in await learner.say("I don't know")
    assert "That's it" in await learner.say(right)
    assert len(await counted(learner)) == 5


@pytest.mark.parametrize(
    "question",
    [
        "why?",
        "Why is that wrong",
        "为什么",
        "哪里错了？",
        "为啥不能用 in 啊",
        "这句错哪了",
        "没看懂，再解释一下",
    ],
)
async def test_why_works_in_words(learner, question):
    await learner.say("/quiz")
    await learner.say(SLIP)
    assert "✗ It depends of the price." in await learner.say(question)
    assert "2/5" in await learner.tap("Next")


async def test_a_connected_model_is_given_the_prompt_the_answer_and_the_mark(llm, pupil):
    await pupil.say("/quiz")
    cue = (await pupil.prompt()).cue
    await pupil.say(SLIP)
    llm.will(says("“By” sets a deadline."))
    assert "“By” sets a deadline." in await pupil.say("为什么不能用 in？")
    asked = json.loads(llm.requests[-1]["messages"][-1]["content"])
    assert (asked["prompt"], asked["answer"], asked["mark"]) == (cue, SLIP, "partial")
    assert asked["question"] == "为什么不能用 in？"


async def test_a_private_card_is_explained_without_the_model(world, llm, pupil):
    await pupil.say("/add The merger closes on Monday. | 并购周一完成。")
    await pupil.say("/cards merger")
    await pupil.tap("1")
    await pupil.tap("rivate")
    await world.wait(86400)
    await pupil.say("/quiz")
    await pupil.finish()
    await pupil.say("/quiz")
    while "并购" not in (await pupil.prompt()).cue:
        await pupil.answer_rightly()
    await pupil.say("The merger closes in Monday.")
    assert "Prepositions" in await pupil.say("why")
    assert "merger" not in llm.sent


async def test_i_was_right_hears_of_the_error_first(learner):
    await learner.say("/quiz")
    await learner.say(SLIP)
    assert "I found an error" in await learner.tap("I was right")
    assert await counted(learner) == [(SLIP, "partial")]
    assert "Marked right" in await learner.tap("I'm sure")
    assert await counted(learner) == [(SLIP, "correct")]


async def test_their_own_sentence_is_checked_before_it_is_saved(learner):
    await learner.tap("Make it yours")
    await learner.tap("on track")
    assert "haven't saved" in await learner.say("We're on track to finish by Friday if he have time.")
    assert (await learner.card("on track to finish")).progress.own_sentence == ""
    await learner.tap("Write it again")
    assert "corrected" in await learner.say("the begining of May")
    assert (await learner.card("on track to finish")).progress.own_sentence.endswith("the beginning of May.")
    await learner.tap("Keep mine")
    assert (await learner.card("on track to finish")).progress.own_sentence.endswith("the begining of May.")


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("on track 是什么意思？", "我们有望按计划在周五前完成"),
        ("what does behind schedule mean", "我们比计划晚了大约两天"),
        ("周五用英语怎么说", "Friday"),
        ("这里要用将来时吗？", "wasn't marked"),
        ("?", "o_ t____"),
        ("？？", "o_ t____"),
        ("给点提示", "o_ t____"),
        ("等一下，我在开会", "Take your time"),
        ("稍等哈", "Take your time"),
        ("hold on", "Take your time"),
        ("不好意思，同事找我，马上回来", "Take your time"),
        ("我接个电话", "Take your time"),
        ("刚才电梯里没信号", "Answer in English"),
        ("这个我不太确定，能给点提示吗", "o_ t____"),
        ("finish 是什么意思", "完成"),
    ],
)
async def test_what_is_no_answer_is_not_marked(learner, said, reply):
    await learner.say("/quiz")
    assert reply in await learner.say(said)
    assert await counted(learner) == []
    assert (await learner.say(FIRST)).startswith("✅")
    [review] = await learner.reviews()
    assert review.thinking is None


async def test_a_question_goes_to_the_tutor_with_the_prompt(llm, pupil):
    await pupil.say("/quiz")
    cue = (await pupil.prompt()).cue
    llm.will(says("It means going as planned."))
    assert "going as planned" in await pupil.say("on track 是什么意思？")
    assert cue in llm.sent
    await pupil.say(FIRST)
    [review] = await pupil.reviews()
    assert review.hinted and review.verdict == "correct"


async def test_an_answer_is_welcome_long_after_they_asked_for_time(world, learner):
    await learner.say("/quiz")
    await learner.say("等一下，我在开会")
    await world.wait(3600)
    assert "paused" not in await learner.say("今天好累")
    assert (await learner.say(FIRST)).startswith("✅")


@given(st.sampled_from(list(starter.read())))
def test_a_cards_own_wording_is_always_an_answer(card):
    recall = Prompt(Ask.RECALL, card.meaning, (card.text, *card.alternatives), "en")
    meaning = Prompt(Ask.MEANING, card.text, card.meanings, "zh")
    for prompt in (recall, meaning):
        for wording in prompt.accepted:
            assert asides.aside_in(prompt, wording) is None
            assert not asides.is_unfinished(prompt, wording.rstrip(".?。？"))


@pytest.mark.parametrize(
    ("card", "cue", "answer"),
    [
        ("Give me a second.", "稍等一下。", "wait a moment"),
        ("请稍等。", "Hold on.", "等一下"),
        ("What do you mean by scope?", "你说的范围是什么意思？", "What does scope mean?"),
        ("让我考虑一下再回复你。", "Let me think and get back to you.", "让我想想，再回复你"),
        ("今天就到这里吧。", "Let's call it a day.", "今天先到这吧"),
        ("API 由谁负责？", "Who owns the API?", "谁管这个 API"),
        ("你为什么迟到？", "Why are you late?", "你怎么来晚了？"),
    ],
)
def test_a_card_may_itself_ask_or_plead(card, cue, answer):
    prompt = Prompt(Ask.RECALL, cue, (card,), "en" if card.isascii() else "zh")
    assert asides.aside_in(prompt, answer) is None


async def test_an_answer_in_two_messages_is_one_answer(person):
    await person.onboard()
    await person.say("/quiz")
    assert "Go on" in await person.say("We're on track")
    assert (await person.say("to finish by Friday")).startswith("✅")
    assert await counted(person) == [("We're on track to finish by Friday", "correct")]


async def test_a_half_that_was_marked_is_marked_again_with_the_rest(learner):
    await learner.say("/quiz")
    await learner.say("We're on track to finish.")
    told = await learner.say("by Friday")
    assert "taken as one answer" in told and "✅" in told and "2/5" in told
    assert [verdict for _, verdict in await counted(learner)] == ["correct"]


@pytest.mark.parametrize("ending", ["tap", "silence"])
async def test_a_half_with_no_rest_is_marked_as_it_is(world, learner, ending):
    await learner.say("/quiz")
    await learner.say("We're on track")
    await (learner.tap("That's all") if ending == "tap" else world.wait(21))
    await world.wait(21)
    assert FIRST[-10:] in learner.last.text
    assert [answer for answer, _ in await counted(learner)] == ["We're on track"]


@pytest.mark.parametrize("talk", ["今天好累", "thanks, see you tomorrow", "how am I doing?"])
async def test_after_stop_ordinary_talk_is_ordinary_talk(learner, talk):
    usual = await learner.say(talk)
    await learner.say("/quiz")
    await learner.say("/stop")
    assert await learner.say(talk) == usual
    assert "paused" in await learner.say(FIRST)


def answered(day, verdict, **more):
    on = date(2026, 1, 1) + timedelta(day)
    return Review(f"{day}", 1, 1, day, on, "UTC", rules.DEFAULT_FSRS, "recall", "", verdict, **more)


@given(st.lists(st.integers(1, 40), min_size=1, max_size=6), st.sampled_from([rules.DEFAULT_FSRS, "ladder"]))
def test_a_slip_is_back_within_three_days(gaps, scheduler):
    days = [sum(gaps[: place + 1]) for place in range(len(gaps))]
    log = [answered(day, Verdict.CORRECT) for day in days[:-1]]
    log.append(answered(days[-1], Verdict.PARTIAL, slip_days=rules.SLIP_DAYS))
    state = rules.replay(Progress(1, 1), [replace(review, scheduler=scheduler) for review in log])
    assert 1 <= (state.due_day - log[-1].day).days <= 3


def test_a_slip_from_before_the_limit_replays_as_it_did():
    log = [answered(0, Verdict.CORRECT), answered(3, Verdict.CORRECT), answered(17, Verdict.PARTIAL)]
    assert (rules.replay(Progress(1, 1), log).due_day - log[-1].day).days == 40


async def test_the_evening_quiz_is_full_and_moves_no_interval_twice(world, learner):
    await learner.say("/quiz")
    await learner.finish()
    await world.wait_until(EVENING)
    for _ in range(6):
        await world.wait_until("08:30")
        await learner.say("/review")
        await learner.finish()
        await learner.say("/learn")
        me = await learner.learner()
        morning = {
            review.card_id: review.due_day
            for review in await learner.reviews()
            if review.day == me.day(world.clock.time)
        }
        await world.wait_until(EVENING)
        assert "6 questions" in learner.last.text
        await learner.tap("Start")
        quiz = await world.db.run(quizzes.require, me.id)
        assert [item.ask for item in quiz.items] == ["recall"] * 2 + ["meaning"] * 2 + ["situation"] * 2
        assert len({item.card_id for item in quiz.items}) == 6
        await learner.finish()
        for card_id, due_day in morning.items():
            assert (
                rules.replay(Progress(me.id, card_id), await world.db.run(card_log, me.id, card_id)).due_day
                == due_day
            )
    assert "answered everything" in await learner.say("/quiz")
