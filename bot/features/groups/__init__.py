"""Studying together in a channel."""

from bot.features.groups import (
    alone,
    answering,
    day,
    marks,
    preparing,
    refused_posts,
    round,
    round_setup,
    setup,
)
from bot.routing.routes import Feature

feature = Feature(
    setup.routes,
    round_setup.routes,
    day.routes,
    preparing.routes,
    round.routes,
    alone.routes,
    answering.routes,
    marks.routes,
    refused_posts.routes,
)
