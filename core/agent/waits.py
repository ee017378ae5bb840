"""How long a model is waited for: as long as someone chose, or else as long as its probe suggests."""

import math

from core.agent.model import USUAL_WAIT, Abilities, Endpoint
from core.learners.model import Preferences

# A local model may have to be loaded first.
PROBE_WAIT = 30.0
LONGEST_WAIT = 120.0
# A real request is longer than the probe's, and may come at a busier time.
_MARGIN = 3
# The probe's questions give a model that thinks nothing to think about.
_THINKING_SECONDS = 30.0


def chosen_by(preferences: Preferences) -> float | None:
    is_chosen = preferences.chose_model_wait or preferences.model_wait != USUAL_WAIT
    return preferences.model_wait if is_chosen else None


def wait_for(abilities: Abilities, *chosen: float | None) -> float:
    """The seconds that it may stay silent. Of several people's choices, the longest holds."""
    measured = min(LONGEST_WAIT, max(USUAL_WAIT, math.ceil(_MARGIN * abilities.longest_silence)))
    return max(filter(None, chosen), default=measured)


def time_for_reply(endpoint: Endpoint, usual_seconds: float) -> float:
    """The limit on one whole reply, which a quick model gives within `usual_seconds`."""
    limits = [usual_seconds, min(LONGEST_WAIT, _MARGIN * endpoint.abilities.longest_reply)]
    if endpoint.wait > USUAL_WAIT:
        limits.append(endpoint.wait + usual_seconds)
    if endpoint.abilities.thinks:
        limits.append(_THINKING_SECONDS)
    return max(limits)
