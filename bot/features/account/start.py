"""/start, and the time zone."""

import asyncio
from collections.abc import Callable

from bot.features.cards import decks
from bot.features.cards.adding import ADD_LINES
from bot.features.classes import joining
from bot.features.home.purpose import ChoosePurpose
from bot.features.models.usage import times_and_services
from bot.features.study.lesson import show_lesson
from bot.features.tutor import asking
from bot.routing import forms, hooks
from bot.routing.declarations import Action
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from bot.wording import other_language
from core.agent.intents import is_a_known_request
from core.cards import sharing, starter
from core.cards.store import decks_of, own_deck
from core.chat import Button, Incoming, Kind, Text, bold, paragraphs, shorten
from core.classroom import inviting
from core.days import local
from core.errors import Refusal
from core.language.normalise import language_of
from core.language.script import TRADITIONAL, chinese_of
from core.learners import preferences
from core.learners.model import Learner
from core.learners.purposes import Purpose
from core.learners.typed_settings import change_setting
from core.learners.zones import find_zone, zone_at
from core.requests.places import zone_in
from core.requests.understanding import is_a_request

routes = Routes()

COMMON_ZONES = {
    "beijing": "Asia/Shanghai",
    "taipei": "Asia/Taipei",
    "singapore": "Asia/Singapore",
    "london": "Europe/London",
    "new-york": "America/New_York",
    "los-angeles": "America/Los_Angeles",
}

NAME_PLACE = Signal("zone")
SWITCH_LANGUAGE = Signal("start.language")
USE_STARTER = Signal("start.starter")
USE_OWN = Signal("start.own")


class FindZone(Payload, name="zone"):
    place: str


class ChooseScript(Payload, name="start.script"):
    language: str


class PickZone(Payload, name="zone.pick"):
    city: str


@routes.command("start", option="code")
def start(turn: Turn) -> None:
    if turn.argument.startswith(inviting.PREFIX):
        joining.offer(turn)
        return
    if turn.argument.startswith(sharing.PREFIX):
        decks.follow(turn)
    if turn.learner.zone:
        offer_decks(turn)
        return
    cities = (turn.button(f"city-{city}", PickZone(city)) for city in COMMON_ZONES)
    question = paragraphs(bold(turn.t("welcome")), turn.t("ask-zone"))
    languages = [turn.button("other-language", SWITCH_LANGUAGE), script_button(turn, ChooseScript)]
    turn.ask(NAME_PLACE, question, *grid(cities, 3), languages)


def script_button(turn: Turn, payload_for: Callable[[str], Payload]) -> Button:
    """To the other Chinese. Each is named in its own script."""
    if turn.learner.language == TRADITIONAL:
        return button("简体", payload_for("zh"))
    return button("繁體", payload_for(TRADITIONAL))


@routes.button(ChooseScript)
def choose_script(turn: Turn, tap: ChooseScript) -> None:
    turn.learner = change_setting(turn.tx, turn.learner, "language", tap.language)
    start(turn)


@routes.button(SWITCH_LANGUAGE)
def switch_language(turn: Turn) -> None:
    turn.change(language=other_language(turn.learner.language))
    start(turn)


def look_up_zone(turn: Turn, text: str = "") -> None:
    """With no text, the zone of the location that they sent."""
    turn.later(FindZone(text))


@routes.form(NAME_PLACE, "ask-zone")
def take_place(turn: Turn, text: str) -> None:
    look_up_zone(turn, text)


@routes.on(hooks.CLAIM)
def claim_location(turn: Turn) -> Action | None:
    return Action(look_up_zone) if turn.event.kind == Kind.LOCATION else None


@routes.task(FindZone)
async def find(services: Services, learner: Learner, event: Incoming, asked: FindZone) -> Handler:
    if event.location:
        zone = await asyncio.to_thread(zone_at, *event.location)
    else:
        zone = await asyncio.to_thread(lambda: find_zone(asked.place) or zone_in(asked.place))

    def report(turn: Turn) -> None:
        if zone:
            _settle_in(turn, zone)
        else:
            turn.ask(
                NAME_PLACE, turn.t("zone-unknown", place=shorten(asked.place, 40)), [turn.cancel_button()]
            )

    return report


@routes.button(PickZone)
def pick_zone(turn: Turn, tap: PickZone) -> None:
    if tap.city not in COMMON_ZONES:
        raise Refusal("stale-button")
    _settle_in(turn, COMMON_ZONES[tap.city])


def _settle_in(turn: Turn, zone: str) -> None:
    is_first_time = not turn.learner.zone
    turn.learner = preferences.set_zone(turn.tx, turn.learner, zone)
    told = paragraphs(
        turn.t("zone-set", zone=zone, time=f"{local(turn.tx.now, zone):%H:%M}"),
        turn.t("zone-is-fixed") if zone.startswith(("UTC+", "UTC-")) else "",
    )
    if is_first_time:
        offer_decks(turn, told)
    else:
        turn.say(told)


def offer_decks(turn: Turn, lead: Text = "") -> None:
    t = turn.t
    aims = [turn.button(f"purpose-{purpose}", ChoosePurpose(purpose)) for purpose in Purpose]
    turn.say(
        paragraphs(lead, times_and_services(turn), bold(t("ask-deck"))),
        [turn.button("todays-cards", command("learn")) if decks_of(turn.tx, turn.learner.id) else None],
        *grid([*aims, turn.button("use-starter", USE_STARTER)], 2),
        [turn.button("change-times", command("settings"))],
    )


@routes.button(USE_STARTER)
def use_starter(turn: Turn) -> None:
    starter.choose(turn.tx, turn.learner.id)
    turn.learner = preferences.choose(turn.tx, turn.learner, purpose="", purpose_by=None)
    turn.politely(show_lesson)


@routes.button(USE_OWN)
def use_own(turn: Turn) -> None:
    own_deck(turn.tx, turn.learner.id)
    forms.open_form(turn, ADD_LINES)


@routes.on(hooks.UNCLAIMED)
def take_any_text(turn: Turn) -> bool:
    """It goes to the tutor, unless it comes from a newcomer who has still to say where they are."""
    text = turn.event.text
    if not turn.learner.zone and turn.learner.language == "en" and language_of(text) == "zh":
        turn.change(language=chinese_of(text))
    if turn.learner.zone or is_a_known_request(text):
        asking.ask(turn, text)
    elif forms.is_last_opened(turn, NAME_PLACE):
        look_up_zone(turn, text)
    elif turn.has_model or is_a_request(text):
        asking.ask(turn, text)
    else:
        start(turn)
    return True
