"""Hearing cards, saying them, and answering aloud."""

from bot.features.speaking import answering, listening, notes, shadowing, waiting
from bot.routing.routes import Feature

feature = Feature(notes.routes, listening.routes, shadowing.routes, answering.routes, waiting.routes)
