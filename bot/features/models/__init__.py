"""Connecting a language model."""

from bot.features.models import choosing, connecting, keys, usage
from bot.routing.routes import Feature

feature = Feature(keys.routes, connecting.routes, choosing.routes, usage.routes)
