"""Marking a spoken answer from the audio as well as from its transcript."""

from collections.abc import Callable
from dataclasses import replace

from core.grading.english import facts
from core.grading.grader import UNSPACED, grade
from core.grading.model import Error, Grade, Verdict
from core.grading.normalise import readings
from core.speech.model import Fit, Hearing

# How many nats worse than the free transcript a card may explain the audio and still be what was said.
# An accent changes how words sound, so that margin is wide; those for grammar and facts are narrow.
ACCENT_MARGIN = 7.0
GRAMMAR_MARGIN = 2.5
FACT_MARGIN = 1.0
# Past the margin by no more than this, the learner is asked to say it again.
DOUBT = 3.0
LEAST_CONFIDENCE = -1.2
# A word this unlikely was not said, however poor the free transcript is.
LEAST_WORD = -9.0

_GRAMMAR = {Error.TENSE, Error.PREPOSITION, Error.ARTICLE, Error.WORD_ORDER, Error.OTHER_GRAMMAR}


def margin(fit: Fit, transcript: str, language: str) -> float:
    written = grade([fit.text], transcript, language=language)
    if written.changed_fact:
        return FACT_MARGIN
    if written.errors and _GRAMMAR.issuperset(written.errors):
        return GRAMMAR_MARGIN
    if language not in UNSPACED and facts(readings(fit.text)[0]) != facts(readings(transcript)[0]):
        return GRAMMAR_MARGIN
    return ACCENT_MARGIN


def judge_spoken(
    heard: Hearing, language: str, judge_text: Callable[[str], tuple[Grade, str]]
) -> tuple[Grade, str] | None:
    """The grade and the sentence that earned it, or None for "say it again"."""
    if not heard.transcript:
        return None
    written, sentence = judge_text(heard.transcript)
    if written.verdict == Verdict.CORRECT:
        return replace(written, typo=False), sentence
    excess = {fit.text: fit.gap - margin(fit, heard.transcript, language) for fit in heard.fits}
    if excess and excess[closest := min(excess, key=excess.__getitem__)] <= DOUBT:
        weakest = min((s for fit in heard.fits if fit.text == closest for _, s in fit.words), default=0)
        return judge_text(closest) if excess[closest] <= 0 and weakest >= LEAST_WORD else None
    if heard.confidence < LEAST_CONFIDENCE:
        return None
    if written.verdict == Verdict.PARTIAL and Error.WORD_CHOICE in written.errors:
        # A word that sounds like the card's may be an accent; only the learner knows.
        return replace(written, verdict=Verdict.UNSURE), sentence
    return written, sentence
