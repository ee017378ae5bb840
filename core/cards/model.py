"""What a card says. A learner's progress on it is kept apart, so that a deck can be shared."""

import re
import unicodedata
from dataclasses import dataclass

from core.errors import Refusal

LONGEST_SIDE = 1000
HAND_ADDED_UTILITY = 4
PROBLEM = "problem"
MEND = "mend"  # Its text has an error, its meaning is the correction, and its cause the pattern.
CLOZE = "cloze"
MEDIA = "media"
# Kinds of deck with no owner: one whose owner has left, and the cards that an owner has deleted.
LEFT = "left"
RETIRED = "retired"
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class Deck:
    id: int
    owner_id: int | None
    name: str
    # `starter`, `own` for cards added by hand, `mistakes`, `import`, or `staging` while an import is under
    # way. Or LEFT or RETIRED.
    kind: str
    # The starter pack's edition, when staging began, or the deck that retired cards came from.
    version: str = ""
    share_code: str = ""


@dataclass(frozen=True)
class Subscription:
    learner_id: int
    deck_id: int
    active: bool = True
    guest: bool = False  # The deck is another learner's, whose private cards stay hidden.


@dataclass(frozen=True)
class Card:
    id: int
    deck_id: int
    text: str
    meaning: str
    text_key: str = ""
    text_language: str = "en"
    meaning_language: str = "zh"
    alternatives: tuple[str, ...] = ()
    other_meanings: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    theme: str = ""  # The first tag, as a column of its own to select by.
    examples: tuple[str, ...] = ()
    slot: str = ""
    situation: str = ""
    utility: int = 3
    private: bool = False
    hand_added_at: float = 0.0
    source_key: str = ""
    kind: str = ""  # Or PROBLEM, MEND, CLOZE or MEDIA: its text is a question, its meaning the answer.
    concepts: tuple[str, ...] = ()
    source_version: str = ""
    media: tuple[str, ...] = ()  # The sorts that it has.
    cause: str = ""  # Why a problem was got wrong.

    @property
    def meanings(self) -> tuple[str, ...]:
        return (self.meaning, *self.other_meanings)


def tidy(text: str) -> str:
    """One line, without control characters or hidden spaces."""
    return " ".join(_UNSEEN.sub("", text).split())


def key_of(text: str) -> str:
    """Two texts with the same key are the same card."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def checked_side(text: str, empty_key: str) -> str:
    if len(text) > LONGEST_SIDE:
        raise Refusal("too-long", limit=LONGEST_SIDE)
    if not (text := tidy(text)):
        raise Refusal(empty_key)
    return text


def theme_key(tag: str) -> str:
    return " ".join(tag.casefold().replace("_", " ").replace("-", " ").split())
