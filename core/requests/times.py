"""The time of day or the date that a request names."""

import re
from contextlib import suppress
from datetime import date, timedelta

from core.errors import Refusal
from core.language.durations import days_in, lengths_in
from core.language.normalise import digits, fold
from core.learners.model import Preferences
from core.plan.goal import parse_day

_EVENING = re.compile(r"quiz|test|exam|question|测|考|题")
_MORNING = re.compile(r"card|word|lesson|卡|单词|词")
_LATE = re.compile(r"evening|night|(?<![a-z])p\.?m|afternoon|晚[上间]|[今每]晚|下午|夜|睡前")
_EARLY = re.compile(r"morning|(?<![a-z ])a\.?m\b|\d a\.?m\b|早[上间晨]|[今每明]早|上午|凌晨|起床")
_IN_FIGURES = [
    (r"half past (\d+)", r"\1:30"),
    (r"quarter past (\d+)", r"\1:15"),
    (r"(?:a )?quarter to (\d+)", lambda found: f"{int(found[1]) - 1}:45"),
    (r"点半", ":30"),
    (r"点([13])刻", lambda found: f":{15 * int(found[1])}"),
    (r"(?<=\d)点(\d\d?)分?", lambda found: f":{int(found[1]):02}"),
    (r"\b(\d\d?) ([0-5]\d)\b", r"\1:\2"),
    (r"\bnoon\b", "12:00"),
    # "A little", and no hour.
    (r"(?<=[早晚迟前后快慢])1点", ""),
]
_CLOCK = re.compile(
    r"(?P<lead>(?:\bto|\bat|\bfor|\buntil|\btill|\bit|[到成为至在放]) ?)?(?P<part>早上|早晨|上午|凌晨|中午"
    r"|下午|傍晚|晚上)? ?"
    r"(?<![\d.])(?P<hour>\d\d?)(?:[:.]?(?P<minute>[0-5]\d))?(?!\d) ?(?P<mark>点|[ap]\.?m\b|o'?clock)?"
    r"(?! ?(?:min|hour|h\b|day|card|分钟|小时|个|张|天|道|下))"
)
_WEEKDAYS = ["mon", "tues", "wednes", "thurs", "fri", "satur", "sun"]
_WEEKDAY = re.compile(rf"(下*)个?(?:周|星期|礼拜)([一二三四五六日天])|({'|'.join(_WEEKDAYS)})day")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|(?:\d{4}年(?:的)?)?\d\d?月份?\d\d?"
    rf"|(?:\b{_MONTH} (?:the )?\d\d?(?!\d)(?:st|nd|rd|th)?|\b\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH})"
    rf"(?:,? \d{{4}})?"
)


def _which(said: str, hour: int, part: str) -> str:
    """By what is moved, or else by when it is to be."""
    for evening, morning in ((_EVENING, _MORNING), (_LATE, _EARLY)):
        if bool(evening.search(said)) != bool(morning.search(said)):
            return "evening" if evening.search(said) else "morning"
    if hour > 12 or _LATE.search(part):
        return "evening"
    return "morning" if _EARLY.search(part) else ""


def reminder_named(text: str) -> str:
    said = fold(text)
    is_evening = bool(_EVENING.search(said) or _LATE.search(said))
    is_morning = bool(_MORNING.search(said) or _EARLY.search(said))
    return "" if is_evening == is_morning else ("evening" if is_evening else "morning")


