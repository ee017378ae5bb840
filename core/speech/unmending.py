"""Putting back, in free speech, a slip that the recogniser mended."""

from core.speech.model import Hearing

# There is no card to compare with, and a false slip would be corrected as the learner's own.
SURE_OF_A_SLIP = 0.8
WORTH_A_WORD = 0.25


def as_said(heard: Hearing) -> str:
    sounding = heard.sounding_of(heard.transcript)
    if sounding and sounding.variant and sounding.variant.chance >= SURE_OF_A_SLIP:
        return sounding.slipped_to or heard.transcript
    return heard.transcript


def possible_slip(heard: Hearing) -> str:
    """For practice, where a doubt costs nothing and is worth knowing."""
    variants = [sounding.variant for sounding in heard.soundings if sounding.variant]
    likeliest = max(variants, key=lambda variant: variant.chance, default=None)
    return likeliest.text if likeliest and likeliest.chance >= WORTH_A_WORD else ""
