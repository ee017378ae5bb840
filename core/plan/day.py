"""Today's plan: made once, and then only ticked off."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from statistics import mean

import sqlalchemy as sa

from core.cards.model import theme_key
from core.cards.store import cards, decks
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.learners.model import Learner
from core.lesson.store import today
from core.plan import rules
from core.plan.goal import Goal, Subject, goals
from core.plan.rules import REVIEW, Slice
from core.plan.track import track_of
from core.review.spreading import pull_before
from core.review.store import JOINED, KEPT, SEEN, count_cards, due_by, progress

CARDS = "*"  # The one subject of a learner who has named none.
_UNKNOWN_WEAKNESS = 0.5


class Tick(StrEnum):
    OPEN = "open"
    DONE = "done"
    SKIPPED = "skipped"
    MOVED = "moved"


@dataclass(frozen=True)
class Block:
    subject: str
    minutes: int
    note: str = ""
    tick: Tick = Tick.OPEN


@dataclass(frozen=True)
class Plan:
    learner_id: int
    day: date
    budget: int
    blocks: tuple[Block, ...]
    # `rules`, `model`, or `discarded` when rules stand in for a model that was asked.
    author: str

    def minutes(self, tick: Tick) -> int:
        return sum(block.minutes for block in self.blocks if block.tick == tick)


plans = Records(
    Plan,
    "plans",
    key=("learner_id", "day"),
    parents={"learner_id": "learners"},
    archive=Archived(same_if=("day",)),
)


def _weakness(tx: Tx, learner_id: int, subject: str) -> float:
    """From the mastery of the cards and problems that bear the subject's name, as a tag or a deck, and
    the last test."""
    named = sa.select(decks.c.id).where(
        decks.c.owner_id == learner_id, sa.func.lower(decks.c.name) == subject.lower()
    )
    theirs = (cards.c.theme == theme_key(subject)) | cards.c.deck_id.in_(named)
    query = sa.select(sa.func.avg(progress.c.mastery)).select_from(JOINED).where(KEPT, SEEN, theirs)
    mastery = tx.execute(query, {"me": learner_id}).scalar()
    tested = [
        1 - belief
        for name, belief in track_of(tx, learner_id).tested.items()
        if theme_key(name) == theme_key(subject)
    ]
    return mean(tested + ([] if mastery is None else [(5 - mastery) / 4]) or [_UNKNOWN_WEAKNESS])


def draft(tx: Tx, learner: Learner) -> list[Slice]:
    day = learner.day(tx.now)
    goal = goals.get(tx, learner.id) or Goal(learner.id, minutes=(learner.preferences.sizes.minutes,) * 7)
    days_left = (goal.exam_day - day).days if goal.exam_day and goal.exam_day >= day else None
    needs = {
        s.name: rules.need(s, _weakness(tx, learner.id, s.name), days_left)
        for s in goal.subjects or [Subject(CARDS)]
    }
    had = Counter[str]()
    for plan in plans.where(
        tx, plans.c.learner_id == learner.id, plans.c.day.between(day - timedelta(6), day - timedelta(1))
    ):
        for block in plan.blocks:
            # A moved block is still owed.
            had[block.subject] += 0 if block.tick == Tick.MOVED else block.minutes
    return rules.divide(goal.minutes[day.weekday()], count_cards(tx, learner.id, due_by(day)), needs, had)


def current(tx: Tx, learner: Learner) -> Plan | None:
    return plans.get(tx, learner.id, learner.day(tx.now))


def settle(tx: Tx, learner: Learner, slices: Sequence[Slice] | None = None, author: str = "rules") -> Plan:
    """Whoever gets here first makes the day's plan."""
    if plan := current(tx, learner):
        return plan
    blocks = tuple(
        Block(s.subject, s.minutes, s.note) for s in (draft(tx, learner) if slices is None else slices)
    )
    return plans.add(
        tx, Plan(learner.id, learner.day(tx.now), sum(b.minutes for b in blocks), blocks, author)
    )


def tick(tx: Tx, plan: Plan, position: int, mark: Tick) -> Plan:
    if not 0 <= position < len(plan.blocks):
        raise Refusal("stale-button")
    blocks = tuple(
        replace(block, tick=mark) if n == position else block for n, block in enumerate(plan.blocks)
    )
    return plans.change(tx, plan, blocks=blocks)


def note_quiz_finished(tx: Tx, learner: Learner) -> None:
    """What Mynah has seen being done needs no tap."""
    if plan := current(tx, learner):
        none_due = not count_cards(tx, learner.id, due_by(plan.day))
        for position, block in enumerate(plan.blocks):
            seen_done = block.subject == REVIEW or (block.subject == CARDS and today(tx, learner).taught)
            if none_due and seen_done and block.tick == Tick.OPEN:
                plan = tick(tx, plan, position, Tick.DONE)


def set_goal(tx: Tx, learner: Learner, goal: Goal) -> None:
    """A plan that has not been started follows the new goal."""
    goals.put(tx, goal)
    if goal.exam_day:
        pull_before(tx, learner, goal.exam_day)
    plan_afresh(tx, learner)


def plan_afresh(tx: Tx, learner: Learner) -> None:
    if (plan := current(tx, learner)) and all(block.tick == Tick.OPEN for block in plan.blocks):
        plans.remove(tx, learner.id, plan.day)


def of_day(tx: Tx, learner_id: int, day: date) -> Plan:
    return plans.require(tx, learner_id, day)


def reopen_last(tx: Tx, plan: Plan) -> Plan:
    ticked = [position for position, block in enumerate(plan.blocks) if block.tick != Tick.OPEN]
    return tick(tx, plan, ticked[-1], Tick.OPEN) if ticked else plan


def is_worth_arranging(tx: Tx, learner: Learner) -> bool:
    """There are subjects to put in order, and today has no plan yet."""
    goal = goals.get(tx, learner.id)
    return bool(goal and goal.subjects) and current(tx, learner) is None


def is_likely_to_study(learner: Learner, day: date) -> bool:
    was_here_lately = learner.seen_day is not None and (day - learner.seen_day).days <= 3
    return was_here_lately and not learner.paused_on(day)
