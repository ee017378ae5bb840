"""/group admit and /group setup."""

import asyncio

from bot.commands.settings import time_or_off
from bot.names import clock, deck_name
from bot.registry import COMMANDS, button, command, form, task
from bot.services import Services
from bot.stage import Stage
from bot.turn import Handler, Turn, grid
from core.cards import starter
from core.cards.store import decks
from core.chat import Button, Incoming, Place, bold, lines, paragraphs, shorten
from core.errors import Refusal
from core.groups import membership
from core.groups.store import Group, Server, groups, servers
from core.learners.model import Learner
from core.learners.zones import find_zone

MOST_DECKS_OFFERED = 20


def place_of(turn: Turn) -> Place:
    if turn.event.place is None:
        raise Refusal("groups-only")
    return turn.event.place


@command("group")
def explain(turn: Turn) -> None:
    turn.say(lines(*(f"/{name} — {turn.t.command(name)}" for name in COMMANDS if name.startswith("group "))))


@command("group admit")
def admit(turn: Turn) -> None:
    place_of(turn)
    if not turn.learner.is_owner:
        raise Refusal("owner-only")
    servers.put(turn.tx, Server(turn.event.server))
    turn.say(turn.t("server-admitted"))


def _managed(turn: Turn) -> Group:
    return membership.managed_by(turn.tx, turn.event.who, turn.number())


def _panel(turn: Turn, group: Group) -> None:
    t, deck, place = turn.t, decks.get(turn.tx, group.deck_id), turn.event.place
    values = {
        "group-deck": deck_name(turn.tx, t, deck, turn.learner.id) if deck else t("not-set"),
        "setting-zone": group.zone or t("not-set"),
        "group-language": t(f"language-{group.language}"),
        "setting-morning": clock(t, group.morning),
        "setting-evening": clock(t, group.evening),
        "group-voice": t("on" if group.voice_in_thread else "off"),
    }
    actions = ("group.decks", "group.zone", "group.language", "group.morning", "group.evening", "group.voice")
    lacking = [name for name in (place.lacks if place else ()) if name != "message-content"]
    turn.show(
        paragraphs(
            bold(t("group-title", title=group.title)),
            lines(*(t("labelled", label=t(key), value=value) for key, value in values.items())),
            t("group-lacks", names=t("list-separator").join(t(f"permission-{name}") for name in lacking))
            if lacking
            else "",
            t("group-lacks-content") if place and "message-content" in place.lacks else "",
            t("group-is-open" if group.is_open else "group-is-closed"),
        ),
        *grid((turn.button(key, action, group.id) for key, action in zip(values, actions, strict=True)), 3),
        [
            turn.button("group-open", "group.open", group.id),
            turn.button("group-close", "group.close", group.id) if group.is_open else None,
        ],
    )


@command("group setup")
def setup(turn: Turn) -> None:
    if membership.bring_here(turn.tx, place_of(turn)):
        turn.say(turn.t("group-moved-here"))
    group = membership.start_managing(turn.tx, turn.learner, turn.event.who, place_of(turn))
    group = groups.change(turn.tx, group, refusal="")  # Whatever is refused after this is news again.
    if turn.learner.is_owner:
        servers.put(turn.tx, Server(turn.event.server))  # Setting a channel up is the owner's word too.
    _panel(turn, group)


def _configure(turn: Turn, **changes: object) -> Group:
    group = membership.configure(turn.tx, _managed(turn), **changes)
    _panel(turn, group)
    return group


@button("group.decks")
def offer_decks(turn: Turn) -> None:
    own = decks.where(
        turn.tx, decks.c.owner_id == turn.learner.id, decks.c.kind != "staging", limit=MOST_DECKS_OFFERED
    )
    group, offered = _managed(turn), [starter.install(turn.tx), *own]
    choices = (
        Button(deck_name(turn.tx, turn.t, d, turn.learner.id), f"group.deck:{group.id}:{d.id}")
        for d in offered
    )
    turn.show(turn.t("ask-group-deck"), *grid(choices, 2))


@button("group.deck")
def choose_deck(turn: Turn) -> None:
    _panel(turn, membership.set_deck(turn.tx, _managed(turn), turn.learner, turn.number(1)))


@form("group.zone", lambda turn: turn.t("ask-group-zone"), modal="ask-group-zone")
def look_up_zone(turn: Turn, text: str) -> None:
    turn.later("group-zone", f"{_managed(turn).id}:{text}", lane="zone")


@task("group-zone")
async def find(services: Services, learner: Learner, event: Incoming) -> Handler:
    place = event.action.partition(":")[2]
    if not (zone := await asyncio.to_thread(find_zone, place)):
        raise Refusal("zone-unknown", place=shorten(place, 40))

    def report(turn: Turn) -> None:
        _configure(turn, zone=zone)

    return report


@button("group.language")
def switch_language(turn: Turn) -> None:
    _configure(turn, language="en" if _managed(turn).language == "zh" else "zh")


@form("group.morning", lambda turn: turn.t("ask-time"), modal="ask-group-time")
def set_morning(turn: Turn, text: str) -> None:
    _configure(turn, morning=time_or_off(text))


@form("group.evening", lambda turn: turn.t("ask-time"), modal="ask-group-time")
def set_evening(turn: Turn, text: str) -> None:
    _configure(turn, evening=time_or_off(text))


@button("group.voice")
def switch_voice(turn: Turn) -> None:
    _configure(turn, voice_in_thread=not _managed(turn).voice_in_thread)


@button("group.open")
def open_group(turn: Turn) -> None:
    stage = Stage(turn.tx, _configure(turn, is_open=True))
    t, group = stage.t, stage.group
    times = t("push-times", morning=clock(t, group.morning), evening=clock(t, group.evening))
    stage.say(
        paragraphs(bold(t("group-welcome")), times + t("in-brackets", text=group.zone), t("group-terms")),
        [stage.button("join", "group join"), stage.button("start-round", "round.start")],
    )


@button("group.close")
def close_group(turn: Turn) -> None:
    _panel(turn, membership.close(turn.tx, _managed(turn)))
