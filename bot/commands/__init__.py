"""One module a feature. Importing them declares their commands."""

from bot.commands import account, cards, decks, learn, quiz, settings, start, stats, transfer

__all__ = ["account", "cards", "decks", "learn", "quiz", "settings", "start", "stats", "transfer"]
