"""Marking a spoken answer from the audio as well as from its transcript."""

from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from core.language.english import facts
from core.language.normalise import UNSPACED, readings
from core.language.verdicts import Error, Grade, Verdict
from core.marking.grader import grade
from core.speech.model import Fit, Hearing

# How many nats worse than the free transcript a card may explain one place in the audio, and still be what
# was said. An accent changes how words sound, so that margin is wide; those for grammar and facts are narrow.
ACCENT_MARGIN = 9.0
GRAMMAR_MARGIN = 4.5
ENDING_MARGIN = 1.5
FACT_MARGIN = 1.0
WHOLE_MARGIN = 14.0
# A word this unlikely was not said, however poor the free transcript is.
LEAST_WORD = -13.0
# Past a margin by no more than this, the learner is asked to say it again.
DOUBT = 2.0
LEAST_CONFIDENCE = -1.2
_GRAMMAR = {Error.TENSE, Error.PREPOSITION, Error.ARTICLE, Error.WORD_ORDER, Error.OTHER_GRAMMAR}


def _margin(card: str, variant: str, language: str) -> float:
    written = grade([card], variant, language=language)
    if written.changed_fact:
        return FACT_MARGIN
    if written.errors and _GRAMMAR.issuperset(written.errors):
        # Whisper adds endings that were not said far more readily than it drops those that were.
        same_words = len(card.split()) == len(variant.split()) and len(variant) <= len(card)
        inflected = written.errors[0] in (Error.TENSE, Error.OTHER_GRAMMAR)
        return ENDING_MARGIN if same_words and inflected else GRAMMAR_MARGIN
    if language not in UNSPACED and facts(readings(card)[0]) != facts(readings(variant)[0]):
        return GRAMMAR_MARGIN
    return ACCENT_MARGIN


def _excess(fit: Fit, heard: Hearing, language: str) -> float:
    """By how much the worst place misses its margin. An accent in one must not excuse grammar in another."""
    meant = fit.words
    said = heard.words
    excesses = [fit.gap - WHOLE_MARGIN, *(LEAST_WORD - word.score for word in meant)]
    keys = [[readings(word.text)[0] or (word.text,) for word in side] for side in (meant, said)]
    opcodes = SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes()
    places = [place for tag, *place in opcodes if tag != "equal"]
    for i, j, k, m in places:
        variant = ("" if language in UNSPACED else " ").join(
            w.text for w in meant[:i] + said[k:m] + meant[j:]
        )
        margin = _margin(fit.text, variant, language)
        ours = meant[i : j + 1]  # The next word is where a missing one shows.
        theirs = said[k : m + 1]
        gap = sum(word.score for word in theirs) - sum(word.score for word in ours)
        if margin == ENDING_MARGIN and len(places) > 1:
            margin = GRAMMAR_MARGIN  # Where it misheard other words too, a lost ending proves little.
        elif margin < ACCENT_MARGIN and len(places) == 1:
            # A recogniser leans to good grammar. If it wrote a mistake all the same, it heard one.
            gap += max(0.0, sum(word.expected for word in ours) - sum(word.expected for word in theirs))
        excesses.append(gap - margin)
    return max(excesses)


def _sounds_back(wording: str, heard: Hearing) -> bool:
    """They fit it better than they fit the transcript, and show no slip."""
    ours = heard.sounding_of(wording)
    theirs = heard.sounding_of(heard.transcript)
    return bool(ours and theirs and ours.misfit < theirs.misfit and not ours.slipped_to)


def _unless_mended(
    wording: str, heard: Hearing, judge_text: Callable[[str], tuple[Grade, str]]
) -> tuple[Grade, str]:
    """Whisper takes "I am block" for "I am blocked". If the sounds show the slip, that is marked."""
    sounding = heard.sounding_of(wording)
    written, sentence = judge_text((sounding and sounding.slipped_to) or wording)
    return replace(written, typo=False), sentence


def judge_spoken(
    heard: Hearing, language: str, judge_text: Callable[[str], tuple[Grade, str]]
) -> tuple[Grade, str] | None:
    """The grade and the sentence that earned it, or None for "say it again"."""
    if not heard.transcript:
        return None
    written, sentence = judge_text(heard.transcript)
    if written.verdict == Verdict.CORRECT:
        return _unless_mended(heard.transcript, heard, judge_text)
    excess = {fit.text: _excess(fit, heard, language) for fit in heard.fits}
    if excess and excess[closest := min(excess, key=excess.__getitem__)] <= DOUBT:
        if excess[closest] <= 0 or (not written.changed_fact and _sounds_back(closest, heard)):
            return _unless_mended(closest, heard, judge_text)
        return None
    if heard.confidence < LEAST_CONFIDENCE:
        return None
    if written.verdict == Verdict.PARTIAL and Error.WORD_CHOICE in written.errors:
        # A word that sounds like the card's may be an accent; only the learner knows.
        return replace(written, verdict=Verdict.UNSURE), sentence
    return written, sentence
