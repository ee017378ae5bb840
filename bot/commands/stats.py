"""/stats and /why."""

from bot import suggestions
from bot.names import when
from bot.registry import command
from bot.turn import Turn
from bot.wording import Wording
from core.cards.store import decks
from core.chat import Text, bold, lines, paragraphs, shorten
from core.collection import editing
from core.errors import Refusal
from core.lesson import morning
from core.plan.stats import Stats, stats_of
from core.quiz import flow
from core.quiz.store import Phase
from core.review.model import StudyCard
from core.review.store import study_card


def describe(t: Wording, stats: Stats) -> Text:
    errors = t("list-separator").join(
        f"{t(f'error-{error}')} ×{count}" for error, count in stats.errors.items()
    )
    top = [
        t("stats-card", text=shorten(s.card.text, 80), mastery=s.level, utility=s.utility) for s in stats.top
    ]
    return paragraphs(
        lines(
            bold(t("stats-title")),
            t("stats-cards", seen=stats.seen, cards=stats.cards, due=stats.due),
            t(
                "stats-mastery",
                levels=" · ".join(f"{level}★ {count}" for level, count in stats.by_mastery.items()),
            ),
            t("stats-streak", days=stats.streak),
        ),
        lines(
            t("stats-week", answers=stats.answers_this_week, correct=stats.correct_this_week),
            "" if stats.median_thinking is None else t("stats-thinking", seconds=stats.median_thinking),
            "" if stats.pronunciation is None else t("stats-pronunciation", score=stats.pronunciation),
            t("stats-focus", minutes=stats.focus_minutes) if stats.focus_minutes else "",
            t("card-errors", errors=errors) if errors else "",
        ),
        lines(bold(t("stats-top")), *top) if top else "",
    )


@command("stats")
def stats(turn: Turn) -> None:
    turn.say(describe(turn.t, stats_of(turn.tx, turn.learner, top=3)))


def _reason(turn: Turn, studied: StudyCard) -> str:
    t, state, today = turn.t, studied.progress, turn.today
    if state.suspended:
        reason = t("why-suspended")
    elif state.due_day is None:
        reason = t("card-unseen")
    elif state.graded_day == today:
        reason = t("why-answered", when=when(t, state.due_day, today))
    elif state.introduced_day == today:
        is_theirs = decks.require(turn.tx, studied.card.deck_id).owner_id == turn.learner.id
        reason = t("why-added" if studied.card.hand_added_at and is_theirs else "why-new")
    elif state.due_day > today:
        reason = t("why-priority", when=when(t, state.due_day, today))
    else:
        reason = t("why-failed") if state.failed else t("why-due", days=(today - state.due_day).days)
    return f"{reason}\n" + t(
        "why-sum", utility=studied.utility, mastery=state.mastery, priority=studied.priority
    )


@command("why", option="card", suggest=suggestions.cards)
def why(turn: Turn) -> None:
    tx, learner = turn.tx, turn.learner
    quiz = flow.current(tx, learner, tx.now)
    if turn.argument:
        cards = list(editing.search(tx, learner.id, turn.argument, limit=3)[0])
        if not cards:
            raise Refusal("no-match", query=shorten(turn.argument, 40))
    elif quiz and quiz.phase in (Phase.ASKING, Phase.WAITING):
        # Without the card's text, which may be the answer.
        turn.say(
            _reason(turn, study_card(tx, learner.id, quiz.item.card_id)),
            expects_text=quiz.phase == Phase.ASKING,
        )
        return
    elif not (cards := morning.todays_cards(tx, learner)):
        raise Refusal("no-cards-today")
    turn.say(paragraphs(*(lines(bold(studied.card.text), _reason(turn, studied)) for studied in cards)))
