"""Moments of a quiz at which other features may step in."""

from collections.abc import Callable

from bot.routing.hooks import Hook, Taker
from bot.routing.turn import Turn
from core.chat import Button

# /stop, /resume and /hint, before they are taken to mean the quiz.
STOP = Hook[Taker]("stop")
RESUME = Hook[Taker]("resume")
HINT = Hook[Taker]("hint")
# The evening push may carry one more line, with its button.
EVENING = Hook[Callable[[Turn], tuple[str, Button] | None]]("evening")
# A quiz has ended, and no lesson follows. There is room for one more thing.
SPARE_MOMENT = Hook[Taker]("spare moment")
# They asked for cards or a quiz, and have none but in decks of words.
ONLY_WORDS = Hook[Taker]("only words")
