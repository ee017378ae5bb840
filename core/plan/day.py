"""Today's plan: made once, and then only ticked off."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from statistics import mean

import sqlalchemy as sa

from core import focus
from core.cards.model import theme_key, tidy
from core.cards.store import cards, decks, subscriptions
from core.days import ONE_DAY
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.language.normalise import fold
from core.learners import preferences
from core.learners.model import Learner
from core.learners.purposes import Purpose
from core.learners.store import learner_with_id
from core.lesson import selection
from core.lesson.store import today
from core.plan import blocks as filling
from core.plan import rules, subjects, syllabus
from core.plan.blocks import Block, Tick
from core.plan.goal import MOST_SUBJECTS, Goal, Subject, goal_or_blank, goals, subject_names
from core.plan.rules import REVIEW, Slice
from core.plan.syllabus import Task
from core.plan.track import track_of
from core.review.spreading import pull_before
from core.review.store import JOINED, KEPT, SEEN, progress
from core.words import owed

CARDS = "*"  # The one subject of a learner who has named none.
_UNKNOWN_WEAKNESS = 0.5


@dataclass(frozen=True)
class Plan:
    learner_id: int
    day: date
    budget: int
    blocks: tuple[Block, ...]
    # `rules`, `model`, or `discarded` when rules stand in for a model that was asked.
    author: str
    focus_counted: int = 0  # Minutes of the day's pomodoros that are in its blocks.
    timing: str = ""  # The subject that they go to.

    @property
    def done(self) -> int:
        return sum(block.done for block in self.blocks)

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
    followed = sa.select(subscriptions.c.deck_id).where(subscriptions.c.learner_id == learner_id)
    tagged = sa.select(cards.c.id).where(cards.c.deck_id.in_(followed), cards.c.theme == theme_key(subject))
    theirs = cards.c.id.in_(sa.union(tagged, sa.select(cards.c.id).where(cards.c.deck_id.in_(named))))
    query = sa.select(sa.func.avg(progress.c.mastery)).select_from(JOINED).where(KEPT, SEEN, theirs)
    mastery = tx.execute(query, {"me": learner_id}).scalar()
    tested = [
        1 - belief
        for name, belief in track_of(tx, learner_id).tested.items()
        if theme_key(name) == theme_key(subject)
    ]
    return mean(tested + ([] if mastery is None else [(5 - mastery) / 4]) or [_UNKNOWN_WEAKNESS])


def needs_of(tx: Tx, learner: Learner, goal: Goal) -> dict[str, float]:
    day = learner.day(tx.now)
    days_left = (goal.exam_day - day).days if goal.exam_day and goal.exam_day >= day else None
    return {
        s.name: rules.need(s, _weakness(tx, learner.id, s.name), days_left)
        for s in goal.subjects or [Subject(CARDS)]
    }


def _recent(tx: Tx, learner_id: int, day: date) -> list[Plan]:
    return plans.where(
        tx,
        plans.c.learner_id == learner_id,
        plans.c.day.between(day - timedelta(6), day - timedelta(1)),
        order=[plans.c.day],
    )


def draft(tx: Tx, learner: Learner) -> list[Slice]:
    day = learner.day(tx.now)
    words = owed.today(tx, learner)
    # Each new word is spelt too, later in the day.
    word_minutes = replace(words, to_spell=words.to_spell + words.new).minutes
    usual = (
        learner.preferences.sizes.minutes if selection.has_cards(tx, learner.id) or not word_minutes else 0
    )
    goal = goals.get(tx, learner.id) or Goal(learner.id, minutes=(usual + word_minutes,) * 7)
    had = Counter[str]()
    for block in (block for plan in _recent(tx, learner.id, day) for block in plan.blocks):
        is_owed = block.tick == Tick.MOVED or (block.tick == Tick.OPEN and block.work)
        had[block.subject] += block.done if is_owed else block.minutes
    due = selection.count_due(tx, learner.id, day)
    return rules.divide(goal.minutes[day.weekday()], due, needs_of(tx, learner, goal), had, word_minutes)


def blocks_of(slices: Sequence[Slice]) -> tuple[Block, ...]:
    return tuple(Block(piece.subject, piece.minutes, piece.note) for piece in slices)


def with_work(tx: Tx, learner_id: int, blocks: Sequence[Block]) -> tuple[Block, ...]:
    named = {block.subject for block in blocks} - {*rules.FIXED, CARDS}
    return filling.with_work(blocks, {name: syllabus.of_subject(tx, learner_id, name) for name in named})


def _credit(tx: Tx, plan: Plan, blocks: Sequence[Block]) -> None:
    """The tasks follow the plan's blocks as they change to these."""
    done = filling.work_done(blocks)
    done.subtract(filling.work_done(plan.blocks))
    for (subject, title), minutes in done.items():
        if minutes:
            syllabus.credit(tx, plan.learner_id, subject, title, minutes)


