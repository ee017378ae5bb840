"""/group admit and /group setup."""

import asyncio

from bot.features.groups.channel import JOIN, START_ROUND, place_of
from bot.names import clock, deck_name
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Payload, button
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from bot.wording import other_language
from core.cards import starter
from core.cards.store import deck_with_id, owned_by
from core.chat import Incoming, Text, bold, lines, paragraphs, shorten
from core.classroom import class_deck
from core.errors import Refusal
from core.groups import membership
from core.groups.store import Group
from core.learners.model import Learner
from core.learners.typed_settings import time_or_off
from core.learners.zones import find_zone

routes = Routes()

MOST_DECKS_OFFERED = 20


class OfferDecks(Payload, name="group.decks"):
    group_id: int


class ChooseDeck(Payload, name="group.deck"):
    group_id: int
    deck_id: int


class SetGroupZone(Payload, name="group.zone"):
    group_id: int


class FindGroupZone(Payload, name="group-zone"):
    group_id: int
    place: str


class SwitchLanguage(Payload, name="group.language"):
    group_id: int


class SetMorning(Payload, name="group.morning"):
    group_id: int


class SetEvening(Payload, name="group.evening"):
    group_id: int


class SwitchVoice(Payload, name="group.voice"):
    group_id: int


class SetUpRounds(Payload, name="group.rounds"):
    group_id: int


class BackToSetup(Payload, name="group.panel"):
    group_id: int


class OpenGroup(Payload, name="group.open"):
    group_id: int


class CloseGroup(Payload, name="group.close"):
    group_id: int


@routes.command("group", for_groups=True)
def explain(turn: Turn) -> None:
    subcommands = [name for name in CATALOGUE.commands if name.startswith("group ")]
    turn.say(lines(*(f"/{name} — {turn.t.command(name)}" for name in subcommands)))


@routes.command("group admit", for_groups=True)
def admit(turn: Turn) -> None:
    place_of(turn)
    if not turn.learner.is_owner:
        raise Refusal("owner-only")
    membership.admit(turn.tx, turn.event.server)
    turn.say(turn.t("server-admitted"))


def _managed(turn: Turn, group_id: int) -> Group:
    return membership.managed_by(turn.tx, turn.event.who, group_id)


def _what_is_lacking(turn: Turn) -> Text:
    t = turn.t
    lacks = turn.event.place.lacks if turn.event.place else ()
    permissions = [t(f"permission-{name}") for name in lacks if name != "message-content"]
    return paragraphs(
        t("group-lacks", names=t.listed(permissions)) if permissions else "",
        t("group-lacks-content") if "message-content" in lacks else "",
    )


def _panel(turn: Turn, group: Group) -> None:
    t = turn.t
    deck = deck_with_id(turn.tx, group.deck_id)
    settings = [
        (
            "group-deck",
            deck_name(turn.tx, t, deck, turn.learner.id) if deck else t("not-set"),
            OfferDecks(group.id),
        ),
        ("setting-zone", group.zone or t("not-set"), SetGroupZone(group.id)),
        ("group-language", t(f"language-{group.language}"), SwitchLanguage(group.id)),
        ("setting-morning", clock(t, group.morning), SetMorning(group.id)),
        ("setting-evening", clock(t, group.evening), SetEvening(group.id)),
        ("group-voice", t.on_or_off(group.voice_in_thread), SwitchVoice(group.id)),
        (
            "group-rounds",
            t("round-summary", kinds=len(group.kinds), count=group.round_length, seconds=group.round_seconds),
            SetUpRounds(group.id),
        ),
    ]
    turn.show(
        paragraphs(
            bold(t("group-title", title=group.title)),
            lines(*(t.labelled(key, value) for key, value, _ in settings)),
            _what_is_lacking(turn),
            t("group-is-open" if group.is_open else "group-is-closed"),
        ),
        *grid((turn.button(key, payload) for key, _, payload in settings), 3),
        [
            turn.button("group-open", OpenGroup(group.id)),
            turn.button("group-close", CloseGroup(group.id)) if group.is_open else None,
        ],
    )


