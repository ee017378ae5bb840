"""Studying together in a channel."""

from bot.features.groups import answering, day, refused_posts, round, setup
from bot.routing.routes import Feature

feature = Feature(setup.routes, day.routes, round.routes, answering.routes, refused_posts.routes)
