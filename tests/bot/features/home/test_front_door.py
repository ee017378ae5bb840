import pytest

from bot.features import CATALOGUE
from bot.features.account.help import GROUPS, listed_commands
from bot.running.menus import telegram_menus
from core.language.script import TRADITIONAL, in_script_of
from core.learners.store import update
from core.plan.goal import goal_set_by
from core.plan.snapshot import snapshot_of
from tests.fakes.documents import TEXT
from tests.fakes.model_server import calls
from tests.fakes.scenes import LATE, latest, play


async def state(person):
    return await person.world.db.run(snapshot_of, await person.learner())


async def test_three_taps_after_start_set_the_themes_scenes_and_pace(world, person):
    await person.say("/start")
    await person.tap("Beijing")
    await person.tap("Interviews")
    told = await person.tap("In a week")
    assert "5 new cards a day" in told and "Today: interviews · 10 cards" in told
    assert "Interviews · 7 days left" in await person.say("/home")
    await person.say("/rehearse")
    assert world.services.scenes.require((await latest(person)).scene).kind == "interview"


async def test_the_purposes_themes_take_turns_and_then_its_date_passes(world):
    ann = world.on_telegram()
    await ann.say("/start")
    await ann.tap("Beijing")
    await ann.tap("Email")
    assert "“soonish”" in await ann.say("soonish")
    themes = [await ann.say("in 2 days")]
    for _ in range(2):
        await world.wait(86400)
        await ann.say("/review")
        themes.append(await ann.finish())
    assert [told.partition("Today: ")[2].partition(" ·")[0] for told in themes] == [
        "email",
        "requests",
        "email",
    ]
    await world.wait(86400)
    assert "Your date has passed" in await ann.say("/home")


async def test_an_exams_date_becomes_the_goal_and_an_own_deck_brings_no_starter_pack(world):
    for number, purpose in enumerate(("考试", "我自己的卡组"), 1):
        wei = world.on_telegram(number, "zh-hans")
        await wei.say("/start")
        await wei.say("我在武汉")
        await wei.tap(purpose)
        await wei.say("六月七号")
        goal = await world.db.run(goal_set_by, (await wei.learner()).id)
        assert (str(goal and goal.exam_day), bool((await state(wei))["cards"])) == [
            ("2027-06-07", True),
            ("None", False),
        ][number - 1]


async def test_home_leads_through_the_day_with_at_most_six_buttons(world, learner):
    async def next_step():
        await learner.say("/home")
        assert len(learner.last.buttons) <= 6
        return next(iter(learner.last.buttons))

    assert await next_step() == "▶️ Quiz"
    await learner.tap("▶️")
    await learner.say("/stop")
    assert await next_step() == "▶️ Go on"
    await learner.tap("▶️")
    await learner.finish()
    assert await next_step() == "▶️ Rehearse"
    await learner.say(LATE)
    await play(learner)
    assert await next_step() == "One more batch"
    await world.wait(30 * 86400)
    assert await next_step() == "▶️ Review"


async def test_the_menu_is_short_and_help_shows_each_their_own(world, learner):
    assert all(len(menu) <= 12 for menu in telegram_menus().values())
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(listed_commands())
    told = await learner.say("/help") + await learner.tap("What each one does")
    assert "/forgetme — " in told and not any(name in told for name in ("/class", "/console", "/invite"))
    await world.db.run(update, await learner.learner(), is_owner=True)
    assert "/invite — " in await learner.say("/help") and "/console — " in learner.last.text


async def test_one_progress_screen_leads_to_the_rest(learner):
    await learner.say("how am I doing?")
    assert set(learner.last.buttons.values()) >= {"me", "mistakes", "report", "due", "patterns"}


