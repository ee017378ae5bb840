"""Moments of a quiz at which other features may step in."""

from bot.routing.hooks import Hook, Taker
from bot.routing.turn import Handler

# /stop and /resume, before they are taken to mean the quiz.
STOP = Hook[Taker]("stop")
RESUME = Hook[Taker]("resume")
# A quiz has ended, and no lesson follows.
SPARE_MOMENT = Hook[Handler]("spare moment")
