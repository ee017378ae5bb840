"""The goal and the day's plan, focus, the journal, the mistake book and the weekly report."""

from bot.features.plan import (
    day,
    focus,
    goal,
    journal,
    mistake_book,
    problem_photos,
    report,
    syllabus,
    syllabus_tools,
)
from bot.routing.routes import Feature

feature = Feature(
    goal.routes,
    day.routes,
    focus.routes,
    journal.routes,
    mistake_book.routes,
    problem_photos.routes,
    syllabus.routes,
    syllabus_tools.routes,
    report.routes,
)
