"""/start, and the time zone."""

import asyncio

from adapters.decks.lists import is_a_list
from bot.commands import ask, decks, learn, transfer
from bot.names import clock
from bot.registry import button, command, form, open_form, task
from bot.services import Services
from bot.turn import Handler, Turn, grid
from core.agent.intents import intent_of, parts_of
from core.cards import sharing, starter
from core.cards.store import decks_of, own_deck
from core.chat import Incoming, Kind, Text, bold, italic, lines, paragraphs, shorten
from core.classroom import sittings
from core.days import local
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import Learner
from core.learners.zones import find_zone, zone_at

COMMON_ZONES = {
    "beijing": "Asia/Shanghai",
    "taipei": "Asia/Taipei",
    "singapore": "Asia/Singapore",
    "london": "Europe/London",
    "new-york": "America/New_York",
    "los-angeles": "America/Los_Angeles",
}


@command("start", option="code")
def start(turn: Turn) -> None:
    if turn.argument.startswith(sharing.PREFIX):
        decks.follow(turn)
    if turn.learner.zone:
        offer_decks(turn)
        return
    zones = [turn.button(f"city-{city}", "zone.pick", city) for city in COMMON_ZONES]
    language = turn.button("other-language", "start.language")
    turn.ask("zone:", paragraphs(bold(turn.t("welcome")), turn.t("ask-zone")), *grid(zones, 3), [language])


@button("start.language")
def switch_language(turn: Turn) -> None:
    turn.change(language="en" if turn.learner.language == "zh" else "zh")
    start(turn)


@form("zone", lambda turn: turn.t("ask-zone"))
def look_up_zone(turn: Turn, text: str = "") -> None:
    turn.later("zone", text)


@task("zone")
async def find(services: Services, learner: Learner, event: Incoming) -> Handler:
    zone = await (
        asyncio.to_thread(zone_at, *event.location)
        if event.location
        else asyncio.to_thread(find_zone, event.action)
    )

    def report(turn: Turn) -> None:
        if zone:
            _settle_in(turn, zone)
        else:
            turn.ask(
                "zone:",
                turn.t("zone-unknown", place=shorten(event.action, 40)),
                [turn.button("cancel", "cancel")],
            )

    return report


@button("zone.pick")
def pick_zone(turn: Turn) -> None:
    if turn.argument not in COMMON_ZONES:
        raise Refusal("stale-button")
    _settle_in(turn, COMMON_ZONES[turn.argument])


def _settle_in(turn: Turn, zone: str) -> None:
    first_time = not turn.learner.zone
    turn.learner = preferences.set_zone(turn.tx, turn.learner, zone)
    told = paragraphs(
        turn.t("zone-set", zone=zone, time=f"{local(turn.tx.now, zone):%H:%M}"),
        turn.t("zone-is-fixed") if zone.startswith(("UTC+", "UTC-")) else "",
    )
    if first_time:
        offer_decks(turn, told)
    else:
        turn.say(told)


def outside_services(turn: Turn) -> Text:
    """Nothing leaves the machine for a service that the learner has not been told about."""
    listener, speaker = turn.services.listener, turn.services.speaker
    return lines(
        italic(ask.introduce_shared_model(turn, again=True)),
        italic(turn.t("uses-edge-tts")) if speaker.is_online else "",
        italic(turn.t("uses-remote-listener")) if listener and listener.is_online else "",
    )


def offer_decks(turn: Turn, lead: Text = "") -> None:
    times = turn.learner.preferences
    morning, evening = clock(turn.t, times.morning), clock(turn.t, times.evening)
    has_decks = bool(decks_of(turn.tx, turn.learner.id))
    turn.say(
        paragraphs(
            lead,
            turn.t("push-times", morning=morning, evening=evening),
            turn.t("ask-deck"),
            outside_services(turn),
        ),
        [turn.button("todays-cards", "learn") if has_decks else None],
        [turn.button("use-starter", "start.starter"), turn.button("use-own", "start.own")],
        [turn.button("change-times", "settings")],
    )


@button("start.starter")
def use_starter(turn: Turn) -> None:
    starter.choose(turn.tx, turn.learner.id)
    turn.politely(learn.show_lesson)


@button("start.own")
def use_own(turn: Turn) -> None:
    own_deck(turn.tx, turn.learner.id)
    open_form(turn, "add.lines")


@command("cancel", listed=False)
def cancel(turn: Turn) -> None:
    # Under another form or a menu, Cancel is about that and not about a test.
    if turn.left_form.startswith("test.") or not (turn.left_form or turn.event.kind == Kind.TAP):
        sittings.detach(turn.tx, turn.learner.id)
    turn.say(turn.t("cancelled"))


def unprompted_text(turn: Turn) -> None:
    text = turn.event.text
    understood = any(map(intent_of, parts_of(text)))
    if is_a_list(text):
        transfer.offer_to_import(turn)
    elif turn.learner.zone or understood:
        ask.ask(turn, text)
    elif turn.learner.awaiting == "zone:":
        look_up_zone(turn, text)
    elif turn.services.models.serves(turn.tx, turn.learner):
        ask.ask(turn, text)
    else:
        start(turn)
