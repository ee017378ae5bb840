"""A setting, by the name and value that a learner types."""

import re
from datetime import time
from functools import partial

from core.days import parse_time
from core.db.engine import Tx
from core.errors import Refusal
from core.language.script import TRADITIONAL
from core.learners import preferences
from core.learners.model import PRESETS, RETENTION_RANGE, SIZE_RANGES, Intervals, Learner
from core.learners.store import update

_SWITCH = {"on": True, "开": True, "off": False, "关": False, "关闭": False}
_LANGUAGES = {
    "en": "en",
    "zh": "zh",
    "zh-hant": TRADITIONAL,
    "简体": "zh",
    "繁體": TRADITIONAL,
    "繁体": TRADITIONAL,
}
SWITCHES = {
    "private": "private_cards",
    "listening": "listening",
    "report": "weekly_report",
    "test": "weekly_test",
}
_NAMES = (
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


def _one_of(value: str, *choices: str) -> str:
    if value not in choices:
        raise Refusal("bad-choice", value=value[:40], choices=", ".join(filter(str.isascii, choices)))
    return value


def time_or_off(text: str) -> time | None:
    return None if _SWITCH.get(text.strip().lower()) is False else parse_time(text)


def _percent(value: str) -> int:
    """`85`, `85%` or `0.85`."""
    digits = re.sub(r"^0?\.(\d\d?)$", lambda share: share[1].ljust(2, "0"), value.rstrip("%％"))
    return preferences.whole_number(digits, *RETENTION_RANGE)


def change_setting(tx: Tx, learner: Learner, name: str, value: str) -> Learner:
    """A zone takes time to look up, so it is not changed here."""
    value = value.strip().lower()
    choose = partial(preferences.choose, tx, learner)
    match _one_of(name, *_NAMES):
        case "morning" | "evening":
            return choose(**{name: time_or_off(value)})
        case "language":
            return update(tx, learner, language=_LANGUAGES[_one_of(value.replace("_", "-"), *_LANGUAGES)])
        case "preset":
            return choose(sizes=PRESETS[_one_of(value, *PRESETS)])
        case "intervals":
            return choose(intervals=Intervals(_one_of(value, *Intervals)))
        case "retention":
            return choose(retention=_percent(value))
        case _ if name in SWITCHES:
            return choose(**{SWITCHES[name]: _SWITCH[_one_of(value, *_SWITCH)]})
        case _ if name in SIZE_RANGES:
            return preferences.set_size(tx, learner, name, value)
    return learner
