"""The day's cards, the quiz and the review."""

from bot.features.study import (
    evening,
    explaining,
    flipping,
    halves,
    intervals,
    lesson,
    quiz,
    rating,
    repeating,
    stats,
    stuck,
    tools,
    typed,
    verdicts,
    why,
)
from bot.routing.routes import Feature

feature = Feature(
    lesson.routes,
    rating.routes,
    quiz.routes,
    typed.routes,
    flipping.routes,
    verdicts.routes,
    explaining.routes,
    halves.routes,
    repeating.routes,
    evening.routes,
    stuck.routes,
    stats.routes,
    why.routes,
    intervals.routes,
    tools.routes,
)