@pytest.mark.parametrize(
    ("request_", "reply", "changes"),
    [
        ("Help me write my weekly report", "can't write it for you", {}),
        ("我在武汉", "zone you have already", {}),
        ("把时区改成旧金山", "America/Los_Angeles", {"zone": {"America/Los_Angeles"}}),
        ("今天好累，学不进去", "a day off loses nothing", {"moods": {"2"}}),
        ("今天做完了高数第三章，学了3个小时", "Logged 3 h", {"studied": {"180"}}),
        ("接下来三天别提醒我了", "start again on Mar 4", {"paused": {"+3"}}),
        ("别把时区改成东京", "", {}),
        ("我同事今天学了三个小时", "", {}),
    ],
)
async def test_a_request_changes_what_it_asks_for_and_can_be_undone(
    learner, with_models, request_, reply, changes
):
    before = await state(learner)
    assert reply in await learner.say(request_)
    after = await state(learner)
    assert {part: after[part] for part in changes} == changes
    if changes:
        await learner.tap("Undo")
    assert await state(learner) == before


async def test_when_unsure_it_offers_two_things_and_writes_nothing_until_a_tap(world, learner):
    before = await state(learner)
    assert "not sure" in await learner.say("8小时") and await state(learner) == before
    assert list(learner.last.buttons) == ["Log it as study done", "Make it my daily goal"]
    assert "out of date" in await world.on_telegram(2).press(learner.button("daily goal"))
    assert "8 h a day" in await learner.tap("daily goal")
    await learner.say("/goal")
    await learner.tap("Minutes")
    assert "1 h 30 min on weekdays, 8 h at weekends" in await learner.say("一个半小时，8小时")


async def test_a_request_in_chinese_is_understood_in_mid_quiz(learner):
    await learner.say("/quiz")
    assert "America/Los_Angeles" in await learner.say("把时区改成旧金山") and await learner.reviews() == []


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("set_daily_size", {"which": "new", "size": 9}),
        ("set_language", {"language": "zh-hant"}),
        ("set_purpose", {"purpose": "email", "in_days": 5}),
    ],
)
async def test_the_tutor_has_the_same_writes(llm, pupil, name, arguments):
    before = await pupil.learner()
    llm.will(calls((name, arguments)))
    await pupil.say("/ask go")
    assert await pupil.learner() != before
    await pupil.press(
        next((m, data) for m in pupil.seen() for data in m.buttons.values() if "write.undo" in data)
    )
    assert await pupil.learner() == before


async def test_a_theme_shows_its_own_cards_even_after_the_quiz(learner):
    await learner.say("/add scope | 范围")
    await learner.say("/quiz")
    await learner.finish()
    told = await learner.say("/learn 会议")
    assert "Can everyone see my screen? 👀" in told and "on track" not in told and "scope" not in told
    assert (await learner.card("see my screen")).progress.due_day is None
    assert "Can everyone see my screen? 🆕" in await learner.tap("Study the 👀")
    for name in ("闲聊", "閒聊", "small talk cards"):
        assert "Today: small talk" in await learner.say(f"/learn {name}")


async def test_a_reader_of_traditional_chinese_gets_it_throughout(world):
    mei = world.on_telegram(language="zh-hant")
    await mei.say("/start")
    await mei.tap("臺北")
    await mei.tap("入門卡組")
    assert "我們有望按計劃" in mei.last.text
    await mei.say("/quiz")
    assert "完成：答對 5" in await mei.finish()
    for text in (
        "/cards 計劃",
        "/how 我們比計劃晚了",
        f"/phrases {TEXT}",
        "/check I has plan.",
        "scope 是什麼意思",
    ):
        assert "計劃" in await mei.say(text) or "計劃" not in text
    await mei.say("/rehearse")
    await mei.tap("提示")
    for name in CATALOGUE.commands:
        await mei.say(f"/{name}")
    shown = [text for message in mei.seen() for text in (message.text, *message.buttons) if text != "简体"]
    assert [text for text in shown if in_script_of(TRADITIONAL, text) != text] == []


async def test_their_own_cards_are_never_converted(learner):
    await learner.say("/settings language zh-hant")
    await learner.say("/add 学生 | がくせい")
    assert "学生" in await learner.say("/cards がくせい")


async def test_a_newcomer_is_answered_in_the_chinese_that_they_write(world):
    assert "你在哪裡" in await world.on_telegram().say("哈囉，早安")
