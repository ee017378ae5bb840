import re

from playwright.async_api import expect

from bot.console.server import listening
from bot.console.visit import PAGES
from core.classroom import access, roster
from core.classroom.store import responses
from tests.fakes.browser import PHONE
from tests.fakes.classroom import open_class, open_item, signed_in, sit
from tests.fakes.model_server import says

MARKUP = '=1+1<script>alert("x")</script>'


async def test_placement_path_and_profile_with_no_class(person):
    await person.onboard()
    await person.say("/placement")
    asked, told = await sit(person, lambda item: item.concepts != ("prepositions",))
    assert (
        len(asked) == 15 and len({item.concepts for item in asked}) >= 10 and "Gaps: Prepositions\n" in told
    )
    path = await person.say("/path")
    assert "1. Prepositions" in path and "your choice" in path
    await person.tap("Choose my own")
    assert "Conditionals  your choice" in await person.tap("Conditionals")
    assert "Prepositions 0/1" in await person.say("/me") and "start with: Prepositions" in await person.say(
        "/plan"
    )
    await person.say("/path")
    assert "explaining comes before" in await person.tap("Next step")
    assert "🆕" in await person.tap("Next step")


async def test_distress_during_a_test_is_heard(learner):
    await learner.say("/placement")
    assert "988" in await learner.say("I want to kill myself")


async def test_the_weekly_test_explains_before_it_tests_again(world, learner):
    for _ in range(2):  # One placement is too short to reach every concept.
        await learner.say("/placement")
        await sit(learner, lambda item: False)
    await learner.say("/settings test on")
    await world.wait(4 * 86400 + 20 * 3600)
    await world.wait_until("12:30")
    assert "weekly test" in learner.last.text
    await learner.say("/path")
    await learner.press(
        learner.button("Start") if "Start" in learner.last.buttons else (learner.last, "test.weekly")
    )
    await sit(learner)
    assert any("💡" in message.text for message in learner.seen()[-8:])


async def test_in_a_browser_from_sign_in_to_a_changed_heat_map(world, desk, teacher, member):
    rival = await open_class(world, 20, -200)
    page = desk.page
    await page.set_viewport_size({"width": PHONE, "height": 800})
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    await desk.enter(teacher)
    link = teacher.last.text.split()[-1]
    cell = page.locator('td[data-concept="risk"]').last
    await expect(cell).to_have_text("·")
    assert "1 not handed in" in await desk.set_homework("Risk", 3)
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE

    await member.tap("Start")
    assert "handed in: 3 of 3" in (await sit(member))[1]
    await desk.go("class")
    assert int(await cell.locator("b").inner_text()) > 80

    await desk.sign_in(rival)
    assert (await page.goto(f"{world.services.console_url}/admin/classes/1")).status == 404
    assert (await page.goto(link)).status == 401
    assert all(url.startswith(world.services.console_url) for url in fetched)


async def test_every_page_is_closed_to_others_and_every_form_needs_its_token(world, console):
    async with signed_in(await open_class(world, 20, -200)) as rival:
        for path, method, _ in PAGES:
            address, form = re.sub("{.*?}", "1", path), {"x": "1"} if method == "POST" else {}
            if "/classes/" in path or "/system" in path:
                await rival(address, 403 if "/system" in path else 404, **form)
            if form:
                await console(address, 403, token="forged")
    await world.wait(access.SIGN_IN_SECONDS)
    assert "/console" in await console("", 401)
    assert "for teachers" in await world.on_telegram(11).say("/console")


async def test_questions_doubtful_marks_lessons_and_exports(world, console, member):
    await console(
        "/questions",
        format="open",
        text=MARKUP,
        answers="says sorry: sorry\nthe delay: two days",
        concepts="apologies",
        level="2",
    )
    await console(
        "/questions", format="choice", text="Pick", answers="right\nwrong", concepts="apologies", level="1"
    )
    assert "from 2 to 8" in await console(
        "/questions", 400, format="choice", text="Pick", answers="one", concepts="x", level="1"
    )
    assert "circle" in await console("/concepts", 400, name="modal verbs", prerequisites="conditionals")
    await console("/homework", concepts="apologies", count="2", due="2027-03-03")
    await world.wait(1)
    await member.say("/homework")
    await member.tap("Start")
    for _ in range(2):
        told = await member.say("wrong" if (await open_item(member)).options else MARKUP)
    assert "1 more waits" in told
    [waiting] = await world.db.run(responses.where, responses.c.doubtful)
    assert "&lt;script&gt;" in await console("/marks")
    await console(f"/marks/{waiting.id}", score="50")
    await world.settle()
    assert "gave 50%" in member.last.text and "Nothing waits" in await console("/marks")
    assert "5 answers" in await console("/lessons", 400, x="1")
    await console("/homework", concepts="risk", count="5", due="2027-03-03")
    await world.wait(1)
    await member.tap("Start")
    await sit(member, lambda item: False)
    await console("/lessons", x="1")
    assert "Draft" in await console("/lessons/1/slides")
    await console("/lessons/1", outline=f"Sorry\n{MARKUP}", approve="1")
    assert "Draft" not in await console("/lessons/1/paper") and "'=1+1" in await console(
        "/export/answers.csv"
    )
    for _language in ("en", "zh"):
        for path, method, _ in PAGES:
            if method == "GET" and not re.search("/system|/recordings", path):
                assert "<script" not in await console(
                    re.sub("{.*?}", "1", path.replace("{learner_id}", "2").replace("{what}", "mastery.csv"))
                )
        await console("/admin/language", x="1")
    assert "Approved a lesson" in await console("/settings") and "<td>User11" not in await console(
        "/fairness"
    )


async def test_a_teacher_sees_only_the_classs_results_and_steers(world, llm, teacher, member):
    await member.say("/add our secret plan | 机密")
    await member.say("/learn")
    await member.say("/quiz")
    await member.finish()
    await llm.connect(member)
    async with listening(world.services), signed_in(teacher) as console:
        [seat] = await roster.seats_in(world.db, 1)
        assert len(seat.profile.observations) == 4
        await console("/deck/copy", x="1")
        assert (await roster.seats_in(world.db, 1))[0].profile.mastery == seat.profile.mastery
        assert "a new card" in await console("/deck", text="a new card", meaning="新", concepts="risk")
        await console("/skills/attach", questions="-1")
        await member.say("hello there")
        assert "Lead with questions" in llm.sent
        await console("/settings", minutes="0", share="100")
        assert "your teacher allows" in await member.say("hello again")
        await member.say("/path")
        assert "Chosen by the learned policy" in await member.tap("Next step")
        await console("/pupils/2", step="explain", concept="risk")
        await world.wait(1)
        assert "a way out" in await member.tap("Next step") and "teacher has chosen" in await console(
            "/pupils/2"
        )
        await member.in_group.say("/group leave")
        await console("/pupils/2", 404)


async def test_the_operator_reads_a_turn_only_once_it_is_shared(world, llm, pupil):
    owner = world.on_telegram(2)
    await owner.say(f"/start {world.announced[-1].split('=')[-1]}")
    llm.will(says("A private reply."))
    await pupil.say("a private question")
    async with listening(world.services), signed_in(owner) as console:
        assert "inbox" in await console("/admin/system")
        closed = await console("/admin/system/turns")
        assert "react" in closed and "private" not in closed
        await console("/admin/system/turns/1/replay", 404, x="1")
        await pupil.say("/trace")
        await pupil.press((pupil.last, "trace.share:1"))
        replayed = await console("/admin/system/turns/1/replay", x="1")
        assert "A private reply." in replayed and "#2" in replayed
