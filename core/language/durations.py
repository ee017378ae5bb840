"""Lengths of time, as people say them."""

import re

from core.language.normalise import digits, fold

_NUMBER = r"(?<![\d.:])(\d{1,4}(?:\.\d+)?)"
_HOURS = r"(?:小时|钟头|个钟|hours?\b|hrs?\b|h(?![a-z]))"
_MINUTES = r"(?:分钟|(?<![点:]\d)(?<![点:]\d\d)分(?![数析享])|min(?:ute)?s?(?![a-z])|m(?![a-z]))"
_IN_FIGURES = [
    (r"俩", "2个"),
    (r"仨", "3个"),
    (r"\ba couple(?: of)?\b", "2"),
    (r"\bhalf (?:an )?hour\b|(?<![\d个])半个?多?(?:小时|钟头)", "30 min "),
    (r"\b(?:a )?quarter of an hour\b", "15 min "),
    (r"\ban?(?: whole| full| solid| good)? (?=hour|day|week|month|fortnight)", "1 "),
    (
        r"(\d+) ?hours? and a half|(\d+) and a half hours?|(\d+)个半(?:小时|钟头)?|(\d+)个?(?:小时|钟头)半",
        r"\1\2\3\4.5 h ",
    ),
    (r"(?<![点\d])(\d)刻钟", lambda found: f"{15 * int(found[1])} min "),
]
_LENGTH = re.compile(
    rf"{_NUMBER}[ -]?(?:个?多?|(?:more|full|solid|whole) ){_HOURS}(?: ?(?:and |零)?(\d\d?)[ -]?{_MINUTES})?"
    rf"|{_NUMBER}[ -]?多?{_MINUTES}"
)
_DAYS = re.compile(rf"{_NUMBER}[ -]?个?(天|days?\b|周|星期|礼拜|weeks?\b|fortnight|(?<=个)月|months?\b)")
_DAYS_IN = {"天": 1, "d": 1, "f": 14, "月": 30, "m": 30}


def _in_figures(text: str) -> str:
    text = digits(fold(text[:500]))
    for pattern, figures in _IN_FIGURES:
        text = re.sub(pattern, figures, text)  # type: ignore[call-overload]
    return text


def lengths_in(text: str) -> list[int]:
    """Each in minutes."""
    return [
        round(60 * float(hours or 0) + float(more or 0) + float(minutes or 0))
        for hours, more, minutes in _LENGTH.findall(_in_figures(text))
    ]


def days_in(text: str) -> int | None:
    counts = {
        round(float(count) * _DAYS_IN.get(unit[0], 7)) for count, unit in _DAYS.findall(_in_figures(text))
    }
    return counts.pop() if len(counts) == 1 else None
