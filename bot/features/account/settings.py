"""/settings and /pause."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.features.account.start import NAME_PLACE, look_up_zone, script_button
from bot.features.links import ASK_WORDS_A_DAY, UNPAUSE
from bot.names import clock
from bot.routing import forms
from bot.routing.payloads import Payload, Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from bot.wording import other_language, wording
from core.agent.tools import Done, Role
from core.chat import bold, lines, paragraphs
from core.errors import Refusal
from core.language.normalise import fold
from core.learners import preferences
from core.learners.model import PRESETS, RETENTION_RANGE, SIZE_RANGES, Intervals
from core.learners.typed_settings import SWITCHES, change_setting
from core.requests.times import reminder_time_in
from core.words import owed

routes = Routes()

OFFER_SIZES = Signal("sizes")


class ChangeSetting(Payload, name="setting"):
    setting: str
    value: str


class AskSetting(Payload, name="setting.ask"):
    setting: str


def describe_sizes(turn: Turn) -> str:
    return turn.t("sizes", **asdict(turn.learner.preferences.sizes))


def describe_pause(turn: Turn) -> str:
    until = turn.learner.paused_until
    return turn.t("paused-until", day=turn.t.day(until)) if until and until != date.max else turn.t("paused")


def _shown_settings(turn: Turn) -> Iterator[tuple[str, str, Payload | Signal]]:
    """Each one's label, its value, and the button that changes it."""
    t = turn.t
    chosen = turn.learner.preferences
    uses_fsrs = chosen.intervals == Intervals.FSRS
    intervals = t(
        "intervals-fitted" if uses_fsrs and turn.learner.fitted else f"intervals-{chosen.intervals}"
    )
    yield "setting-zone", turn.learner.zone or t("not-set"), NAME_PLACE
    yield "setting-morning", clock(t, chosen.morning), AskSetting("morning")
    yield "setting-evening", clock(t, chosen.evening), AskSetting("evening")
    yield "setting-size", describe_sizes(turn), OFFER_SIZES
    if owed.word_decks(turn.tx, turn.learner.id):
        yield "setting-words", str(chosen.words_a_day), ASK_WORDS_A_DAY
    yield (
        "setting-intervals",
        intervals,
        ChangeSetting("intervals", Intervals.LADDER if uses_fsrs else Intervals.FSRS),
    )
    yield "setting-retention", f"{chosen.retention}%", AskSetting("retention")
    for name, preference in SWITCHES.items():
        is_on = getattr(chosen, preference)
        yield f"setting-{name}", t.on_or_off(is_on), ChangeSetting(name, "off" if is_on else "on")


def _show(turn: Turn) -> None:
    shown = list(_shown_settings(turn))
    choices = [
        *(turn.button(key, payload) for key, _, payload in shown),
        turn.button("other-language", ChangeSetting("language", other_language(turn.learner.language))),
        script_button(turn, lambda language: ChangeSetting("language", language)),
        turn.button("setting-purpose", command("start")),
        turn.button("home", command("home")),
    ]
    turn.show(
        paragraphs(
            bold(turn.t("settings-title")),
            lines(*(turn.t.labelled(key, value) for key, value, _ in shown)),
            describe_pause(turn) if turn.learner.paused_on(turn.today) else "",
        ),
        *grid(filter(None, choices), 3),
    )


def _change(turn: Turn, name: str, value: str) -> None:
    turn.learner = change_setting(turn.tx, turn.learner, name, value)
    _show(turn)


@routes.command("settings", option="change")
def show_or_change(turn: Turn) -> None:
    match turn.argument.split(maxsplit=1):
        case [name] if name.lower() == "zone":
            forms.open_form(turn, NAME_PLACE)
        case [name] if name.lower() == "size":
            offer_sizes(turn)
        case [name, place] if name.lower() == "zone":
            look_up_zone(turn, place)
        case [name, *value]:
            _change(turn, name.lower(), "".join(value))
        case _:
            _show(turn)


@routes.button(ChangeSetting)
def choose(turn: Turn, tap: ChangeSetting) -> None:
    _change(turn, tap.setting, tap.value)


def _question(turn: Turn, form: AskSetting) -> str:
    if form.setting == "retention":
        low, high = RETENTION_RANGE
        return turn.t("ask-retention", low=low, high=high)
    if form.setting in SIZE_RANGES:
        low, high = SIZE_RANGES[form.setting]
        return turn.t("ask-size", name=turn.t(f"size-{form.setting}"), low=low, high=high)
    return turn.t("ask-time")


@routes.form(AskSetting, _question)
def take_value(turn: Turn, text: str, form: AskSetting) -> None:
    is_spoken_time = form.setting in ("morning", "evening") and "点" in fold(text)
    said = reminder_time_in(f"{form.setting} to {text}") if is_spoken_time else None
    _change(turn, form.setting, said[1] if said else text)


@routes.button(OFFER_SIZES)
def offer_sizes(turn: Turn) -> None:
    turn.show(
        paragraphs(describe_sizes(turn), turn.t("ask-preset")),
        [turn.button(f"preset-{name}", ChangeSetting("preset", name)) for name in PRESETS],
        *grid((turn.button(f"size-{name}", AskSetting(name)) for name in SIZE_RANGES), 3),
    )


@routes.command("pause", option="days")
def pause(turn: Turn) -> None:
    days = preferences.whole_number(turn.argument, 1, preferences.LONGEST_PAUSE) if turn.argument else None
    turn.learner = preferences.pause(turn.tx, turn.learner, days)
    turn.say(describe_pause(turn), [turn.button("resume", UNPAUSE)])


@routes.button(UNPAUSE)
def unpause(turn: Turn) -> None:
    turn.learner = preferences.unpause(turn.tx, turn.learner)
    turn.show(turn.t("pushes-resumed"))


@routes.tool(specialists=())
def settings(turn: Turn) -> Any:
    """The learner's reminder times, time zone, daily sizes and other settings."""
    learner = turn.learner
    return asdict(learner.preferences) | {"zone": learner.zone, "paused": learner.paused_on(turn.today)}


def _time_of(turn: Turn, which: str) -> str:
    return clock(wording("en"), getattr(turn.learner.preferences, which))


@routes.tool(writes=True, specialists=(Role.SUPPORT, Role.PATH))
def change_time(
    turn: Turn,
    which: Annotated[
        Literal["morning", "evening"], Field(description="morning: the cards. evening: the quiz.")
    ],
    time: Annotated[str, Field(description="24-hour HH:MM, or off. A quiz at nine is 21:00.")],
) -> Done:
    """Move the daily reminder for the morning cards or for the evening quiz."""
    old = _time_of(turn, which)
    turn.learner = change_setting(turn.tx, turn.learner, which, time)
    receipt = turn.t.labelled(f"reminder-{which}", clock(turn.t, getattr(turn.learner.preferences, which)))
    return Done(receipt, {"which": which, "old": old, "new": _time_of(turn, which)})


@routes.undoes(change_time)
def restore_time(turn: Turn, which: str, old: str, new: str) -> None:
    if _time_of(turn, which) != new:
        raise Refusal("changed-since")
    turn.learner = change_setting(turn.tx, turn.learner, which, old)
