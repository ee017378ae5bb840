"""Where an earlier feature takes over from an import."""

from collections.abc import Callable

from bot.routing.hooks import Hook
from bot.routing.turn import Turn

# What was sent as a deck is running text.
NO_DECK = Hook[Callable[[Turn, str], None]]("no deck")
