"""/goal."""

from dataclasses import replace
from typing import Any

from bot.registry import button, command, form
from bot.turn import Turn
from core.chat import bold, lines, paragraphs
from core.learners import preferences
from core.learners.model import SIZE_RANGES
from core.plan import day as planning
from core.plan import goal as rules
from core.plan.goal import Goal, goals


def goal_of(turn: Turn) -> Goal:
    return goals.get(turn.tx, turn.learner.id) or Goal(turn.learner.id)


def _show(turn: Turn) -> None:
    t, goal, pace, offer = turn.t, goal_of(turn), "", None
    ahead = goal.exam_day if goal.exam_day and goal.exam_day > turn.today else None
    if ahead:
        unseen, needed = rules.pace_needed(turn.tx, turn.learner, ahead)
        now, most = turn.learner.preferences.sizes.new, SIZE_RANGES["new"][1]
        pace = t("pace-short" if needed > now else "pace-enough", unseen=unseen, needed=needed, now=now)
        pace += f" {t('pace-too-high', most=most)}" * (needed > most)
        if min(needed, most) > now:
            offer = turn.button("use-pace", "goal.pace", min(needed, most))
            offer = replace(offer, label=f"{offer.label}: {min(needed, most)}")
    values = {
        "date": t("exam-in", day=str(ahead), days=(ahead - turn.today).days) if ahead else t("not-set"),
        "subjects": t("list-separator").join(f"{s.name} ×{s.weight:g}" for s in goal.subjects)
        or t("not-set"),
        "minutes": " ".join(map(str, goal.minutes)),
    }
    turn.show(
        paragraphs(
            lines(
                bold(t("goal-title")),
                *(t("labelled", label=t(f"goal-{k}"), value=v) for k, v in values.items()),
            ),
            pace,
        ),
        [turn.button(f"goal-{name}", f"goal.{name}") for name in values],
        [
            offer,
            turn.button("todays-plan", "plan"),
            turn.button("goal-clear", "goal.clear") if goals.get(turn.tx, turn.learner.id) else None,
        ],
    )


def _change(turn: Turn, **changes: Any) -> None:
    planning.set_goal(turn.tx, turn.learner, replace(goal_of(turn), **changes))
    _show(turn)


@command("goal", option="date")
def show(turn: Turn) -> None:
    set_date(turn, turn.argument) if turn.argument else _show(turn)


@form("goal.date", lambda turn: turn.t("ask-exam-day"))
def set_date(turn: Turn, text: str) -> None:
    _change(turn, exam_day=rules.parse_day(text, turn.today))


@form("goal.subjects", lambda turn: turn.t("ask-subjects"))
def set_subjects(turn: Turn, text: str) -> None:
    _change(turn, subjects=rules.parse_subjects(text))


@form("goal.minutes", lambda turn: turn.t("ask-minutes"))
def set_minutes(turn: Turn, text: str) -> None:
    _change(turn, minutes=rules.parse_minutes(text))


@button("goal.pace")
def use_pace(turn: Turn) -> None:
    turn.learner = preferences.set_pace(turn.tx, turn.learner, turn.argument)
    _show(turn)


@button("goal.clear")
def clear(turn: Turn) -> None:
    goals.remove(turn.tx, turn.learner.id)
    _show(turn)
