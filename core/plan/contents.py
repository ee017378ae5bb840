"""Chapters and tasks as a learner types them, pastes them or speaks of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.cards.model import key_of, tidy
from core.chat import shorten
from core.db.engine import Tx
from core.errors import Refusal
from core.language.durations import lengths_in
from core.language.normalise import fold
from core.plan import subjects, syllabus
from core.plan.syllabus import MINUTES_RANGE, MOST_TASKS, USUAL_MINUTES, Task

_LONGEST_TITLE = 80
_LEADER = re.compile(
    r"\s*(?:[-*•·●□☐⬜#]+\s*|\d{1,3}(?:[.)）、](?!\d)|\t)\s*|[(（]\d{1,3}[)）]\s*|\[ \]\s*)*"
)
_DONE = re.compile(
    r"(?i)^(?:\[x\]|[✅✔✓☑])\ufe0f?\s*|\s*(?:[✅✔✓☑]\ufe0f?|[(（]\s*(?:done|已?完成|已?学完|已?做完)\s*[)）]|已完成|已学完)$"
)
_PAGE = re.compile(r"\s*(?:[.·…]\s*){3,}\(?\d*\)?$|…+\s*\d+$|\t+\d+$")
_LENGTH = re.compile(
    r"(?i)[\s,，:：|(（-]+(?:约|大概|about |~)?\s*((?:\d[\d.]*|[一两二三四五六七八九十半]+)\s*个?半?\s*"
    r"(?:h|hrs?|hours?|小时|小時|钟头|min|mins|minutes?|分钟|分鐘)(?:\s*\d+\s*(?:min|分钟))?)\s*[)）]?$"
    r"|(?<=[^\x00-\x7f])(\d[\d.]*\s*个?(?:h|小时|小時|分钟|分鐘))$"
)
_DAYS = re.compile(r"(?i)[\s,，:：|(（]+(\d{1,2}) ?(?:天|days?)[)）]?$")
_CHAPTER = re.compile(r"(?i)第.{1,4}章|chapter \d")
_SECTION = re.compile(r"\d+\.\d+(?![\d.])|第.{1,4}[节節]")
_FINISHED = re.compile(
    r"(?:我|今天|已经|刚刚?|终于|把)*(?:(?P<before>.+?)(?:已经|都|也)*[学做看背刷写读]完"
    r"|(?:复习|[学做看背刷写读])完了?(?P<after>.+?))[了啦]?\W*"
    r"|(?:i(?:'ve| have)? )?(?:just )?finished (?P<object>.+?)\W*"
    r"|(?P<subject>.+?) (?:is )?(?:done|finished)\W*"
)
_BETWEEN = re.compile(r"(?:[;；、,，])(?![^(（]*[)）])")
_ONLY_A_LENGTH = re.compile(r"(?i)\s*\d[\d.]*\s*(?:h|hours?|小时|min|分钟)\s*")
_NO_TASK = re.compile(r"(?i)\W*(?:目\s*[录錄]|(?:table of )?contents)?\W*")


def _entries_in(text: str) -> list[str]:
    """On one line they have commas between them. On several, a comma is part of a title."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) != 1:
        return lines
    entries: list[str] = []
    for piece in _BETWEEN.split(lines[0]):
        if entries and _ONLY_A_LENGTH.fullmatch(piece):
            entries[-1] += f" {piece}"
        else:
            entries.append(piece)
    return entries


def _task_in(entry: str) -> Task | None:
    title = tidy(_PAGE.sub("", _LEADER.sub("", entry[:400], 1).rstrip()))
    title, ticks = _DONE.subn("", title)
    length = _LENGTH.search(title)
    minutes = lengths_in(length[1] or length[2]) if length else []
    if not minutes and (length := _DAYS.search(title)):
        minutes = [int(length[1]) * USUAL_MINUTES]
    title = shorten(title[: length.start()] if length and minutes else title, _LONGEST_TITLE)
    if minutes and not MINUTES_RANGE[0] <= minutes[0] <= MINUTES_RANGE[1]:
        raise Refusal("bad-task-length", title=title)
    task = Task(0, 0, "", title, next(iter(minutes), USUAL_MINUTES), bool(minutes), 0, bool(ticks))
    return None if _NO_TASK.fullmatch(title) else task


def _standing_for(chapter: Task, sections: Sequence[Task]) -> Iterator[Task]:
    """A chapter's sections share its length."""
    unshared = chapter.minutes - sum(each.minutes for each in sections if each.is_estimated)
    share = max(MINUTES_RANGE[0], unshared // max(1, sum(not each.is_estimated for each in sections)))
    for each in sections:
        title = each.title if each.title[0].isdigit() else f"{chapter.title.split()[0]} {each.title}"
        task = replace(each, title=title, is_ticked=each.is_ticked or chapter.is_ticked)
        takes_a_share = chapter.is_estimated and not each.is_estimated
        yield replace(task, minutes=share, is_estimated=True) if takes_a_share else task


def _in_sections(listed: Iterable[Task]) -> Iterator[Task]:
    outline: list[tuple[Task, list[Task]]] = []
    for task in listed:
        if outline and _CHAPTER.match(outline[-1][0].title) and _SECTION.match(task.title):
            outline[-1][1].append(task)
        else:
            outline.append((task, []))
    for task, sections in outline:
        yield from _standing_for(task, sections) if sections else [task]


def parse(text: str) -> list[Task]:
    """`1. Limits 6h`, `✅ 第一章 函数`, or a table of contents with its page numbers."""
    found: dict[str, Task] = {}
    for task in _in_sections(filter(None, map(_task_in, _entries_in(text)[: 2 * MOST_TASKS]))):
        title = task.title
        while key_of(title) in found:  # A book has "Exercises" at the end of every chapter.
            title = re.sub(r"(?: \((\d+)\))?$", lambda n: f" ({int(n[1] or 1) + 1})", title, count=1)
        found[key_of(title)] = replace(task, title=title)
    if not 0 < len(found) <= MOST_TASKS:
        raise Refusal("bad-tasks", limit=MOST_TASKS)
    return list(found.values())


def is_a_table_of_contents(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    numbered = sum(
        bool(re.match(r"(?i)\W*(?:第.{1,4}[章讲講节節]|chapter \d|\d+\.\d+ )", line)) for line in lines
    )
    timed = sum(bool(_LENGTH.search(line.strip()[:400])) for line in lines)
    return numbered >= max(3, 0.6 * len(lines)) or (
        numbered >= 2 and numbered + timed >= max(4, 0.7 * len(lines))
    )


def said_to_be_finished(tx: Tx, learner_id: int, text: str) -> list[Task]:
    """The unfinished tasks that 第一章学完了 could mean."""
    said = (
        _FINISHED.fullmatch(fold(text))
        if len(text) <= _LONGEST_TITLE and not re.search("[?？吗没]", text)
        else None
    )
    name = next(filter(None, said.groups())).removesuffix("复习").strip() if said else ""
    unfinished = [task for task in syllabus.of_learner(tx, learner_id) if task.left] if len(name) > 1 else []
    subject = subjects.named_in(name, [task.subject for task in unfinished])
    part = name.replace(fold(subject), "").strip(" 的") if subject else name
    is_in = re.compile(rf"(?<![a-z\d]){re.escape(part)}(?![a-z\d])").search
    return [
        task
        for task in unfinished
        if len(part) > 1 and subject in ("", task.subject) and is_in(fold(task.title))
    ]
