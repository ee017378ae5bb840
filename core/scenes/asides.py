"""What a learner says to Mynah in the middle of a scene, and not to the counterpart."""

import re
from enum import Enum, auto

from core.agent.intents import intent_of, is_a_known_request
from core.language import lexicon
from core.language.normalise import fold, language_of
from core.quiz import phrases

# "Let me think" or "let's stop here" may well be a line of the scene, so English has few of these.
_STOP = re.compile(r"stop|quit|exit|finish|i (?:don'?t|do not) want to (?:practi[cs]e|rehearse)\b.*")
_ANOTHER = re.compile(
    r"(?:.*[,，])?(?:再?换一?个?(?:别的|场景)?|换一?下)[吧呗]?|(?:another|a different) scene"
)


class Aside(Enum):
    STOP = auto()
    ANOTHER = auto()
    WAIT = auto()
    HINT = auto()
    REQUEST = auto()  # For the tutor.


def _in_english(text: str, is_left: bool) -> Aside | None:
    intent = intent_of(text)
    if intent and intent.name == "dictionary":
        return None if intent.arguments["word"].lower() in lexicon.FUNCTION_WORDS else Aside.REQUEST
    return Aside.REQUEST if intent and is_left else None


def aside_in(text: str, *, is_left: bool) -> Aside | None:
    """Once a scene has been left for a while, less is taken as a reply."""
    bare = fold(text).strip(" .!?,~。…")
    if _STOP.fullmatch(bare):
        return Aside.STOP
    if _ANOTHER.fullmatch(bare):
        return Aside.ANOTHER
    if bare in ("", "hint"):
        return Aside.HINT
    if language_of(text) == "en":
        return _in_english(text, is_left)
    if is_a_known_request(text) or phrases.term_asked_about(text):
        return Aside.REQUEST
    if phrases.asks_to_stop(text):
        return Aside.STOP
    if phrases.asks_for_time(text) or phrases.says_they_are_back(text):
        return Aside.WAIT
    if phrases.asks_for_a_hint(text):
        return Aside.HINT
    return Aside.REQUEST if is_left else None
