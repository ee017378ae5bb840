"""What the tutor remembers."""

from bot.features.memory import browsing, nightly, tools
from bot.routing.routes import Feature

feature = Feature(browsing.routes, nightly.routes, tools.routes)
