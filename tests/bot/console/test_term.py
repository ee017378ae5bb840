"""Four weeks of a class, from an empty installation. Set CONSOLE_SCREENSHOTS to a folder to see its pages."""

import os
import re
from pathlib import Path

import pytest

from bot.wording import wording
from tests.fakes.browser import DESKTOP, PHONE
from tests.fakes.classroom import open_item
from tests.fakes.speech import spoken

DAY = 86400
SCREENSHOTS = os.environ.get("CONSOLE_SCREENSHOTS")
DECK = """English,中文,tags
We are behind schedule.,我们进度落后了。,Status
The release is on track.,发布进展顺利。,Status
I am waiting for the client.,我在等客户。,Status
Could you send me the file?,你能把文件发给我吗？,Requests
Could we move the meeting?,我们能改一下会议时间吗？,Requests
Please keep me posted.,有进展请告诉我。,Requests
"""
PAPER = """一、单项选择
1. She ___ the report yesterday.
A. finish   B. finished   C. finishes
2. We ___ here since May.
A. have worked   B. work   C. are working
3. He ___ when I called.
A. drives   B. has driven   C. was driving
4. They ___ it tomorrow.
A. shipped   B. will ship   C. have shipped
参考答案
1-4 BACB
"""
RUBRIC = "道歉: sorry / apologise 2分\n说明原因 4分\n语法正确 3分\n结构清晰 1分"
ESSAYS = (
    "Dear client, I am sorry for the delay. Our supplier have a problem with the machine."
    " We will ship on Friday.",
    "Hello. The manager want to thank you for your order. He have many work to do. See you next week.",
)
SPEECH = "Yesterday I finished the report. Today I will call the client."
PARTS = (
    "class",
    "answers",
    "homework",
    "marks",
    "lessons",
    "deck",
    "questions",
    "concepts",
    "people",
    "fairness",
    "settings",
)


class Term:
    def __init__(self, world, desk, language, width):
        self.world, self.desk, self.width, self.t = world, desk, width, wording(language)
        self.teacher = world.on_telegram(10, language)
        self.pupils = [world.on_telegram(number, language) for number in (11, 12, 13)]
        self.told = {}  # By pupil and homework: the marks, and out of how many.

    async def look(self, name):
        for width in (DESKTOP + PHONE - self.width, self.width):
            await self.desk.page.set_viewport_size({"width": width, "height": 800})
            assert await self.desk.page.evaluate("document.documentElement.scrollWidth") <= width, name
            if SCREENSHOTS:
                path = Path(SCREENSHOTS) / f"{self.t.language}-{width}-{name}.png"
                await self.desk.page.screenshot(path=path, full_page=True)

    def pattern(self, key, **details):
        """The wording, with a group for each figure."""
        figures = {name: f"9{place}9" for place, name in enumerate(("score", "count"))}
        pattern = re.escape(self.t(key, **figures | details))
        for name, figure in figures.items():
            pattern = pattern.replace(figure, rf"(?P<{name}>[\d.]+)")
        return pattern

    def note_total(self, pupil, title, said):
        found = re.search(self.pattern("homework-done"), said) or re.search(
            self.pattern("homework-stands-at", title=title), said
        )
        self.told[f"User{pupil.id}", title] = (float(found["score"]), float(found["count"]))

    def note_mark(self, pupil, title):
        pattern = self.pattern("work-marked", title=title, marks="909/919")
        [found] = filter(None, (re.search(pattern, message.text) for message in pupil.seen()))
        self.told[f"User{pupil.id}", title] = (float(found["score"]), float(found["count"]))

    async def join(self, pupil, link):
        await pupil.say(f"/start {link.split('=')[-1]}")
        await pupil.tap(self.t("join-class"))

    async def answer_questions(self, pupil, title, misses):
        said = await pupil.tap(self.t("start"))
        while item := await open_item(pupil):
            wrong = next(letter for letter in item.lettered_options if letter != item.right_letter)
            said = await pupil.say(wrong if misses > 0 else item.right_letter)
            misses -= 1
        self.note_total(pupil, title, said)

    async def study(self, *pupils):
        for pupil in pupils:
            await pupil.say("/learn")
            await pupil.say("/quiz")
            await pupil.finish()

    async def next_week(self):
        await self.world.wait(7 * DAY - 3 * 3600)
        await self.world.wait_until("12:30")
        digest = self.teacher.last.text
        await self.desk.enter(self.teacher)
        return digest


async def open_the_class(term):
    desk, teacher, t = term.desk, term.teacher, term.t
    await teacher.say(f"/start {term.world.announced[-1].split('=')[-1]}")
    await teacher.say("Shanghai")
    await teacher.say("/settings morning off")
    await desk.sign_in(teacher)
    await term.look("home")
    await desk.submit("new-class", class_name="商务英语 1")
    link = await desk.page.locator("#pupil-link .way").input_value()
    await desk.upload("cards", "Unit 1.csv", DECK.encode("gbk"))
    await term.look("deck-preview")
    await desk.submit("import-them")
    assert t("questions-read", count=4, total=4) in await desk.upload(
        "questions", "Tenses.txt", PAPER.encode()
    )
    await term.look("bank-preview")
    await desk.submit("import-them")
    return link