def reminder_time_in(text: str) -> tuple[str, str] | None:
    """Which reminder, and its new time. Of several times, it is the one that something is moved to."""
    said = digits(fold(text[:500]))
    for pattern, figures in _IN_FIGURES:
        said = re.sub(pattern, figures, said)  # type: ignore[call-overload]
    clocks = [found for found in _CLOCK.finditer(said) if found["lead"] or found["minute"] or found["mark"]]
    moved_to = [found for found in clocks if re.match("to|[到成为至]", found["lead"] or "")]
    wanted = moved_to or [
        found for found in clocks if not re.match(r" ?(?:is )?(?:too|太|有点)", said[found.end() :])
    ]
    if len(wanted) != 1:
        return None
    [found] = wanted
    hour = int(found["hour"])
    part = f"{found['part'] or ''} {hour}{found['mark'] or ''}"
    which = _which(said, hour, part)
    is_late = _LATE.search(part) or (
        which == "evening" and not _EARLY.search(part) and found["hour"][0] != "0"
    )
    if 0 < hour < 12 and (is_late or ("中午" in part and hour < 3)):
        hour += 12
    elif hour == 12 and re.search("晚上|凌晨|am", part):
        hour = 0
    return (which, f"{hour:02}:{found['minute'] or '00'}") if which and hour < 24 else None


def reminder_shift_in(text: str, chosen: Preferences) -> tuple[str, str] | None:
    """As in "the quiz half an hour later"."""
    said = fold(text)
    is_later = bool(re.search(r"later|back|delay|推迟|延[后迟]|往后|[晚迟](?![上间])", said))
    is_earlier = bool(re.search(r"earlier|sooner|提[前早]|往前|早(?![上间晨])", said))
    which = reminder_named(text)
    lengths = lengths_in(text)
    if not (which and len(lengths) == 1 and is_later != is_earlier and (old := getattr(chosen, which))):
        return None
    hour, minute = divmod((60 * old.hour + old.minute + (lengths[0] if is_later else -lengths[0])) % 1440, 60)
    return which, f"{hour:02}:{minute:02}"


def weekday_in(text: str, today: date) -> date | None:
    """The next such day. 下周三 is in the week after this one."""
    found = _WEEKDAY.findall(fold(text))
    if len(found) != 1:
        return None
    [(later, chinese, english)] = found
    weekday = min("一二三四五六日天".index(chinese), 6) if chinese else _WEEKDAYS.index(english)
    ahead = weekday - today.weekday()
    return today + timedelta(ahead + 7 * len(later) if later else ahead % 7 or 7)


def is_for_one_day(text: str) -> bool:
    said = fold(text)
    is_lasting = re.search("以后|每[天晚]|开始|起|都|from|every|daily|starting", said)
    return bool(re.search(r"[今明][天晚早]|\b(?:today|tonight|tomorrow)", said)) and not is_lasting


def pause_in(text: str, today: date) -> int | None:
    """Days from today, and 0 for no end. None if it is to start later, or its end cannot be read."""
    said = fold(text)
    if re.search(r"until|till|[到至]", said) and (end := weekday_in(text, today) or date_in(text, today)):
        return (end - today).days
    if re.search(r"下个?(?:周|星期|礼拜|月)|[明后]天|next (?:week|month)|tomorrow", said):
        return None
    if days := days_in(text):
        return days
    to_monday = 7 - today.weekday()
    if re.search("周末|weekend", said):
        return to_monday if to_monday <= 2 else None
    if re.search("[这本]个?(?:周|星期|礼拜)|(?:this|of the) week", said):
        return to_monday
    return int(bool(re.search(r"today|tonight|今[天晚]", said)))


def date_in(text: str, today: date) -> date | None:
    said = fold(text)
    said = digits(said) if not said.isascii() else said
    said = re.sub(r"(?<!\d)(\d\d)年", r"20\1年", said)
    said = said.replace("明年", f"{today.year + 1}年").replace("今年", f"{today.year}年")
    said = re.sub("下个?月(?=\\d)", f"{today.month % 12 + 1}月", said)
    days = set()
    for found in _DATE.findall(said):
        with suppress(Refusal):
            days.add(parse_day(found, today))
    if not days and (count := days_in(text)) and re.search(r"\bin\b|left|away|from now|还[有剩]|后", said):
        return today + timedelta(count)
    if not days:
        return weekday_in(text, today)
    return days.pop() if len(days) == 1 else None
