import io
import json
import warnings
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.errors import Refusal
from core.plan import goal, rules
from core.plan.day import plans
from tests.fakes.model_server import calls, says

FIRST = "We're on track to finish by Friday."


async def set_goal(person):
    told = await person.say("/goal 10 April")
    await person.tap("Subjects")
    await person.say("数学3，English 1")
    await person.tap("Minutes")
    await person.say("60 0")
    return told


async def test_a_goal_gives_a_pace_and_a_plan_that_joins_the_morning(world, person):
    await person.onboard()
    assert "you need 19 new a day" in await set_goal(person)
    assert "That's enough" in await person.tap("New cards a day")
    await world.wait(86400)
    await world.wait_until("08:00")
    told = person.last.text
    assert "1. Due reviews · 3 min" in told and "2. 数学 · 40 min" in told and "by rules" in told
    await person.tap("Start the review")
    await person.finish()
    assert "3 of 60" in await person.say("/plan")
    assert "43 of 60" in await person.tap("Done: 2")
    assert "➡️ 3. English" in await person.tap("Move to tomorrow")
    await world.wait(4 * 86400)
    assert "day off" in await person.say("/plan")


@pytest.mark.parametrize(
    ("blocks", "author"),
    [
        ([("English", 15), ("数学", 45)], "notes by your model"),
        ([("English", 15), ("数学", 50)], "no version"),
        ([("English", 15), ("数学", 40), ("", 5)], "no version"),
    ],
)
async def test_a_model_only_arranges_and_two_requests_give_one_plan(world, llm, pupil, blocks, author):
    await set_goal(pupil)
    llm.will(
        [0.1, *says(json.dumps({"blocks": [{"subject": s, "minutes": m, "note": "Go"} for s, m in blocks]}))]
    )
    await pupil._write("/plan")
    await pupil.say("/plan")
    assert pupil.seen()[-2].text == pupil.last.text and author in pupil.last.text
    assert await world.db.run(plans.count) == len(llm.requests) == 1


@given(
    st.integers(0, 720),
    st.integers(0, 2000),
    st.dictionaries(st.sampled_from("abcdefgh"), st.floats(0.1, 300), min_size=1),
    st.dictionaries(st.sampled_from("abcz"), st.integers(0, 900)),
)
def test_a_plan_is_its_budget_with_reviews_first(budget, due, needs, had):
    slices = rules.divide(budget, due, needs, had)
    assert sum(piece.minutes for piece in slices) == budget and all(piece.minutes > 0 for piece in slices)
    assert [n for n, piece in enumerate(slices) if piece.subject == rules.REVIEW] == [0] * bool(
        budget and due
    )


def test_days_are_read_or_refused():
    today = date(2027, 3, 1)
    for text in ("2027-06-07", "2027/6/7", "6月7日", "２０２７年６月７日", "7 June", "Jun 7th, 2027"):
        assert goal.parse_day(text, today) == date(2027, 6, 7)
    assert goal.parse_day("1 Feb", today) == date(2028, 2, 1)
    for text in ("6/7", "06/07/2027", "2020-01-01", "2027-02-30", "soon"):
        with pytest.raises(Refusal):
            goal.parse_day(text, today)


async def test_a_problem_returns_like_a_card_and_stays_out_of_lessons(world, learner):
    await learner.say("/mistakes Solve |x| = 2, x > 0 | 2 | maths | absolute value | rushed")
    assert "maths · absolute value · rushed" in await learner.say("/mistakes")
    assert "Solve" not in await learner.say("/learn")
    await world.wait(86400)
    await learner.say("/review")
    assert "6 right" in await learner.finish() and (await learner.card("Solve |x|")).progress.correct == 1


async def test_a_card_that_keeps_failing_is_explained_and_not_drilled(world, learner):
    for _ in range(3):
        await world.wait(20 * 86400)
        await learner.say("/review")
        while prompt := await learner.prompt():
            await learner.say(FIRST.replace("by", "in") if FIRST in prompt.accepted else prompt.accepted[0])
            if "Next" in learner.last.buttons:
                await learner.tap("Next")
    assert any("The preposition trips you up" in message.text for message in learner.seen()[-3:])
    assert (await learner.card(FIRST)).progress.attempts == 2 + 2 + 1
    assert "in 7 days" in await learner.tap("Rest it")


async def test_moods_and_notes_take_a_tap_or_a_line(learner):
    await learner.say("/mood")
    assert "Good" in await learner.tap("Good") and "Down" in await learner.say("/mood 今天好累")
    await learner.say("/note demo: Thursday")
    assert "demo: Thursday" in await learner.say("/note")


async def test_the_report_is_two_pictures_and_comes_on_monday(world, learner):
    await learner.say("/quiz")
    await learner.finish()
    await learner.say("/settings language zh")
    await world.wait(7 * 86400)
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        await world.wait_until("12:30")
    week, trends = [message for message in learner.seen() if message.file]
    assert "3月1日至3月7日" in week.text and "答对率：100%" in week.text
    assert Image.open(io.BytesIO(trends.file)).size == (1080, 1350)


async def test_the_plan_is_reachable_by_tools(llm, pupil):
    llm.will(
        calls(
            ("set_goal", {"subjects": "maths", "minutes": "40"}),
            ("mark_block", {"block": 1, "state": "done"}),
        ),
        calls(("start_focus", {}), ("weekly_report", {}), ("todays_plan", {})),
    )
    assert "maths: Done" in await pupil.say("go") and '"plan_completion": 100' in llm.results[3]
    for message in [message for message in pupil.seen() if "Undo" in message.buttons][::-1]:
        assert "Undone" in await pupil.press((message, message.buttons["Undo"]))
    assert "Subjects: not set" in await pupil.say("/goal")
