"""/goal."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from bot.features.plan.syllabus import outlook
from bot.names import aim_of, length_of
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import Done, Role
from core.chat import Button, bold, lines, paragraphs
from core.learners import preferences
from core.learners.model import SIZE_RANGES, WORDS_RANGE
from core.learners.store import learner_with_id
from core.plan import day as planning
from core.plan import goal as rules
from core.plan.forecast import forecasts
from core.plan.goal import Goal

routes = Routes()

_goal_codec = TypeAdapter(Goal)

SET_DATE = Signal("goal.date")
SET_SUBJECTS = Signal("goal.subjects")
SET_MINUTES = Signal("goal.minutes")
CLEAR_GOAL = Signal("goal.clear")


class UsePace(Payload, name="goal.pace"):
    new_cards: int


def goal_of(turn: Turn) -> Goal:
    return rules.goal_or_blank(turn.tx, turn.learner.id)


def _pace(turn: Turn, exam_day: date) -> tuple[str, Button | None]:
    """Whether the new cards will last to the exam, and a button that raises their number if not."""
    t = turn.t
    unseen, needed = rules.pace_needed(turn.tx, turn.learner, exam_day)
    if not unseen:
        return "", None
    now = turn.learner.preferences.sizes.new
    _, most = SIZE_RANGES["new"]
    told = t("pace-short" if needed > now else "pace-enough", unseen=unseen, needed=needed, now=now)
    if needed > most:
        told += f" {t('pace-too-high', most=most)}"
    possible = min(needed, most)
    return told, button(f"{t('use-pace')}: {possible}", UsePace(possible)) if possible > now else None


def _word_pace(turn: Turn, exam_day: date) -> tuple[str, Button | None]:
    unseen, needed = rules.word_pace_needed(turn.tx, turn.learner, exam_day)
    now, possible = turn.learner.preferences.words_a_day, min(needed, WORDS_RANGE[1])
    told = turn.t(
        "word-pace-short" if needed > now else "word-pace-enough", unseen=unseen, needed=needed, now=now
    )
    faster = button(turn.t("use-word-pace", count=possible), command("words", possible))
    return told if unseen else "", faster if possible > now else None


def _minutes_of(turn: Turn, goal: Goal) -> str:
    weekday, weekend = (length_of(turn.t, goal.minutes[day]) or "0" for day in (0, 6))
    if len(set(goal.minutes[:5])) > 1 or len(set(goal.minutes[5:])) > 1:
        return turn.t("goal-by-day", minutes=" ".join(map(str, goal.minutes)))
    if weekday == weekend:
        return turn.t("goal-daily", length=weekday)
    return turn.t("goal-by-week", weekday=weekday, weekend=weekend)


def _show(turn: Turn) -> None:
    t = turn.t
    saved = rules.goal_set_by(turn.tx, turn.learner.id)
    goal = saved or Goal(turn.learner.id)
    exam = t("not-set")
    pace = word_pace = ""
    raise_pace = raise_word_pace = None
    if goal.exam_day and goal.exam_day > turn.today:
        exam = t("exam-in", day=str(goal.exam_day), days=(goal.exam_day - turn.today).days)
        pace, raise_pace = _pace(turn, goal.exam_day)
        word_pace, raise_word_pace = _word_pace(turn, goal.exam_day)
    parts = [
        ("goal-date", exam, SET_DATE),
        (
            "goal-subjects",
            t.listed(f"{s.name} ×{s.weight:g}" for s in goal.subjects) or t("not-set"),
            SET_SUBJECTS,
        ),
        ("goal-minutes", _minutes_of(turn, goal), SET_MINUTES),
    ]
    turn.show(
        paragraphs(
            lines(
                bold(t("goal-title")),
                aim_of(t, turn.learner, turn.today),
                *(t.labelled(key, value) for key, value, _ in parts),
            ),
            lines(word_pace, pace),
            lines(*(outlook(turn, each) for each in forecasts(turn.tx, turn.learner))),
        ),
        [turn.button(key, form) for key, _, form in parts],
        [raise_word_pace, raise_pace],
        [
            turn.button("chapters", command("syllabus")),
            turn.button("todays-plan", command("plan")),
            turn.button("goal-clear", CLEAR_GOAL) if saved else None,
        ],
    )


def _change(turn: Turn, **changes: Any) -> None:
    planning.set_goal(turn.tx, turn.learner, replace(goal_of(turn), **changes))
    turn.learner = learner_with_id(turn.tx, turn.learner.id)
    _show(turn)


@routes.command("goal", option="date")
def show(turn: Turn) -> None:
    if turn.argument:
        set_date(turn, turn.argument)
    else:
        _show(turn)


@routes.form(SET_DATE, "ask-exam-day")
def set_date(turn: Turn, text: str) -> None:
    _change(turn, exam_day=rules.parse_day(text, turn.today))


@routes.form(SET_SUBJECTS, "ask-subjects")
def set_subjects(turn: Turn, text: str) -> None:
    _change(turn, subjects=rules.parse_subjects(text))


@routes.form(SET_MINUTES, "ask-minutes")
def set_minutes(turn: Turn, text: str) -> None:
    _change(turn, minutes=rules.parse_minutes(text))


@routes.button(UsePace)
def use_pace(turn: Turn, tap: UsePace) -> None:
    turn.learner = preferences.set_pace(turn.tx, turn.learner, str(tap.new_cards))
    _show(turn)


@routes.button(CLEAR_GOAL)
def clear(turn: Turn) -> None:
    rules.clear(turn.tx, turn.learner.id)
    _show(turn)


@routes.tool(writes=True, specialists=(Role.PATH,))
def set_goal(
    turn: Turn,
    exam_date: Annotated[str, Field(description="YYYY-MM-DD")] = "",
    subjects: Annotated[str, Field(description="With weights: maths 3, English 2")] = "",
    minutes: Annotated[str, Field(description="A day: 60. Weekdays and weekend: 60 120")] = "",
) -> Done:
    """Set the exam date, the subjects or the daily study minutes. What is left out stays."""
    old = rules.goal_set_by(turn.tx, turn.learner.id)
    goal = old or Goal(turn.learner.id)
    goal = replace(
        goal,
        exam_day=rules.parse_day(exam_date, turn.today) if exam_date else goal.exam_day,
        subjects=rules.parse_subjects(subjects) if subjects else goal.subjects,
        minutes=rules.parse_minutes(minutes) if minutes else goal.minutes,
    )
    planning.set_goal(turn.tx, turn.learner, goal)
    lengths = " / ".join(length_of(turn.t, each) or "0" for each in dict.fromkeys(goal.minutes))
    daily = turn.t("goal-daily", length=lengths) if minutes else ""
    left = (goal.exam_day - turn.today).days if goal.exam_day else 0
    exam = turn.t("exam-in", day=str(goal.exam_day), days=left) if exam_date else ""
    receipt = turn.t.labelled("set-goal", " · ".join(filter(None, (exam, subjects, daily))))
    return Done(receipt, {"old": old and _goal_codec.dump_python(old, mode="json")})


@routes.undoes(set_goal)
def restore_goal(turn: Turn, old: dict[str, Any] | None) -> None:
    before = _goal_codec.validate_python((old or {}) | {"learner_id": turn.learner.id})
    planning.set_goal(turn.tx, turn.learner, before)
    if old is None:
        rules.clear(turn.tx, turn.learner.id)
