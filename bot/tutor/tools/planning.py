"""Tools for the goal, the plan, the report and the learner's peace."""

from dataclasses import asdict, replace
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from bot.commands import comfort
from bot.commands.goal import goal_of
from bot.commands.plan import name_of
from bot.turn import Turn
from bot.tutor.toolbox import Done, tool, undoes
from core import focus
from core.errors import Refusal
from core.plan import day as planning
from core.plan import goal as goal_rules
from core.plan.goal import Goal, goals
from core.plan.report import report_of

_goal_codec = TypeAdapter(Goal)


@tool()
def todays_plan(turn: Turn) -> Any:
    """Today's study plan, block by block, and the learner's exam goal."""
    plan, goal = planning.current(turn.tx, turn.learner), goals.get(turn.tx, turn.learner.id)
    blocks = (
        plan.blocks
        if plan
        else [planning.Block(s.subject, s.minutes) for s in planning.draft(turn.tx, turn.learner)]
    )
    listed = [
        {"block": n, "subject": name_of(turn.t, b), "minutes": b.minutes, "state": b.tick}
        for n, b in enumerate(blocks, 1)
    ]
    return {"blocks": listed, "goal": goal and asdict(goal) | {"learner_id": None}}


@tool()
def weekly_report(turn: Turn) -> Any:
    """This week against earlier ones: minutes, plan completion, recall, thinking time, errors and the
    coming load.
    """
    report = report_of(turn.tx, turn.learner, turn.today)
    return {
        "weeks": [asdict(week) for week in report.weeks[-3:]],
        "errors": report.errors,
        "due_each_day": list(report.load.values()),
    }


@tool(writes=True)
def mark_block(
    turn: Turn, block: Annotated[int, Field(ge=1)], state: Literal["done", "skipped", "moved"]
) -> Done:
    """Tick a block of today's plan off, skip it, or move it to tomorrow."""
    before = planning.settle(turn.tx, turn.learner)
    planning.tick(turn.tx, before, block - 1, planning.Tick(state))
    marked = before.blocks[block - 1]
    receipt = turn.t("labelled", label=name_of(turn.t, marked), value=turn.t(f"block-{state}"))
    return Done(receipt, {"day": str(before.day), "position": block - 1, "old": marked.tick})


@undoes(mark_block)
def restore_block(turn: Turn, day: str, position: int, old: str) -> None:
    planning.tick(
        turn.tx,
        planning.plans.require(turn.tx, turn.learner.id, date.fromisoformat(day)),
        position,
        planning.Tick(old),
    )


@tool(writes=True)
def set_goal(
    turn: Turn,
    exam_date: Annotated[str, Field(description="YYYY-MM-DD")] = "",
    subjects: Annotated[str, Field(description="With weights: maths 3, English 2")] = "",
    minutes: Annotated[str, Field(description="A day: 60. Weekdays and weekend: 60 120")] = "",
) -> Done:
    """Set the exam date, the subjects or the daily study minutes. What is left out stays."""
    old, goal = goals.get(turn.tx, turn.learner.id), goal_of(turn)
    goal = replace(
        goal,
        exam_day=goal_rules.parse_day(exam_date, turn.today) if exam_date else goal.exam_day,
        subjects=goal_rules.parse_subjects(subjects) if subjects else goal.subjects,
        minutes=goal_rules.parse_minutes(minutes) if minutes else goal.minutes,
    )
    planning.set_goal(turn.tx, turn.learner, goal)
    receipt = turn.t(
        "labelled", label=turn.t("set-goal"), value=" · ".join(filter(None, (exam_date, subjects, minutes)))
    )
    return Done(receipt, {"old": old and _goal_codec.dump_python(old, mode="json")})


@undoes(set_goal)
def restore_goal(turn: Turn, old: dict[str, Any] | None) -> None:
    planning.set_goal(
        turn.tx, turn.learner, _goal_codec.validate_python((old or {}) | {"learner_id": turn.learner.id})
    )
    if old is None:
        goals.remove(turn.tx, turn.learner.id)


@tool(writes=True)
def start_focus(turn: Turn, minutes: Annotated[int, Field(ge=1, le=180)] = 25) -> Done:
    """Start a pomodoro timer for focused study."""
    if focus.running_in(turn.tx, turn.event.chat):
        raise Refusal("focus-under-way")
    pomodoro = focus.join(
        turn.tx, turn.learner, focus.begin(turn.tx, turn.event.chat, turn.learner.language, minutes)
    )
    return Done(turn.t("focus-joined", minutes=minutes), {"pomodoro_id": pomodoro.id})


@undoes(start_focus)
def drop_focus(turn: Turn, pomodoro_id: int) -> None:
    focus.stints.remove(turn.tx, pomodoro_id, turn.learner.id)
    focus.pomodoros.set(turn.tx, pomodoro_id, ends_at=turn.tx.now)


@tool(writes=True)
def do_not_disturb(turn: Turn, hours: Annotated[int, Field(ge=1, le=168)]) -> Done:
    """Send no reminder and no nudge for some hours."""
    old = turn.learner.quiet_until
    turn.change(quiet_until=turn.tx.now + 3600 * hours)
    return Done(turn.t("dnd-for", hours=hours), {"old": old})


@undoes(do_not_disturb)
def restore_quiet(turn: Turn, old: float) -> None:
    turn.change(quiet_until=old)


@tool(writes=True)
def pause_for_distress(turn: Turn, self_harm: bool = False) -> Done:
    """When the learner is in real distress: pause all reminders, and with self_harm show crisis resources."""
    comfort.make_room(turn)
    return Done(turn.t("comfort-paused") + f"\n\n{comfort.resources(turn)}" * self_harm, {"paused": True})


@undoes(pause_for_distress)
def resume(turn: Turn, paused: bool) -> None:
    turn.change(paused_until=turn.today)
