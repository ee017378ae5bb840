"""The learner's own sentences."""

from bot.features.writing import slots
from bot.routing.routes import Feature

feature = Feature(slots.routes)