@pytest.mark.parametrize(("language", "width"), [("en", DESKTOP), ("zh", PHONE)])
async def test_a_term_ends_with_the_marks_that_pupils_were_told(world, models, desk, language, width):
    await world.restart(access="invite")
    vars(world.services)["text_models"] = models
    await world.wait_until("12:30")
    await desk.page.set_viewport_size({"width": width, "height": 800})
    term = Term(world, desk, language, width)
    t = term.t
    keen, shaky, late = term.pupils

    link = await open_the_class(term)
    await term.join(keen, link)
    await term.join(shaky, link)
    await desk.set_homework("Tenses", 4, "Week 1")
    await term.join(late, link)
    await world.wait(1)
    for misses, pupil in enumerate(term.pupils):
        await term.answer_questions(pupil, "Week 1", 2 * misses)
    await term.study(*term.pupils)
    await desk.go("answers")
    await desk.submit("filter", column_pupil="User12", column_state=t("result-missed"))
    await desk.submit("give-partial", await desk.unfold(t("mark-again")))
    term.note_total(shaky, "Week 1", shaky.last.text)

    assert t("digest-active", count=3, total=3) in await term.next_week()
    await desk.set_task("Tell a client of a delay.", RUBRIC, title="Week 2")
    for pupil, essay in zip(term.pupils, ESSAYS, strict=False):
        await pupil.tap(t("start"))
        await pupil.say(essay)
        assert t("pattern-agreement") in await pupil.tap(t("hand-in"))
    await term.study(keen, shaky)

    digest = await term.next_week()
    assert t("marks-for-you", count=2) in digest and t("name-of-agreement") in digest
    assert t.labelled("digest-stalled", "User11") not in digest.replace("User13", "") and "User13" in digest
    await desk.go("marks")
    await term.look("marking")
    drafts = [
        [await field.get_attribute("placeholder") for field in await essay.locator("[name=point]").all()]
        for essay in await desk.page.locator("article").all()
    ]
    sound, weak = (sum(map(float, points[:3])) for points in drafts)
    assert sound > weak and [points[3] for points in drafts] == ["", ""]
    await desk.type_mark("1")
    await desk.type_mark("\t3.5\tSay why it is late.")
    assert t("no-doubts") in await desk.text() and "Say why it is late." in shaky.last.text
    for pupil in (keen, shaky):
        term.note_mark(pupil, "Week 2")
    assert term.told["User11", "Week 2"] == (round(sound + 1, 1), 10)
    await desk.go("class")
    errors = await desk.page.locator(".error").first.inner_text()
    assert t("name-of-agreement") in errors and "User" not in errors
    await desk.submit("draw-from-errors")
    await desk.submit("approve")
    assert t("mend-it") in await desk.link(t("practice-paper"))
    await term.look("paper")
    await desk.set_task("Give your stand-up.", "Says today's plan\nFluency", "recording", "Week 3")
    await keen.tap(t("start"))
    await keen.speak(spoken(SPEECH))
    await keen.tap(t("hand-in"))
    assert "call the client" in await desk.go("marks")
    player = desk.page.locator("audio")
    assert await player.evaluate("async audio => { await audio.play(); return audio.duration }") > 2
    await desk.type_mark()
    term.note_mark(keen, "Week 3")

    await term.next_week()
    await desk.set_homework("Tenses", 3, "Week 4")
    for misses, pupil in enumerate((keen, shaky)):
        await term.answer_questions(pupil, "Week 4", misses)
    await term.study(keen, shaky)
    for part in PARTS:
        await desk.go(part)
        await term.look(part)
    await desk.go("class")
    totals = await desk.download("homework-marks")
    answers = await desk.download("all-answers")
    await desk.link("User12")
    await term.look("pupil")
    report = await desk.link(t("progress-report"))
    assert "3.5/10" in report and "Say why it is late." in report and "User11" not in report
    await desk.page.emulate_media(media="print")
    await term.look("report")

    marked = (row for row in totals if row["marks"])
    assert {(r["pupil"], r["homework"]): (float(r["marks"]), float(r["out_of"])) for r in marked} == term.told
    for (pupil, title), told in term.told.items():
        rows = [row for row in answers if (row["pupil"], row["homework"]) == (pupil, title)]
        assert tuple(sum(float(row[name]) for row in rows) for name in ("marks", "out_of")) == told
    quiz = "quiz" if language == "en" else t("origin-quiz")
    for pupil in term.pupils:
        quizzed = [row for row in answers if (row["pupil"], row["source"]) == (f"User{pupil.id}", quiz)]
        assert [row["answer"] for row in quizzed] == [review.answer for review in await pupil.reviews()] != []
