"""Cards and decks: adding, finding, editing, sharing, importing and exporting."""

from bot.features.cards import adding, browsing, decks, exporting, importing, tools
from bot.routing.routes import Feature

feature = Feature(
    adding.routes, browsing.routes, decks.routes, importing.routes, exporting.routes, tools.routes
)
