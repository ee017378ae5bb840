"""Errors by pattern: their lessons, and how they are going."""

from bot.features.slips import lesson, overview
from bot.routing.routes import Feature

feature = Feature(lesson.routes, overview.routes)
