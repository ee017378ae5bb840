"""A small school's day, which uses every table and is cut off with work in every queue."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiohttp
import genanki

from adapters.discord.render import action_of
from adapters.speech.audio import RATE
from bot.console.server import listening
from bot.routing.conversation import Conversation
from bot.running.wiring import open_services
from bot.services import Services
from core.accounts.rotation import KeyCheck, key_check
from core.chat import Incoming, Kind
from core.classroom import items
from core.classroom.sittings import sittings
from core.groups.selection import ROUND_CARDS
from core.queues import inbox
from scheduler.dispatch import Dispatcher
from tests.fakes.discord_people import SimulatedDiscord
from tests.fakes.model_server import KEY, ModelServer, calls, says
from tests.fakes.people import TelegramPerson, World
from tests.fakes.pictures import picture_of
from tests.fakes.speech import encoded
from tools.release.running import PerfectListener

TEACHER = 1
PUPILS = range(2, 7)  # Items are fitted only once five have answered them.
QUIZZED, ASKED, IMPORTING, UNHEARD, UNANSWERED = range(7, 12)
_FIRST_CARD = "We're on track to finish by Friday."
_QUESTION_SECONDS = 45


def _anki_package(folder: Path) -> bytes:
    (picture := folder / "harbour.png").write_bytes(picture_of("harbour"))
    template = {"name": "Card", "qfmt": "{{Front}}", "afmt": "{{Back}}"}
    deck = genanki.Deck(2, "Shipping")
    model = genanki.Model(1, "Basic", [{"name": "Front"}, {"name": "Back"}], [template])
    deck.add_note(genanki.Note(model, ["harbour", '港口<img src="harbour.png">']))
    genanki.Package(deck, [picture]).write_to_file(package := folder / "shipping.apkg")
    return package.read_bytes()


async def _sit(person: TelegramPerson) -> None:
    """Answer the open test to its end, giving up on some items."""
    db, learner = person.world.db, await person.learner()
    while (sitting := await db.run(sittings.get, learner.id)).is_open:
        item = await db.run(items.item_at, sitting.asked[-1])
        gives_up = (len(sitting.asked) + person.id) % 3 == 0
        await (person.tap("I don't know") if gives_up else person.say(item.question.answers[0]))


async def _study(person: TelegramPerson) -> None:
    await person.say("/quiz")
    await person.say((await person.prompt()).accepted[0].replace(" by ", " in "))
    await person.say("banana")
    await person.say("/undo")
    await person.finish()
    await person.say("/add touch base | 碰一下")
    await person.send_file("shipping.apkg", _anki_package(person.world.folder))
    await person.say("/cards harbour")
    await person.tap("1")
    await person.say("/say touch base")
    await person.speak(encoded([0.0] * RATE))
    await person.say("/mistakes 2 + 2 = ? | 4")
    await person.say("risk | 风险\nscope | 范围\nbudget | 预算")
    await person.say("/placement")
    await _sit(person)
    await person.say("/path")
    await person.tap("Next step")
    for text in ("/stop", "/goal 2027-06-07", "/plan", "/mood 4 rested", "/note ask about articles"):
        await person.say(text)


async def _be_tutored(person: TelegramPerson, llm: ModelServer) -> None:
    for fact in ("I live in Chengdu", "I work in logistics"):
        await person.say(f"remember that {fact}")
    await person.say("/memory Chengdu")
    await person.tap("1")
    await person.tap("Forget it")
    await llm.connect(person)
    await person.say("/skills")
    await person.tap("Questions")
    await person.tap("➕ Socratic")
    await person.say("/skills")
    await person.tap("All skills")
    await person.tap("Socratic")
    await person.tap("Prompt")
    await person.say("Only riddles.")
    llm.will(calls(("save_note", {"text": "articles"})), says("Use “the” for a thing already known."))
    await person.say("explain articles, keeping a record")
    await person.tap("👍")
    llm.will(calls(("change_time", {"which": "evening", "time": "21:00"})), says("Shall I?"))
    await person.say("I'd rather get the daily reminder later in the evening")


@asynccontextmanager
async def _console(teacher: TelegramPerson) -> AsyncIterator[Callable[..., Awaitable[None]]]:
    services, jar = teacher.world.services, aiohttp.CookieJar(unsafe=True)
    async with (
        listening(services),
        aiohttp.ClientSession(services.console_url, cookie_jar=jar, raise_for_status=True) as http,
    ):
        home = await http.get((await teacher.say("/console")).split()[-1])
        token = re.findall('name="token" value="(.*?)"', await home.text())[0]

        async def post(page: str, **form: str) -> None:
            await http.post(f"/admin/classes/1/{page}", data={"token": token} | form)

        yield post


async def _teach(teacher: TelegramPerson, pupils: list[TelegramPerson]) -> None:
    teacher.world.api.admins.add(teacher.id)
    await teacher.in_group.say("/group setup")
    await teacher.tap("Open")
    await teacher.in_group.say("/class")
    for pupil in pupils:
        await pupil.in_group.tap("Join the class")
    async with _console(teacher) as post:
        await post("concepts", name="apologies", explanation="Say sorry first.")
        for text in ("You are late. What do you say?", "You forgot to call. What do you say?"):
            await post(
                "questions",
                format="choice",
                text=text,
                answers="Sorry\nThanks",
                concepts="apologies",
                level="1",
            )
        await post("homework", concepts="apologies", count="2", due="2027-03-03")
        await teacher.world.wait(1)
        for pupil in pupils:
            await pupil.tap("Start")
            await _sit(pupil)
        await post("lessons")
        await post("homework", concepts="risk", count="2", due="2027-03-05")
    await teacher.world.wait(1)


async def _begin_a_round(teacher: TelegramPerson, player: TelegramPerson) -> None:
    await teacher.in_group.say("/group round")
    await teacher.in_group.tap("Start the round")
    await player.in_group.tap("Answer")
    await player.say("banana")


async def _share_a_deck(author: TelegramPerson, follower: TelegramPerson) -> None:
    await author.say("/decks")
    await author.tap("Share")
    code = re.findall(r"deck_\w+", await author.tap("My cards"))[0]
    await follower.say(f"/decks {code}")


async def _visit_from_discord(world: World) -> dict[str, str]:
    """Returns the custom ids of the buttons that were sent there, each with its payload."""
    world.discord = SimulatedDiscord(world)
    await world.discord.connect()
    await (person := world.discord.person()).onboard("London")
    sent = {custom_id: action_of(custom_id) for seen in person.seen() for custom_id in seen.buttons.values()}
    await world.discord.disconnect()
    await world.discord.close()
    world.discord = None
    return sent


async def _leave_unfinished(world: World, teacher: TelegramPerson) -> dict[str, Any]:
    quizzed, asked, player = map(world.on_telegram, (QUIZZED, ASKED, PUPILS[0]))
    for number in (QUIZZED, IMPORTING, UNHEARD, UNANSWERED):
        await world.on_telegram(number).onboard()
    await teacher.say("/link")
    await teacher.in_group.say("/group setup")
    await teacher.in_group.say("/focus 25")
    await teacher.say("/learn")
    await teacher.say("/quiz")
    await teacher.say("banana")
    await teacher.say("/stop")
    await _begin_a_round(teacher, player)
    await world.on_telegram(PUPILS[1]).say("/placement")
    await quizzed.say("/quiz")
    await quizzed.answer_rightly()
    await asked.say("/add")
    return {
        "quiz": {"user": QUIZZED, "answer": (await quizzed.prompt()).accepted[0]},
        "round": {"user": PUPILS[2], "answer": _FIRST_CARD, "ends_in": _QUESTION_SECONDS},
        "form": {"user": ASKED, "text": "circle back | 回头再说", "adds": "circle back"},
    }


async def _fill_the_queues(services: Services) -> dict[str, Any]:
    """With no runner and no courier, as after a crash."""
    db, conversation = services.db, Conversation(services)

    async def arrives(user: int, text: str) -> None:
        who = f"telegram:{user}"
        await db.run(inbox.store, [Incoming(f"last:{user}", Kind.TEXT, who, who, db.clock.now(), text)])

    await arrives(IMPORTING, "/import waybill | 运单\ncustoms | 海关")
    await arrives(UNANSWERED, "/note bring the invoice")
    await Dispatcher(db, "telegram", conversation.handle, conversation.apologise).step()
    await arrives(UNHEARD, "/add ship it | 发布")
    # Only PostgreSQL writes this row by itself.
    await db.run(lambda tx: key_check.add(tx, KeyCheck("master", tx.vault.seal(b""))))
    return {
        "task": {"user": IMPORTING, "adds": "waybill"},
        "event": {"user": UNHEARD, "adds": "ship it"},
        "message": {"user": UNANSWERED, "says": "bring the invoice"},
    }


async def live_a_day(world: World) -> dict[str, Any]:
    """Leaves the world stopped, and returns the scene."""
    teacher, pupils = world.on_telegram(TEACHER), [world.on_telegram(number) for number in PUPILS]
    async with ModelServer() as llm:
        await world.restart(llm_allowed_hosts=llm.host)
        world.services.listener = PerfectListener()
        await teacher.say(f"/start {world.announced[-1].rpartition('=')[2]}")
        await teacher.say("Shanghai")
        await teacher.tap("Starter pack")
        await world.wait_until("10:00")
        await _study(teacher)
        await _teach(teacher, pupils)
        await _share_a_deck(teacher, pupils[0])
        await _begin_a_round(teacher, pupils[0])
        for _ in range(ROUND_CARDS):
            await world.wait(_QUESTION_SECONDS)
        await world.on_telegram(ASKED).onboard()
        await teacher.say("/focus 10")
        discord_buttons = await _visit_from_discord(world)
        for at in ("10:30", "19:00", "20:30", "04:15", "08:00"):
            await world.wait_until(at)
        await _be_tutored(teacher, llm)
    scene = await _leave_unfinished(world, teacher)
    await world.stop()
    with open_services(world.services.settings, world.clock) as services:
        scene |= await _fill_the_queues(services)
    return scene | {
        "teacher": TEACHER,
        "pupil": PUPILS[0],
        "model_key": KEY,
        "discord_buttons": discord_buttons,
        "stopped_at": world.clock.now(),
        "next_update_id": world.api.next_update_id,
        "next_message_id": 1 + max(sent["message_id"] for chat in world.api.chats.values() for sent in chat),
    }
