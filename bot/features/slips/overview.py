"""/patterns."""

from typing import Any

from bot.features.links import TeachPattern
from bot.figures import MOST_PATTERNS, error_rates
from bot.routing.payloads import Signal, button
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from core.agent.tools import Role
from core.chat import paragraphs
from core.slips.drills import drills
from core.slips.rates import trend_of

routes = Routes()

COUNT_ERRORS = Signal("patterns")


@routes.command("patterns")
def patterns(turn: Turn) -> None:
    turn.look_up(COUNT_ERRORS)


@routes.reading(COUNT_ERRORS)
def count_errors(turn: Turn) -> Handler:
    t = turn.t
    trend = trend_of(turn.tx, turn.learner.id, turn.today)
    commonest = (pattern for each in (trend.week, trend.before) for pattern, _ in each.errors.most_common())
    offered = [pattern for pattern in dict.fromkeys(commonest) if pattern in drills()][:MOST_PATTERNS]
    rates = error_rates(t, trend)
    told = paragraphs(
        t("patterns-title" if rates else "patterns-none"), rates, t("patterns-lessons") if offered else ""
    )
    choices = grid((button(f"⏱ {t(f'name-of-{pattern}')}", TeachPattern(pattern)) for pattern in offered), 2)
    return lambda turn: turn.say(told, *choices)


@routes.tool(specialists=(Role.MARKING, Role.ASSESSMENT))
def error_patterns(turn: Turn) -> Any:
    """The learner's grammar errors per 100 words by pattern, this week and before, and what has improved."""
    trend = trend_of(turn.tx, turn.learner.id, turn.today)
    return {
        name: {
            "words": tally.words,
            "per_100_words": {p: tally.rate(p) for p, _ in tally.errors.most_common(8)},
        }
        for name, tally in (("this_week", trend.week), ("three_weeks_before", trend.before))
    } | {"improved": trend.improved}
