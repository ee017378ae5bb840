"""The tutor: asking it, rating it, and seeing what it did."""

from bot.features.tutor import asking, dictionary, feedback, trace, writes
from bot.routing.routes import Feature

feature = Feature(asking.routes, writes.routes, feedback.routes, trace.routes, dictionary.routes)
