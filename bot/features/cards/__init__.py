"""Cards and decks: adding, finding, editing, sharing, importing and exporting."""

from bot.features.cards import (
    adding,
    browsing,
    deck_options,
    decks,
    exams,
    exporting,
    import_undo,
    importing,
    tools,
)
from bot.routing.routes import Feature

feature = Feature(
    adding.routes,
    browsing.routes,
    decks.routes,
    deck_options.routes,
    importing.routes,
    import_undo.routes,
    exams.routes,
    exporting.routes,
    tools.routes,
)
