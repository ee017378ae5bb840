"""Word lists, studied in quick rounds."""

from bot.features.words import daily, playing, typed
from bot.routing.routes import Feature

feature = Feature(playing.routes, typed.routes, daily.routes)
