"""A teacher at the console, in Chromium. Everything is found by its wording, as a person would find it."""

import csv
import io
import shutil
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from bot.console.server import listening
from bot.wording import wording
from core.classroom import results

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")  # The lightest first.
PHONE = 390
DESKTOP = 1280
CSV_COLUMNS = {*results.ANSWER_COLUMNS, *results.HOMEWORK_COLUMNS}


class Desk:
    def __init__(self, world, page, running):
        self._running = running
        self.world, self.page, self.t = world, page, wording("en")

    async def sign_in(self, person):
        if not self.world.services.http_port:  # A restart brings other services.
            await self._running.enter_async_context(listening(self.world.services))
        await self.page.goto((await person.say("/console")).split()[-1])
        self.t = wording((await person.learner()).language)

    async def enter(self, person, title=""):
        await self.sign_in(person)
        await self.follow(self.page.locator("main p.card a", has_text=title).first)

    async def follow(self, target):
        async with self.page.expect_navigation():
            await target.click()
        await self.world.settle()
        return await self.text()

    async def link(self, name, within=None):
        return await self.follow((within or self.page.locator("main")).get_by_role("link", name=name).first)

    async def go(self, part):
        return await self.follow(
            self.page.locator("nav").get_by_role("link", name=self.t(f"nav-{part}"), exact=True)
        )

    async def text(self):
        return await self.page.locator("main").inner_text()

    async def unfold(self, title, within=None):
        """Returns what is under it."""
        summary = (within or self.page).locator("summary", has_text=title).first
        folded = summary.locator("..")
        if await folded.get_attribute("open") is None:
            await summary.click()
        return folded

    def field(self, key, within=None):
        return (within or self.page).get_by_label(self.t(key)).first

    async def submit(self, key, within=None, **fields):
        """Each field by the key of its label, with `_` for `-`."""
        for name, value in fields.items():
            field = self.field(name.replace("_", "-"), within)
            is_a_list = await field.evaluate("field => field.tagName") == "SELECT"
            await (field.select_option(label=value) if is_a_list else field.fill(str(value)))
        return await self.follow(
            (within or self.page).get_by_role("button", name=self.t(key), exact=True).first
        )

    async def confirm(self, key, within=None):
        folded = await self.unfold(f"{self.t(key)}…", within)
        return await self.follow(folded.get_by_role("button"))

    async def add_question(self, text, *answers, concept="tenses", kind="choice"):
        await self.go("questions")
        form = await self.unfold(self.t("add-question"))
        await form.get_by_role("textbox", name=self.t("column-question"), exact=True).fill(text)
        fields = {"question_format": self.t(f"format-{kind}"), "question_answers": "\n".join(answers)}
        return await self.submit("save", form, nav_concepts=concept, **fields)

    async def homework_form(self, concept, count, title=""):
        await self.go("homework")
        form = await self.unfold(self.t("new-questions"))
        for ticked in await form.get_by_role("checkbox", checked=True).element_handles():
            await ticked.uncheck()
        await form.get_by_label(concept, exact=True).check()
        await self.field("homework-count", form).fill(str(count))
        await self.field("homework-title", form).fill(title)
        return form

    async def set_homework(self, concept, count, title=""):
        told = await self.submit("set-homework", await self.homework_form(concept, count, title))
        await self.world.wait(1)
        return told

    async def set_task(self, task, rubric, medium="essay", title=""):
        await self.go("homework")
        form = await self.unfold(self.t("new-task"))
        fields = {"task_medium": self.t(f"medium-{medium}"), "homework_title": title}
        await self.submit("set-task", form, task_text=task, task_rubric=rubric, **fields)
        await self.world.wait(1)

    async def upload(self, contents, name, content):
        await self.go("deck" if contents == "cards" else "questions")
        form = await self.unfold(self.t(f"upload-{contents}"))
        await self.field("upload-file", form).set_input_files(
            {"name": name, "mimeType": "", "buffer": content}
        )
        return await self.submit("see-preview", form)

    async def type_mark(self, keys=""):
        """With the keyboard alone, from where the page puts the cursor."""
        await self.page.wait_for_function("() => document.activeElement.type == 'number'")
        for place, typed in enumerate(keys.split("\t")):
            if place:
                await self.page.keyboard.press("Tab")
            await self.page.keyboard.type(typed)
        async with self.page.expect_navigation():
            await self.page.keyboard.press("Enter")
        await self.world.settle()

    async def download(self, key):
        async with self.page.expect_download() as coming:
            await self.page.get_by_role("link", name=self.t(key), exact=True).click()
        content = Path(await (await coming.value).path()).read_text("utf-8-sig")
        headings, *rows = csv.reader(io.StringIO(content))
        if self.t.language != "en":
            names = {self.t(f"csv-{name}"): name for name in CSV_COLUMNS}
            headings = [names[heading] for heading in headings]
        return [dict(zip(headings, row, strict=True)) for row in rows]


@pytest.fixture
async def desk(world):
    if not (chromium := next(filter(None, map(shutil.which, BROWSERS)), None)):
        pytest.skip("Chromium is not on the PATH")
    async with AsyncExitStack() as running, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": DESKTOP, "height": 800})
        yield Desk(world, page, running)
        await browser.close()
