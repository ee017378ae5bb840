"""The front door: the home message, and what the learner is here for."""

from bot.features.home import purpose, screen, undoing
from bot.routing.routes import Feature

feature = Feature(screen.routes, purpose.routes, undoing.routes)
