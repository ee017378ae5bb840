"""/rehearse: a workplace conversation to play through, and its debrief."""

from bot.features.scenes import debriefing, duets, offers, opening, playing, responding
from bot.routing.routes import Feature

feature = Feature(
    opening.routes, playing.routes, responding.routes, debriefing.routes, duets.routes, offers.routes
)
