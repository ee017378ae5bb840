"""Teaching skills: the styles in which the tutor explains."""

from bot.features.skills import editing, files, shelf
from bot.routing.routes import Feature

feature = Feature(shelf.routes, editing.routes, files.routes)
