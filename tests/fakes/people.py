"""A running Mynah on a test clock, and the people who talk to it."""

import asyncio
import io
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import datetime, time
from zoneinfo import ZoneInfo

from rich.console import Console

from adapters.terminal.platform import LOCAL_LEARNER, Terminal
from bot.running.serving import serve_telegram
from bot.running.wiring import in_background, open_services, serving, settled
from bot.settings import Settings
from core.days import next_occurrence
from core.learners.store import find
from core.marking import prompts
from core.queues import inbox
from core.quiz.store import Phase, quizzes
from core.review.store import reviews, study_card, study_cards
from scheduler.tick import tick
from tests.fakes.bot_api import TOKEN


class FakeClock:
    def __init__(self):
        self.time = datetime(2027, 3, 1, 7, 0, tzinfo=ZoneInfo("Asia/Shanghai")).timestamp()

    def now(self):
        return self.time


@dataclass
class Seen:
    """A message as a person sees it."""

    text: str
    buttons: dict = field(default_factory=dict)
    file: bytes | None = None
    source: object = None


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.002)


class World:
    def __init__(self, folder, api, clock, **settings):
        self.folder, self.api, self.clock = folder, api, clock
        self.settings = {
            "data_dir": folder / "data",
            "telegram_bot_token": TOKEN,
            "telegram_api_url": api.url,
            "telegram_limits": False,
            "access": "open",
            "rate_limit": 0,
            "stt_model": "openai/whisper-base",
        } | settings
        self.announced = []
        self.discord = None
        self._running = AsyncExitStack()

    async def start(self):
        settings = Settings(_env_file=None, **self.settings)
        self.services = self._running.enter_context(open_services(settings, self.clock))
        self.db = self.services.db
        await self._running.enter_async_context(
            in_background(serve_telegram(self.services, self.announced.append))
        )
        await until(lambda: "telegram" in self.services.platforms)
        if self.discord:
            await self.discord.connect()

    async def stop(self):
        if self.discord:
            await self.discord.disconnect()
        await self._running.aclose()

    async def restart(self, **settings):
        await self.stop()
        self.settings |= settings
        await self.start()

    async def settle(self):
        await until(lambda: not self.api.updates)
        platforms = list(self.services.platforms)
        for platform in platforms * 2 if len(platforms) > 1 else platforms:  # One may give another work.
            await settled(self.services, platform)

    async def wait(self, seconds):
        self.clock.time += seconds
        await tick(self.db, self.services.platforms)
        await self.settle()

    async def wait_until(self, at, zone="Asia/Shanghai"):
        await self.wait(next_occurrence(self.clock.time, time.fromisoformat(at), zone)[1] - self.clock.time)

    def on_telegram(self, user_id=1, language="en"):
        return TelegramPerson(self, user_id, language)

    async def in_terminal(self, who=LOCAL_LEARNER):
        person = TerminalPerson(self, who)
        await self._running.enter_async_context(serving(self.services, person.terminal))
        return person


