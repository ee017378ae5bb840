"""Every figure opens to its answers, and records do not change under the teacher."""

import asyncio

from playwright.async_api import expect

from core.classroom import standings
from core.classroom.store import homeworks, pupils, responses
from core.groups.store import groups
from tests.fakes.classroom import open_class, open_item, signed_in, sit


async def miss_a_quiz(pupil):
    await pupil.say("/learn")
    await pupil.say("/quiz")
    asked = []
    while prompt := await pupil.prompt():
        asked.append(prompt)
        await pupil.say("banana")
        if not await pupil.prompt() and "Next" in "".join(pupil.last.buttons):
            await pupil.tap("Next")
    return asked


async def assert_standings_are_true(world):
    def check(tx):
        for pupil in pupils.where(tx):
            group = groups.require(tx, pupil.group_id)
            assert standings.of(tx, group, pupil) == standings.worked_out(tx, group, pupil)

    await world.db.read(check)


async def test_quiz_answers_are_listed_remarked_and_outlive_their_card_and_deck(world, desk, teacher, member):
    asked = await miss_a_quiz(member)
    await desk.enter(teacher)
    row = desk.page.locator("tr", has_text="User11")
    assert "0%" in await row.inner_text()
    listed = await desk.follow(row.locator("td[data-concept] a:has(b)").first)
    assert "banana" in listed and "03-01" in listed and "Daily study" in listed
    listed = await desk.submit("filter", column_concept="All")
    assert f"{len(asked)} answers" in listed
    for prompt in asked:
        assert prompt.cue in listed and prompt.accepted[0] in listed

    own_reviews = await member.reviews()
    oldest = desk.page.locator("article").last
    await desk.unfold("Change the mark", oldest)
    assert "marked by a teacher" in await desk.submit("give-correct", oldest)
    assert "gave 100%" in member.last.text and "banana" in member.last.text
    assert "1 answer " in await desk.submit("filter", column_state="Right")
    assert await member.reviews() == own_reviews

    await desk.go("class")
    before = await desk.download("all-answers")
    await desk.go("deck")
    await desk.submit("copy-deck")
    await desk.field("search-cards").fill(asked[0].accepted[0])
    async with desk.page.expect_navigation():
        await desk.page.keyboard.press("Enter")
    await desk.submit("save", await desk.unfold(asked[0].accepted[0]), field_meaning="另一个意思")
    await desk.confirm("delete", await desk.unfold(asked[0].accepted[0]))

    world.api.admins.add(12)
    other_admin = world.on_telegram(12)
    await other_admin.in_group.say("/group setup")
    await other_admin.tap("Deck")
    assert "only its teachers" in await other_admin.tap("Workplace English")
    await teacher.say("/add ship it | 发布")
    await teacher.in_group.say("/group setup")
    await teacher.tap("Deck")
    await teacher.tap("My cards")
    await desk.go("class")
    assert await desk.download("all-answers") == before
    await expect(row.locator("td[data-concept] b").first).to_be_visible()
    await assert_standings_are_true(world)


async def test_an_answer_belongs_to_the_question_as_it_was_asked(world, desk, teacher, member):
    await desk.enter(teacher)
    for number in range(5):
        await desk.add_question(f"Question {number}", f"right {number}", "wrong", "worse")
    await desk.set_homework("tenses", 5)
    await member.tap("Start")
    await sit(member, lambda item: False)
    await desk.go("lessons")
    await desk.submit("draw-lesson")
    await desk.submit("approve")
    paper = await desk.link("Practice paper")
    for question, key in zip(
        *[await desk.page.locator(part).all_inner_texts() for part in (".paper li", ".key li")], strict=True
    ):
        assert key[0] in "ABC" and key in question and "right" in key
    paper_address = desk.page.url

    await desk.set_homework("tenses", 4, "Again")
    await member.tap("Start")
    shown = await open_item(member)
    await desk.go("questions")
    await desk.submit(
        "save", await desk.unfold(shown.question.text), question_answers="new\nother\nthird\nfourth"
    )
    assert "✅" in await member.tap(shown.right_letter)

    being_asked = await open_item(member)
    for text in (being_asked.question.text, "Question 3"):
        await desk.confirm("delete", await desk.unfold(text))
    assert "✅" in await member.tap(being_asked.right_letter)
    assert "handed in: 3 of 3" in (await sit(member))[1]
    await desk.go("homework")
    assert "3/3" in await desk.link("Again")
    assert shown.right_answer in await desk.link("3/3")
    await desk.page.goto(paper_address)
    assert await desk.text() == paper


async def test_homework_is_set_once_listed_for_good_and_reaches_late_joiners(world, desk, teacher, member):
    await desk.enter(teacher)
    form = await desk.homework_form("Risk", 2, "First")
    async with desk.page.expect_navigation():
        await form.get_by_role("button").dblclick()
    async with signed_in(teacher) as console:
        again = {"concepts": "risk", "count": "2", "title": "First", "due": "2027-03-04"}
        await asyncio.gather(console("/homework", **again), console("/homework", **again))
        assert await world.db.read(homeworks.count) == 1
        await world.wait(1)
        await member.tap("Start")
        await sit(member)
        for number in range(10):
            await console("/homework", **again | {"title": f"Later {number}"})
    assert "First" not in await desk.go("homework")
    assert "1 handed in" in await desk.link("▶")
    assert "2/2" in await desk.link("First")
    first = desk.page.url

    await member.in_group.say("/group leave")
    await world.wait(60)
    await member.in_group.say("/group join")
    await desk.page.reload()
    assert "2/2" in await desk.text()
    assert "And 5 more" in await member.say("/homework") and "Later 9" in await member.tap("▶")

    late = world.on_telegram(13)
    await late.in_group.say("/group join")
    await world.wait(1)
    assert any("Homework: First. 2 questions" in message.text for message in late.seen())
    await desk.page.reload()
    assert "User13\tnot handed in\t–" in await desk.text()

    await late.press(next((m, m.buttons["Start"]) for m in late.seen() if "First" in m.text))
    await expect(desk.page.get_by_role("button", name="Withdraw")).to_be_hidden()
    await desk.confirm("withdraw")
    assert "withdrawn" in await late.tap("I don't know")
    await desk.page.goto(first)
    assert "2/2" in await desk.text()
    await assert_standings_are_true(world)


