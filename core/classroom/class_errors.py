"""The errors that a class makes most, with examples that name nobody."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from core.classroom import markbook
from core.classroom.markbook import Sought
from core.classroom.roster import Seat
from core.db.engine import Tx
from core.groups.store import Group
from core.language.normalise import has_han
from core.language.patterns import Pattern
from core.language.sentences import words_in
from core.slips.store import Slip

DAYS = 28
MOST_SHOWN = 3
_FEWEST_ANSWERS = 2
_MOST_EXAMPLES = 2
_MOST_SEARCHED = 40
_LONGEST_EXAMPLE = 30  # Words.
# They name no rule, so there is nothing to teach.
_VAGUE = (Pattern.GRAMMAR, Pattern.EXTRA_WORD, Pattern.MISSING_WORD, Pattern.WORD_CHOICE)
_CAPITALISED = re.compile(r"(?<=[\w,] )(?!I\b)[A-Z][\w-]*")
_CALENDAR = re.compile(
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|January|February|March|April|May|June|July|August"
    r"|September|October|November|December|English|Chinese"
)


class Common(NamedTuple):
    pattern: Pattern
    answers: int
    pupils: int
    examples: Sequence[Slip] = ()


def first_day(today: date) -> date:
    return today - timedelta(DAYS - 1)


def counted(seats: Sequence[Seat], since: date) -> list[Common]:
    """What most pupils do comes first."""
    counts = defaultdict[Pattern, list[int]](list)
    for seat in seats:
        for pattern, days in seat.standing.patterns.items():
            if pattern not in _VAGUE and (count := sum(day >= since for day in days)):
                counts[pattern].append(count)
    found = (Common(pattern, sum(each), len(each)) for pattern, each in counts.items())
    recurring = [common for common in found if common.answers >= _FEWEST_ANSWERS]
    return sorted(recurring, key=lambda common: (-common.pupils, -common.answers, common.pattern))


def _may_name_someone(slip: Slip, names: set[str]) -> bool:
    has_a_name = any(not _CALENDAR.fullmatch(word) for word in _CAPITALISED.findall(slip.sentence))
    has_contact = bool(re.search(r"@|\d{5}", slip.sentence))
    return (
        has_a_name or has_contact or has_han(slip.sentence) or not names.isdisjoint(words_in(slip.sentence))
    )


def _examples(tx: Tx, group: Group, sought: Sought, seats: Sequence[Seat]) -> list[Slip]:
    """The clearest of the latest, each sentence once."""
    names = {seat.pupil.learner_id: set(words_in(f"{seat.name} {seat.pupil.full_name}")) for seat in seats}
    slips = {
        words_in(slip.sentence): slip
        for response in markbook.latest(tx, group, sought, most=_MOST_SEARCHED)
        for slip in response.slips
        if slip.is_sure
        and slip.has(Pattern(sought.pattern))
        and len(words_in(slip.sentence)) <= _LONGEST_EXAMPLE
        and not _may_name_someone(slip, names.get(response.learner_id, set()))
    }
    clearest = sorted(slips.values(), key=lambda slip: len(slip.findings))
    return [
        replace(slip, findings=tuple(each for each in slip.findings if each.pattern == sought.pattern))
        for slip in clearest[:_MOST_EXAMPLES]
    ]


def commonest(tx: Tx, group: Group, seats: Sequence[Seat]) -> list[Common]:
    """Of one pupil, if there is one seat."""
    since = first_day(group.day(tx.now))
    whose = Sought(pupil=seats[0].pupil.learner_id if len(seats) == 1 else 0, since=since)
    return [
        common._replace(examples=_examples(tx, group, whose._replace(pattern=common.pattern), seats))
        for common in counted(seats, since)[:MOST_SHOWN]
    ]