def _save(tx: Tx, plan: Plan, blocks: Sequence[Block]) -> Plan:
    _credit(tx, plan, blocks)
    return plans.change(tx, plan, blocks=with_work(tx, plan.learner_id, blocks))


def _with_focus(tx: Tx, plan: Plan) -> Plan:
    plan = _save(tx, plan, plan.blocks)
    minutes = focus.minutes_since(tx, plan.learner_id, plan.day) - focus.minutes_since(
        tx, plan.learner_id, plan.day + ONE_DAY
    )
    if minutes <= plan.focus_counted:
        return plan
    plan = _save(tx, plan, filling.with_focus(plan.blocks, minutes - plan.focus_counted, plan.timing))
    return plans.change(tx, plan, focus_counted=minutes)


def brought_up_to_date(tx: Tx, learner: Learner) -> Plan | None:
    """With the pomodoros so far, and the syllabus as it is now."""
    plan = current(tx, learner)
    return plan and _with_focus(tx, plan)


def carried_over(tx: Tx, plan: Plan) -> set[tuple[str, str]]:
    """The subjects and tasks that the plan before this one left undone."""
    before = [block for earlier in _recent(tx, plan.learner_id, plan.day)[-1:] for block in earlier.blocks]
    undone = filling.work_done([replace(block, tick=Tick.DONE) for block in before]) - filling.work_done(
        before
    )
    return set(undone)


def current(tx: Tx, learner: Learner) -> Plan | None:
    return plans.get(tx, learner.id, learner.day(tx.now))


def settle(tx: Tx, learner: Learner, slices: Sequence[Slice] | None = None, author: str = "rules") -> Plan:
    """Whoever gets here first makes the day's plan."""
    if plan := brought_up_to_date(tx, learner):
        return plan
    day = learner.day(tx.now)
    for earlier in _recent(tx, learner.id, day)[-1:]:  # A pomodoro that was left early rang no bell.
        if focus.minutes_since(tx, learner.id, earlier.day) > earlier.focus_counted + focus.minutes_since(
            tx, learner.id, day
        ):
            _with_focus(tx, earlier)
    blocks = blocks_of(draft(tx, learner) if slices is None else slices)
    return _with_focus(
        tx, plans.add(tx, Plan(learner.id, day, sum(b.minutes for b in blocks), blocks, author))
    )


def count_study(tx: Tx, learner: Learner, minutes: int, what: str) -> tuple[Plan, dict[int, int]] | None:
    """Study done elsewhere fills the blocks of the subject that it names. See `restore_blocks`."""
    named = subject_names(tx, learner.id)
    if not (subject := subjects.named_in(what, named)):
        return None
    plan = settle(tx, learner)
    theirs = (block for block in plan.blocks if block.subject == subject and block.tick == Tick.OPEN)
    if not (room := sum(block.minutes - block.focused for block in theirs)):
        return None
    filled = _save(tx, plan, filling.with_focus(plan.blocks, min(minutes, room), subject))
    pairs = enumerate(zip(plan.blocks, filled.blocks, strict=True))
    was = {place: old.focused for place, (old, new) in pairs if old.focused != new.focused}
    return plans.change(tx, filled, timing=plan.timing or subject), was


def restore_blocks(tx: Tx, plan: Plan, was: Mapping[int, int]) -> None:
    """`was` has the minutes that some blocks had, by their places."""
    blocks = [
        replace(block, tick=Tick.OPEN, focused=was[place]) if place in was else block
        for place, block in enumerate(plan.blocks)
    ]
    _save(tx, plan, blocks)


def time_next(tx: Tx, learner: Learner, subject: str = "") -> Block | None:
    """The block that a pomodoro begun now counts towards. There is none without a goal or a plan."""
    if not (goals.get(tx, learner.id) or current(tx, learner)):
        return None
    plan = settle(tx, learner)
    place = filling.next_to_time(plan.blocks, subject)
    if place is None:
        return None
    plans.change(tx, plan, timing=plan.blocks[place].subject)
    return plan.blocks[place]