async def test_an_unmarked_answer_is_no_zero_and_a_mark_at_night_is_told_by_day(world, desk, teacher, member):
    await desk.enter(teacher)
    await desk.add_question(
        "Apologise.", "says sorry: sorry", "the delay: two days", concept="notes", kind="open"
    )
    await desk.set_homework("notes", 1)
    await member.tap("Start")
    assert "0 of 0" not in await member.say("Sorry, we are late.")
    await desk.go("homework")
    assert "handed in\t1 to mark" in await desk.link("notes")
    await desk.go("class")
    [unmarked] = await desk.download("homework-marks")
    assert (unmarked["marks"], unmarked["waiting"]) == ("", "1")

    await world.wait_until("23:30")
    await desk.enter(teacher)
    await desk.go("marks")
    before = len(member.seen())
    await desk.type_mark("70\tSay how late.")
    assert len(member.seen()) == before
    await world.restart()
    await world.wait_until("08:00")
    [told] = [message.text for message in member.seen()[before:] if "gave 70%" in message.text]
    assert "Say how late." in told and "0.7 of 1" in told
    await world.wait_until("12:30")
    assert sum("gave 70%" in message.text for message in member.seen()) == 1


async def test_two_classes_count_one_pupil_and_a_new_teacher_finds_nothing_of_the_last(
    world, desk, teacher, member
):
    second = await open_class(world, 20, -200)
    in_second = member.in_group
    in_second.CHAT = -200
    await in_second.say("/group join")
    await member.say("/placement")
    asked, _ = await sit(member)
    quizzed = await miss_a_quiz(member)
    for each in (second, teacher):
        await desk.enter(each)
        assert f"{len(asked) + len(quizzed)} answers" in await desk.go("answers")
    own = await world.db.read(responses.count, ~responses.c.is_copy)
    assert own == len(asked)

    await desk.set_homework("Risk", 1, "Her secret plan")
    log = await desk.go("settings")
    assert "User10 Set homework: Her secret plan" in log
    closing = await desk.unfold("Close the class")
    await closing.get_by_role("checkbox").check()
    await desk.submit("close-class", closing)
    successor = await open_class(world, 30, -100)
    await member.in_group.say("/group join")
    await desk.enter(successor)
    assert "secret plan" not in await desk.go("settings") + await desk.go("homework")
    assert "0 answers" in await desk.go("answers") and "no homework" in await member.say("/homework")
    assert await world.db.read(responses.count, ~responses.c.is_copy) == own


async def test_few_answers_make_no_gap_and_namesakes_are_told_apart(world, desk, teacher):
    world.api.names = {11: ("Wei", "Zhang"), 12: ("Wei", "Li"), 13: ("Wei", "Li")}
    class_ = [world.on_telegram(number) for number in world.api.names]
    for pupil in class_:
        await pupil.in_group.tap("Join the class")
    await desk.enter(teacher)
    await desk.set_homework("Risk", 1)
    await class_[0].tap("Start")
    await sit(class_[0], lambda item: False)
    await desk.set_homework("Planning", 5)
    for pupil in class_[:2]:
        await pupil.tap("Start")
        await sit(pupil, lambda item, pupil=pupil: pupil is class_[0])
    page = await desk.go("class")
    [gap] = await desk.page.locator(".gap").all_inner_texts()
    assert "Planning" in gap and "50% (5/10)" in gap
    assert await desk.page.locator("thead span").first.inner_text() == "Planning"
    await expect(desk.page.locator('td.thin[data-concept="risk"] small').first).to_have_text("1")
    assert all(name in page for name in ("Wei Zhang", "Wei Li #3", "Wei Li #4"))

    await desk.link("Wei Li #3")
    assert "李伟（大）" in await desk.submit("rename", given_name="李伟（大）")
    await desk.go("class")
    rows = desk.page.locator("th[scope=row]")
    await desk.link("Overall")
    assert await rows.all_inner_texts() == ["李伟（大）", "Wei Zhang", "Wei Li"]
    await desk.link("Overall")
    assert await rows.all_inner_texts() == ["Wei Li", "Wei Zhang", "李伟（大）"]


async def test_the_markbook_follows_an_undo_and_never_holds_a_private_card(world, console, member):
    await member.say("/learn")
    await member.say("/quiz")
    first = await member.prompt()
    await member.say("banana")
    await member.tap("I was right")
    assert "marked by the pupil" in await console("/answers?result=right")
    await member.say("/undo")
    assert "banana" not in await console("/answers")
    await member.say(f"/cards {first.accepted[0]}")
    await member.tap("1")
    await member.tap("Make private")
    await member.say("/resume")
    await member.finish()
    listed = await console("/answers")
    assert "4 answers" in listed and first.cue not in listed
    await assert_standings_are_true(world)
