"""/stats, which leads to every other view of progress, and /due."""

from datetime import timedelta

from bot.names import counted_errors, excerpt
from bot.routing.payloads import Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.wording import Wording
from core.chat import Text, bold, lines, paragraphs
from core.lesson import selection
from core.plan.stats import Stats, stats_of
from core.review.store import count_due_by

routes = Routes()

_DUE_SHOWN = 5
_ONWARDS = {
    "me": "see-level",
    "patterns": "patterns",
    "mistakes": "see-mistakes",
    "report": "see-report",
    "due": "see-due",
    "plan": "see-plan",
}

COUNT_UP = Signal("stats")


def describe(t: Wording, stats: Stats) -> Text:
    errors = counted_errors(t, stats.errors.items())
    levels = " · ".join(f"{level}★ {count}" for level, count in stats.by_mastery.items())
    top = [
        t("stats-card", text=excerpt(s.card.text, 80), mastery=s.level, utility=s.utility) for s in stats.top
    ]
    return paragraphs(
        lines(
            bold(t("stats-title")),
            t("stats-cards", seen=stats.seen, cards=stats.cards, due=stats.due),
            t("stats-mastery", levels=levels),
            t("stats-streak", days=stats.streak),
        ),
        lines(
            t("stats-week", answers=stats.answers_this_week, correct=stats.correct_this_week),
            "" if stats.median_thinking is None else t("stats-thinking", seconds=stats.median_thinking),
            "" if stats.pronunciation is None else t("stats-pronunciation", score=stats.pronunciation),
            t("stats-focus", minutes=stats.focus_minutes) if stats.focus_minutes else "",
            t("stats-logged", minutes=stats.logged_minutes) if stats.logged_minutes else "",
            t("card-errors", errors=errors) if errors else "",
        ),
        lines(bold(t("stats-top")), *top) if top else "",
    )


@routes.command("stats")
def stats(turn: Turn) -> None:
    turn.look_up(COUNT_UP)


@routes.reading(COUNT_UP)
def count_up(turn: Turn) -> Handler:
    figures = stats_of(turn.tx, turn.learner, top=3)
    onwards = [turn.button(label, command(name)) for name, label in _ONWARDS.items()]
    return lambda turn: turn.say(describe(turn.t, figures), *grid(onwards, 2))


@routes.command("due")
def due(turn: Turn) -> None:
    due_today = count_due_by(turn.tx, turn.learner.id, turn.today)
    due_by_tomorrow = count_due_by(turn.tx, turn.learner.id, turn.today + timedelta(1))
    first = selection.review_cards(turn.tx, turn.learner, turn.today)[:_DUE_SHOWN]
    turn.say(
        lines(
            turn.t("due-counts", today=due_today, tomorrow=due_by_tomorrow - due_today),
            *(f"• {excerpt(s.card.text if s.card.kind else s.card.meaning, 60)}" for s in first),
        ),
        [turn.button("start-review", command("review")) if due_today else None],
    )
