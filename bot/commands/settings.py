"""/settings and /pause."""

import re
from dataclasses import asdict
from datetime import date, time

from bot.commands.start import look_up_zone
from bot.names import clock
from bot.registry import button, command, form, open_form
from bot.turn import Turn, grid
from bot.wording import language_for
from core.chat import bold, lines, paragraphs
from core.days import parse_time
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import PRESETS, RETENTION_RANGE, SIZE_RANGES, Intervals

_SWITCH = {"on": True, "开": True, "off": False, "关": False, "关闭": False}
SWITCHES = {
    "private": "private_cards",
    "listening": "listening",
    "report": "weekly_report",
    "test": "weekly_test",
}


def _one_of(value: str, *choices: str) -> str:
    if value not in choices:
        raise Refusal("bad-choice", value=value[:40], choices=", ".join(filter(str.isascii, choices)))
    return value


def time_or_off(text: str) -> time | None:
    return None if _SWITCH.get(text.strip().lower()) is False else parse_time(text)


def _set(turn: Turn, name: str, value: str) -> None:
    tx, learner, value = turn.tx, turn.learner, value.strip().lower()
    _one_of(
        name,
        "zone",
        "morning",
        "evening",
        "language",
        "preset",
        "intervals",
        "retention",
        *SWITCHES,
        *SIZE_RANGES,
    )
    if name in ("morning", "evening"):
        learner = preferences.choose(tx, learner, **{name: time_or_off(value)})
    elif name in SIZE_RANGES:
        learner = preferences.set_size(tx, learner, name, value)
    elif name in SWITCHES:
        learner = preferences.choose(tx, learner, **{SWITCHES[name]: _SWITCH[_one_of(value, *_SWITCH)]})
    elif name == "retention":
        percent = re.sub(r"^0?\.(\d\d?)$", lambda share: share[1].ljust(2, "0"), value.rstrip("%％"))
        learner = preferences.choose(
            tx, learner, retention=preferences.whole_number(percent, *RETENTION_RANGE)
        )
    elif name == "preset":
        learner = preferences.choose(tx, learner, sizes=PRESETS[_one_of(value, *PRESETS)])
    elif name == "intervals":
        learner = preferences.choose(tx, learner, intervals=Intervals(_one_of(value, *Intervals)))
    turn.learner = learner
    if name == "language":
        turn.change(language=language_for(_one_of(value, "en", "zh")))


def _sizes(turn: Turn) -> str:
    return turn.t("sizes", **asdict(turn.learner.preferences.sizes))


def _show(turn: Turn) -> None:
    t, learner, chosen = turn.t, turn.learner, turn.learner.preferences
    values = {
        "zone": learner.zone or t("not-set"),
        "morning": clock(t, chosen.morning),
        "evening": clock(t, chosen.evening),
        "size": _sizes(turn),
        "intervals": t(
            "intervals-fitted"
            if learner.fitted and chosen.intervals == Intervals.FSRS
            else f"intervals-{chosen.intervals}"
        ),
        "retention": f"{chosen.retention}%",
    } | {name: t("on" if getattr(chosen, field) else "off") for name, field in SWITCHES.items()}
    other_intervals = Intervals.LADDER if chosen.intervals == Intervals.FSRS else Intervals.FSRS
    choices = [
        turn.button("setting-zone", "zone"),
        *(turn.button(f"setting-{name}", "setting.ask", name) for name in ("morning", "evening")),
        turn.button("setting-size", "sizes"),
        turn.button("setting-intervals", "setting", "intervals", other_intervals),
        turn.button("setting-retention", "setting.ask", "retention"),
        *(
            turn.button(f"setting-{name}", "setting", name, "off" if getattr(chosen, field) else "on")
            for name, field in SWITCHES.items()
        ),
        turn.button("other-language", "setting", "language", "en" if learner.language == "zh" else "zh"),
        turn.button("todays-cards", "learn"),
    ]
    turn.show(
        paragraphs(
            bold(t("settings-title")),
            lines(
                *(t("labelled", label=t(f"setting-{name}"), value=value) for name, value in values.items())
            ),
            _paused(turn) if learner.paused_on(turn.today) else "",
        ),
        *grid(choices, 3),
    )


@command("settings", option="change")
def settings(turn: Turn) -> None:
    name, value, *_ = [*turn.argument.split(maxsplit=1), "", ""]
    if name.lower() == "zone":
        look_up_zone(turn, value) if value else open_form(turn, "zone")
        return
    if name:
        _set(turn, name.lower(), value)
    _show(turn)


@button("setting")
def choose(turn: Turn) -> None:
    _set(turn, turn.part(0), turn.part(1))
    _show(turn)


def _question(turn: Turn) -> str:
    if turn.argument == "retention":
        return turn.t("ask-retention", low=RETENTION_RANGE[0], high=RETENTION_RANGE[1])
    if turn.argument not in SIZE_RANGES:
        return turn.t("ask-time")
    low, high = SIZE_RANGES[turn.argument]
    return turn.t("ask-size", name=turn.t(f"size-{turn.argument}"), low=low, high=high)


@form("setting.ask", _question)
def take_value(turn: Turn, text: str) -> None:
    _set(turn, turn.argument, text)
    _show(turn)


@button("sizes")
def offer_sizes(turn: Turn) -> None:
    turn.show(
        paragraphs(_sizes(turn), turn.t("ask-preset")),
        [turn.button(f"preset-{name}", "setting", "preset", name) for name in PRESETS],
        *grid((turn.button(f"size-{name}", "setting.ask", name) for name in SIZE_RANGES), 3),
    )


def _paused(turn: Turn) -> str:
    until = turn.learner.paused_until
    return turn.t("paused-until", day=turn.t.day(until)) if until and until != date.max else turn.t("paused")


@command("pause", option="days")
def pause(turn: Turn) -> None:
    days = preferences.whole_number(turn.argument, 1, preferences.LONGEST_PAUSE) if turn.argument else None
    turn.learner = preferences.pause(turn.tx, turn.learner, days)
    turn.say(_paused(turn), [turn.button("resume", "unpause")])


@button("unpause")
def unpause(turn: Turn) -> None:
    turn.change(paused_until=turn.today)
    turn.show(turn.t("pushes-resumed"))