def tick(tx: Tx, plan: Plan, position: int, mark: Tick) -> Plan:
    if not 0 <= position < len(plan.blocks):
        raise Refusal("stale-button")
    blocks = tuple(
        replace(block, tick=mark) if n == position else block for n, block in enumerate(plan.blocks)
    )
    return _save(tx, plan, blocks)


def note_quiz_finished(tx: Tx, learner: Learner) -> None:
    """What Mynah has seen being done needs no tap."""
    if plan := current(tx, learner):
        none_due = not selection.has_due(tx, learner.id, plan.day)
        words = owed.today(tx, learner)
        has_had_cards = today(tx, learner).taught or not selection.has_cards(tx, learner.id)
        seen_done = {
            REVIEW: none_due,
            CARDS: none_due and has_had_cards and not words.total,
            rules.WORDS: not words.total,
        }
        for position, block in enumerate(plan.blocks):
            if seen_done.get(block.subject) and block.tick == Tick.OPEN:
                plan = tick(tx, plan, position, Tick.DONE)


def set_goal(tx: Tx, learner: Learner, goal: Goal) -> None:
    """A plan that has not been started follows the new goal."""
    goals.put(tx, goal)
    if learner.preferences.purpose == Purpose.EXAM and goal.exam_day:
        preferences.choose(tx, learner_with_id(tx, learner.id), purpose_by=goal.exam_day)
    if goal.exam_day:
        pull_before(tx, learner, goal.exam_day)
    plan_afresh(tx, learner)


def plan_afresh(tx: Tx, learner: Learner) -> None:
    old = brought_up_to_date(tx, learner)
    if old is None or any(block.tick != Tick.OPEN and block.focused < block.minutes for block in old.blocks):
        return
    _credit(tx, old, ())
    plans.remove(tx, learner.id, old.day)
    if not (old.focus_counted or old.timing):
        return
    # Its pomodoros stay with their subjects.
    blocks = blocks_of(draft(tx, learner))
    plan = plans.add(
        tx, replace(old, budget=sum(block.minutes for block in blocks), blocks=blocks, author="rules")
    )
    plan = _save(tx, plan, blocks)
    for block in old.blocks:
        plan = _save(tx, plan, filling.with_focus(plan.blocks, block.focused, block.subject))


def add_tasks(tx: Tx, learner: Learner, subject: str, more: Sequence[Task]) -> tuple[str, list[Task]]:
    """A subject that the goal lacks joins it. Returns its name there, and the tasks that are new."""
    goal = goal_or_blank(tx, learner.id)
    name = next((each.name for each in goal.subjects if fold(each.name) == fold(subject)), None)
    if name is None:
        name = tidy(subject)
        if not 0 < len(name) <= 40 or len(goal.subjects) >= MOST_SUBJECTS or name in (*rules.FIXED, CARDS):
            raise Refusal("bad-subjects", limit=MOST_SUBJECTS)
        weight = mean(each.weight for each in goal.subjects) if goal.subjects else 1
        set_goal(tx, learner, replace(goal, subjects=(*goal.subjects, Subject(name, round(weight, 1)))))
    return name, syllabus.add(tx, learner.id, name, more)


def of_day(tx: Tx, learner_id: int, day: date) -> Plan:
    return plans.require(tx, learner_id, day)


def reopen_last(tx: Tx, plan: Plan) -> Plan:
    ticked = [position for position, block in enumerate(plan.blocks) if block.tick != Tick.OPEN]
    if not ticked:
        return plan
    blocks, last = list(plan.blocks), plan.blocks[ticked[-1]]
    # One that pomodoros filled would have nothing left to do.
    blocks[ticked[-1]] = replace(last, tick=Tick.OPEN, focused=last.focused % last.minutes)
    return _save(tx, plan, blocks)


def is_worth_arranging(tx: Tx, learner: Learner) -> bool:
    """There are subjects to put in order, and today has no plan yet."""
    goal = goals.get(tx, learner.id)
    return bool(goal and goal.subjects) and current(tx, learner) is None


def is_likely_to_study(learner: Learner, day: date) -> bool:
    was_here_lately = learner.seen_day is not None and (day - learner.seen_day).days <= 3
    return was_here_lately and not learner.paused_on(day)
