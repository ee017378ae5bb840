"""Moments of a quiz at which other features may step in."""

from collections.abc import Callable

from bot.routing.hooks import Hook, Taker
from bot.routing.turn import Turn
from core.chat import Button
from core.quiz.store import Quiz

# /stop, /resume and /hint, before they are taken to mean the quiz.
STOP = Hook[Taker]("stop")
RESUME = Hook[Taker]("resume")
HINT = Hook[Taker]("hint")
# While a spoken answer has yet to be heard: text, before it is taken as an answer; and /undo.
NOTE_WAITS = Hook[Callable[[Turn, Quiz], bool]]("note waits")
UNDO = Hook[Callable[[Turn, Quiz], bool]]("undo")
# The evening push may carry one more line, with its button.
EVENING = Hook[Callable[[Turn], tuple[str, Button] | None]]("evening")
# A quiz has ended, and no lesson follows. There is room for one more thing.
SPARE_MOMENT = Hook[Taker]("spare moment")
# They asked for cards or a quiz, and have none but in decks of words.
ONLY_WORDS = Hook[Taker]("only words")
