"""The learner's day, as pure functions of an instant and a zone."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from core.errors import Refusal

DAY_STARTS = time(4)
ONE_DAY = timedelta(days=1)


@cache
def tz(zone: str) -> tzinfo:
    """A zone is an IANA name or `UTC+HH:MM`. One that is not known yet counts as UTC."""
    if offset := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", zone):
        distance = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(distance if offset[1] == "+" else -distance)
    return ZoneInfo(zone or "UTC")


def local(instant: float, zone: str) -> datetime:
    return datetime.fromtimestamp(instant, tz(zone))


def study_day(instant: float, zone: str) -> date:
    moment = local(instant, zone)
    return moment.date() - ONE_DAY if moment.time() < DAY_STARTS else moment.date()


def instant_on(day: date, at: time, zone: str) -> float:
    """When the clock shows `at` in a study day: the first time if twice, later if DST skips it."""
    calendar_day = day + ONE_DAY if at < DAY_STARTS else day
    return datetime.combine(calendar_day, at, tz(zone)).timestamp()


def next_occurrence(after: float, at: time, zone: str) -> tuple[date, float]:
    day = study_day(after, zone) - ONE_DAY
    while (instant := instant_on(day, at, zone)) <= after:
        day += ONE_DAY
    return day, instant


_TIME = re.compile(
    r"(?P<before>早上|早晨|上午|凌晨|中午|下午|傍晚|晚上)?"
    r"(?P<hour>\d{1,2})(?:[:.点时]?(?P<minute>\d\d)分?|点(?P<half>半)?)?"
    r"(?P<after>[ap])?(?(after)\.?m\.?)"
)


def parse_time(text: str) -> time:
    """Read `20:30`, `8`, `8:30pm` or `晚上8点半`."""
    found = _TIME.fullmatch("".join(unicodedata.normalize("NFKC", text).lower().split()))
    if found:
        hour = int(found["hour"])
        minute = 30 if found["half"] else int(found["minute"] or 0)
        half_day = found["after"] or found["before"]
        if hour == 12 and half_day in ("a", "凌晨", "晚上"):
            hour = 0
        elif (hour < 12 and half_day in ("p", "下午", "傍晚", "晚上")) or (hour < 3 and half_day == "中午"):
            hour += 12
        if hour < 24 and minute < 60:
            return time(hour, minute)
    raise Refusal("bad-time", value=text[:40])


def streak(days: set[date], today: date) -> int:
    """Today does not break a streak until it is over."""
    day = start = today if today in days else today - ONE_DAY
    while day in days:
        day -= ONE_DAY
    return (start - day).days
