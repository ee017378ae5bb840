"""A note that is so plainly one of the wordings that the recogniser need not hear it."""

from collections.abc import Sequence

from core.speech import variants
from core.speech.reading import Frames, Reading

# Nats by which any other letters would fit one word's place better.
MOST_MISFIT = 10.0
_MOST_TRIED = 4
_MOST_WORDS = 30


def _is_clear(reading: Reading) -> bool:
    """A word that cannot be spelt out, such as Q3, fits any sound, and so proves nothing."""
    return (
        reading.is_possible
        and reading.is_spelt_out
        and all(reading.by_letter.misfit(place) <= MOST_MISFIT for place in range(len(reading.words)))
        and not variants.proposals(reading)
    )


def wording_heard(frames: Frames, wordings: Sequence[str]) -> str | None:
    """Its letters are all there, and the sounds suggest no changed ending or small word."""
    short = (text for text in wordings[:_MOST_TRIED] if len(text.split()) <= _MOST_WORDS)
    return next((text for text in short if _is_clear(Reading(frames, text))), None)