@routes.command("group setup", for_groups=True)
def setup(turn: Turn) -> None:
    place = place_of(turn)
    if membership.bring_here(turn.tx, place):
        turn.say(turn.t("group-moved-here"))
    _panel(turn, membership.set_up(turn.tx, turn.learner, turn.event, place))


@routes.button(BackToSetup)
def back_to_setup(turn: Turn, tap: BackToSetup) -> None:
    _panel(turn, _managed(turn, tap.group_id))


def _configure(turn: Turn, group_id: int, **changes: object) -> Group:
    group = membership.configure(turn.tx, _managed(turn, group_id), **changes)
    _panel(turn, group)
    return group


@routes.button(OfferDecks)
def offer_decks(turn: Turn, tap: OfferDecks) -> None:
    group = _managed(turn, tap.group_id)
    offered = [starter.install(turn.tx), *owned_by(turn.tx, turn.learner.id, MOST_DECKS_OFFERED)]
    choices = (
        button(deck_name(turn.tx, turn.t, deck, turn.learner.id), ChooseDeck(group.id, deck.id))
        for deck in offered
    )
    turn.show(turn.t("ask-group-deck"), *grid(choices, 2))


@routes.button(ChooseDeck)
def choose_deck(turn: Turn, tap: ChooseDeck) -> None:
    _panel(turn, class_deck.choose(turn.tx, _managed(turn, tap.group_id), turn.learner, tap.deck_id))


@routes.form(SetGroupZone, "ask-group-zone", modal="ask-group-zone")
def look_up_zone(turn: Turn, text: str, form: SetGroupZone) -> None:
    turn.later(FindGroupZone(_managed(turn, form.group_id).id, text), lane="zone")


@routes.task(FindGroupZone)
async def find(services: Services, learner: Learner, event: Incoming, asked: FindGroupZone) -> Handler:
    zone = await asyncio.to_thread(find_zone, asked.place)
    if not zone:
        raise Refusal("zone-unknown", place=shorten(asked.place, 40))

    def report(turn: Turn) -> None:
        _configure(turn, asked.group_id, zone=zone)

    return report


@routes.button(SwitchLanguage)
def switch_language(turn: Turn, tap: SwitchLanguage) -> None:
    _configure(turn, tap.group_id, language=other_language(_managed(turn, tap.group_id).language))


@routes.form(SetMorning, "ask-time", modal="ask-group-time")
def set_morning(turn: Turn, text: str, form: SetMorning) -> None:
    _configure(turn, form.group_id, morning=time_or_off(text))


@routes.form(SetEvening, "ask-time", modal="ask-group-time")
def set_evening(turn: Turn, text: str, form: SetEvening) -> None:
    _configure(turn, form.group_id, evening=time_or_off(text))


@routes.button(SwitchVoice)
def switch_voice(turn: Turn, tap: SwitchVoice) -> None:
    _configure(turn, tap.group_id, voice_in_thread=not _managed(turn, tap.group_id).voice_in_thread)


@routes.button(OpenGroup)
def open_group(turn: Turn, tap: OpenGroup) -> None:
    group = _configure(turn, tap.group_id, is_open=True)
    chat = GroupChat(turn.tx, group)
    t = chat.t
    times = t("push-times", morning=clock(t, group.morning), evening=clock(t, group.evening))
    chat.say(
        paragraphs(bold(t("group-welcome")), times + t("in-brackets", text=group.zone), t("group-terms")),
        [chat.button("join", JOIN), chat.button("start-round", START_ROUND)],
    )


@routes.button(CloseGroup)
def close_group(turn: Turn, tap: CloseGroup) -> None:
    _panel(turn, membership.close(turn.tx, _managed(turn, tap.group_id)))