class Person:
    """Every action returns the text of the messages that it brought or changed."""

    async def _act(self, action):
        before = self.seen()
        await action
        await self.world.settle()
        news = [m for i, m in enumerate(self.seen()) if i >= len(before) or m.text != before[i].text]
        for message in news:
            print(f"{self.who} < {message.text} {list(message.buttons) or ''}")  # For `pytest -s`.
        return "\n\n".join(message.text for message in news)

    async def say(self, text):
        return await self._act(self._write(text))

    async def send_file(self, name, content):
        return await self._act(self._upload(name, content))

    async def speak(self, note):
        return await self._act(self._record(note))

    async def _record(self, note):
        await self._upload("voice-message.ogg", note)

    def button(self, label):
        """The latest button whose label holds this text."""
        found = (
            (m, data) for m in reversed(self.seen()) for name, data in m.buttons.items() if label in name
        )
        return next(found, None) or self._no_button(label)

    def _no_button(self, label):
        raise AssertionError(f"No button {label!r} under {self.last}")

    async def tap(self, label):
        return await self.press(self.button(label))

    async def press(self, button):
        return await self._act(self._press(*button))

    @property
    def last(self):
        return self.seen()[-1]

    async def onboard(self, place="Shanghai"):
        await self.say("/start")
        await self.say(place)
        return await self.tap("Starter pack")

    async def learner(self):
        return await self.world.db.run(find, self.who)

    async def card(self, text):
        cards = await self.world.db.run(study_cards, (await self.learner()).id)
        return min((s for s in cards if text in s.card.text), key=lambda s: len(s.card.text))

    async def reviews(self):
        mine = reviews.c.learner_id == (await self.learner()).id
        return await self.world.db.run(reviews.where, mine, order=[reviews.c.id])

    async def prompt(self):
        """The open prompt, which stands in for the learner's memory."""

        def read(tx):
            quiz = quizzes.get(tx, find(tx, self.who).id)
            if quiz and quiz.phase == Phase.ASKING:
                return prompts.build(study_card(tx, quiz.learner_id, quiz.item.card_id), quiz.item.ask)
            return None

        return await self.world.db.run(read)

    async def answer_rightly(self):
        prompt = await self.prompt()
        assert any(prompt.cue in message.text for message in self.seen()[-4:])
        return await self.say(prompt.accepted[0])

    async def finish(self):
        told = ""
        while await self.prompt():
            told = await self.answer_rightly()
        return told


def from_telegram(api, message):
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    file = message.get("document") or message.get("voice") or message.get("photo", [None])[0]
    buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
    return Seen(
        message.get("text") or message.get("caption", ""),
        buttons,
        file and api.files[file["file_id"]],
        message,
    )


class TelegramPerson(Person):
    def __init__(self, world, user_id, language):
        self.world, self.id, self.language, self.who = world, user_id, language, f"telegram:{user_id}"

    def seen(self):
        return [from_telegram(self.world.api, message) for message in self.world.api.chats[self.id]]

    @property
    def in_group(self):
        return TelegramMember(self.world, self.id, self.language)

    async def _post(self, **content):
        self.world.api.write(self.id, self.language, **content)

    async def send(self, **content):
        return await self._act(self._post(**content))

    async def _write(self, text):
        await self._post(text=text)

    async def _upload(self, name, content):
        await self._post(document=self.world.api.upload(content) | {"file_name": name})

    async def _record(self, note):
        await self._post(voice=self.world.api.upload(note) | {"duration": 3})

    async def _press(self, message, data):
        self.world.api.tap(self.id, message.source, data)


class TelegramMember(TelegramPerson):
    """The same person, in a group's chat."""

    CHAT = -100
    topic = None

    def seen(self):
        return [from_telegram(self.world.api, message) for message in self.world.api.chats[self.CHAT]]

    async def _post(self, **content):
        topic = {"message_thread_id": self.topic, "is_topic_message": True} if self.topic else {}
        self.world.api.write(self.id, self.language, self.CHAT, **topic, **content)


class _WatchedTerminal(Terminal):
    async def send(self, message, outbox_id):
        reply = message.reply
        buttons = {button.label: button for row in reply.buttons for button in row}
        self.shown.append(Seen(reply.text, buttons, reply.attachment and reply.attachment.content))
        return await super().send(message, outbox_id)


class TerminalPerson(Person):
    def __init__(self, world, who):
        self.world, self.who = world, who
        self.terminal = _WatchedTerminal(who, world.clock, Console(file=io.StringIO()))
        self.terminal.shown, self.terminal.downloads = [], world.folder

    def seen(self):
        return list(self.terminal.shown)

    async def _write(self, text):
        await self.world.db.run(inbox.store, [self.terminal.read(text)])

    async def _upload(self, name, content):
        (self.world.folder / name).write_bytes(content)
        await self._write(f"/file {self.world.folder / name}")

    async def _press(self, message, button):
        self.terminal.buttons = list(message.buttons.values())
        await self._write(f":{self.terminal.buttons.index(button) + 1}")
