"""Looking after the learner: danger and distress, nudges, and quiet."""

from bot.features.care import comfort, danger, nudges, quiet
from bot.routing.routes import Feature

feature = Feature(danger.routes, comfort.routes, nudges.routes, quiet.routes)
