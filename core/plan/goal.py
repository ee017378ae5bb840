"""An exam to prepare for: its date, its subjects and the time that there is."""

import math
import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from core.cards.model import tidy
from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.language.durations import lengths_in
from core.language.plain import as_typed, plain, split_as_typed
from core.learners.model import Learner
from core.learners.preferences import whole_number
from core.review.store import AS_WORDS, IN_PLAY, UNSEEN, count_cards
from core.words import owed

MOST_SUBJECTS = 8
MOST_MINUTES = 720
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


@dataclass(frozen=True)
class Subject:
    name: str
    weight: float = 1


@dataclass(frozen=True)
class Goal:
    learner_id: int
    exam_day: date | None = None
    subjects: tuple[Subject, ...] = ()
    minutes: tuple[int, ...] = (30,) * 7  # From Monday.


goals = Records(
    Goal, "goals", key=("learner_id",), parents={"learner_id": "learners"}, archive=ArchivedWithin("goal")
)


def parse_day(text: str, today: date) -> date:
    """`2027-06-07`, `6月7日` or `7 June`. Not `6/7`, which is two different days."""
    said = unicodedata.normalize("NFKC", text).lower().strip()
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", said)]
    named = next((number for number, name in enumerate(_MONTHS, 1) if name in said), None)
    years = [n for n in numbers if n > 31]
    rest = [n for n in numbers if n <= 31]
    is_clear = named or "月" in said or (years and numbers[0] > 31)
    try:
        month, day = (named, *rest) if named else rest
        found = date(years[0] if years else today.year, month, day)
        found = found.replace(year=found.year + 1) if found <= today and not years else found
    except ValueError:
        is_clear = False
    if not is_clear or not 0 < (found - today).days <= 3650:
        raise Refusal("bad-day", value=text[:40])
    return found


def parse_subjects(text: str) -> tuple[Subject, ...]:
    """`maths 3, English 2, physics`"""
    subjects = {}
    # Chinese has no spaces within a name, so with nothing else between them, spaces part the subjects.
    between = r"[,;、\n]" if re.search(r"[,;、\n]|[A-Za-z] ", plain(text).strip()) else r" (?=[一-鿿])"
    for entry in filter(None, map(tidy, split_as_typed(text, between))):
        weighted = re.fullmatch(r"(.+?)(?:[ :=×]+|(?<=[^\x00-\x7f]))(\d{1,3}(?:\.\d+)?)%?", plain(entry))
        # A power, or the number of a paper such as 专业课408, is no weight.
        if entry[-1] in "¹²³" or re.search(r"[一-鿿][2-9]\d[1-9]$", entry):
            weighted = None
        subject = Subject(as_typed(entry, weighted, 1), float(weighted[2])) if weighted else Subject(entry)
        subjects[subject.name.casefold()] = subject
    if not 0 < len(subjects) <= MOST_SUBJECTS or any(
        len(s.name) > 40 or not s.weight for s in subjects.values()
    ):
        raise Refusal("bad-subjects", limit=MOST_SUBJECTS)
    return tuple(subjects.values())


def parse_minutes(text: str) -> tuple[int, ...]:
    """One number for every day, two for weekdays and the weekend, or seven."""
    has_hours = re.search(r"小[时時]|[钟鐘]头|(?<![a-z])h", text.lower())
    words = re.sub(r"[,，/]|min(?:ute)?s?|分钟", " ", text).split()
    if has_hours and not re.search(
        r"(?<![\d.])\d+(?:[,，/]|\s+\d|\s*$)", text
    ):  # A bare number would be lost.
        words = list(map(str, lengths_in(text))) or words
    given = tuple(whole_number(word, 0, MOST_MINUTES) for word in words)
    if len(given) not in (1, 2, 7):
        raise Refusal("bad-minutes")
    return given if len(given) == 7 else given[:1] * 5 + given[-1:] * 2


def pace_needed(tx: Tx, learner: Learner, exam_day: date) -> tuple[int, int]:
    """The cards not met yet, and how many a day meet them all with the last stretch left for review."""
    return _pace(
        count_cards(tx, learner.id, IN_PLAY, UNSEEN, ~AS_WORDS), (exam_day - learner.day(tx.now)).days
    )


def word_pace_needed(tx: Tx, learner: Learner, exam_day: date) -> tuple[int, int]:
    return _pace(owed.count_unseen(tx, learner.id), (exam_day - learner.day(tx.now)).days)


def _pace(unseen: int, days: int) -> tuple[int, int]:
    return unseen, math.ceil(unseen / max(1, days - min(7, days // 5)))


def goal_set_by(tx: Tx, learner_id: int) -> Goal | None:
    return goals.get(tx, learner_id)


def goal_or_blank(tx: Tx, learner_id: int) -> Goal:
    return goals.get(tx, learner_id) or Goal(learner_id)


def subject_names(tx: Tx, learner_id: int) -> list[str]:
    return [subject.name for subject in goal_or_blank(tx, learner_id).subjects]


def clear(tx: Tx, learner_id: int) -> None:
    goals.remove(tx, learner_id)
