"""One module a feature. Importing them declares their commands."""

from bot.commands import account, cards, decks, learn, listen, quiz, settings, start, stats, transfer, voice

__all__ = [
    "account",
    "cards",
    "decks",
    "learn",
    "listen",
    "quiz",
    "settings",
    "start",
    "stats",
    "transfer",
    "voice",
]
