"""Each pupil's figures, kept in step with the markbook so that no page has to read a term's answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from core.classroom import beliefs, profile
from core.classroom.beliefs import Noise
from core.classroom.store import Pupil, Response, given_by, item_fits, pupils, pupils_in, responses
from core.db.archiving import LeftOut
from core.db.engine import Database, Tx
from core.db.records import Records
from core.groups.store import Group, groups
from core.language.patterns import Pattern
from core.learners.store import learners
from core.shares import Share

WEEK = timedelta(7)

Tally = tuple[float, int]  # Marks gained, and answers.


class Marking(NamedTuple):
    """How the automatic marks fared."""

    answers: int = 0
    gained: float = 0.0
    doubtful: int = 0
    raised: int = 0
    lowered: int = 0

    def with_answer(self, response: Response) -> "Marking":
        change = 0 if response.teacher_score is None else response.teacher_score - response.auto_score
        return Marking(
            self.answers + 1,
            self.gained + response.auto_score,
            self.doubtful + int(response.doubtful),
            self.raised + int(change > 0),
            self.lowered + int(change < 0),
        )


def total_of(tallies: Iterable[Tally]) -> Share:
    listed = list(tallies)
    return Share(round(sum(right for right, _ in listed), 2), sum(count for _, count in listed))


def _plus(tally: Tally | None, score: float) -> Tally:
    right, count = tally or (0.0, 0)
    return round(right + score, 4), count + 1


def patterns_in(response: Response) -> list[Pattern]:
    """None in a short answer that the teacher has called right."""
    if response.teacher_score == 1 and not response.points:
        return []
    return list(dict.fromkeys(finding.pattern for slip in response.slips for finding in slip.findings))


@dataclass
class Standing:
    group_id: int
    learner_id: int
    last_day: date | None = None
    mastery: dict[str, float] = field(default_factory=dict)
    concepts: dict[str, Tally] = field(default_factory=dict)
    days: dict[date, Tally] = field(default_factory=dict)
    patterns: dict[Pattern, list[date]] = field(default_factory=dict)  # A day for each answer that has it.
    marking: Marking = field(default_factory=Marking)

    def take_in(self, response: Response, day: date, fitted: Noise | None) -> None:
        self.last_day = max(day, self.last_day or day)
        for pattern in patterns_in(response):
            self.patterns.setdefault(pattern, []).append(day)
        if response.is_repeat:
            return
        self.marking = self.marking.with_answer(response)
        if (score := response.score) is None:
            return
        self.days[day] = _plus(self.days.get(day), score)
        for concept in response.concepts:
            self.concepts[concept] = _plus(self.concepts.get(concept), score)
        if response.concepts:
            beliefs.update(self.mastery, response.concepts, score, fitted or Noise(guess=response.guess))

    @property
    def overall(self) -> Share:
        return total_of(self.days.values())

    def on(self, concept: str) -> Share:
        return Share(*self.concepts.get(concept, (0, 0)))

    def week_to(self, last: date) -> Share:
        days = (last - timedelta(back) for back in range(WEEK.days))
        return total_of(self.days[day] for day in days if day in self.days)

    def trend(self, today: date) -> float | None:
        """The share right in the last seven days, less that in the seven before."""
        now = self.week_to(today)
        before = self.week_to(today - WEEK)
        return now.value - before.value if now.is_telling and before.is_telling else None

    @property
    def gain(self) -> float | None:
        """The share right in the later half of their days, less that in the earlier."""
        tallies = [self.days[day] for day in sorted(self.days)]
        half = len(tallies) // 2
        return total_of(tallies[half:]).value - total_of(tallies[:half]).value if half else None


standings = Records(
    Standing,
    "standings",
    key=("group_id", "learner_id"),
    parents={"group_id": "groups", "learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("Worked out from the responses"),
)


def worked_out(tx: Tx, group: Group, pupil: Pupil) -> Standing:
    fits = profile.fits_of(tx, [group.id])
    standing = Standing(group.id, pupil.learner_id)
    for response in responses.where(tx, *given_by(pupil), order=[responses.c.at, responses.c.id]):
        standing.take_in(response, group.day(response.at), fits.get(response.item))
    return standing


def of(tx: Tx, group: Group, pupil: Pupil) -> Standing:
    """A row is only ever missing, never out of date."""
    return standings.get(tx, group.id, pupil.learner_id) or worked_out(tx, group, pupil)


def recount(tx: Tx, group_id: int, learner_id: int) -> None:
    """After any change to answers that were counted already."""
    learners.require(tx, learner_id)  # Its lock keeps an answer from slipping in meanwhile.
    group = groups.glance(tx, group_id)
    if pupil := pupils.get(tx, group_id, learner_id):
        standings.put(tx, worked_out(tx, group, pupil))


def add(tx: Tx, group: Group, response: Response) -> None:
    standing = standings.get(tx, group.id, response.learner_id)
    if standing is None:
        recount(tx, group.id, response.learner_id)
        return
    fit = item_fits.get(tx, group.id, response.item)
    standing.take_in(response, group.day(response.at), Noise(fit.slip, fit.guess) if fit else None)
    standings.put(tx, standing)


def concepts_in(tx: Tx, group_id: int) -> set[str]:
    query = sa.select(standings.c.concepts).where(standings.c.group_id == group_id)
    return {concept for tallies in tx.execute(query).scalars() for concept in tallies}


def forget(tx: Tx, learner_id: int) -> None:
    standings.remove_where(tx, standings.c.learner_id == learner_id)


async def recount_class(db: Database, group_id: int) -> None:
    """A pupil at a time, so that no answer waits for long."""
    for pupil in await db.read(pupils_in, group_id):
        await db.run(recount, group_id, pupil.learner_id)
