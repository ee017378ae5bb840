"""The learner's own work: checking a draft, picking phrases out of a text, and how to say something."""

from bot.features.work import checking, intake, phrasing, picking_tools, picks
from bot.routing.routes import Feature

feature = Feature(intake.routes, checking.routes, picks.routes, picking_tools.routes, phrasing.routes)
