"""What a card says. A learner's progress on it is kept apart, so that a deck can be shared."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from core.errors import Refusal

LONGEST_SIDE = 1000
LONGEST_ANSWER = 20_000  # Of a worked solution, or an answer that is only read.
HAND_ADDED_UTILITY = 4
NO_ANSWER = "—"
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


class Manner(StrEnum):
    """How a learner answers a deck's cards."""

    USUAL = "usual"  # Typed or spoken, except that a long answer is flipped.
    TYPED = "typed"
    FLIP = "flip"
    WORDS = "words"  # In rounds of their own, and in no lesson or quiz.


class Direction(StrEnum):
    USUAL = "usual"  # Both ways, except for a card that is one-way.
    BOTH = "both"
    TO_MEANING = "to-meaning"
    TO_TEXT = "to-text"


@dataclass(frozen=True)
class Subscription:
    learner_id: int
    deck_id: int
    active: bool = True
    guest: bool = False  # The deck is another learner's, whose private cards stay hidden.
    manner: Manner = Manner.USUAL
    direction: Direction = Direction.USUAL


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
    reading: str = ""  # Phonetics, kana or pinyin.
    full_meaning: str = ""  # A long answer with its lines. `meaning` may then be only how it begins.
    solution: str = ""  # Worked, and shown after the attempt.
    one_way: bool = False  # Its text is shown, and never asked for.

    @property
    def meanings(self) -> tuple[str, ...]:
        return (self.meaning, *self.other_meanings)

    @property
    def answer(self) -> str:
        return self.full_meaning or self.meaning


def tidy(text: str) -> str:
    """One line, without control characters or hidden spaces."""
    return " ".join(_UNSEEN.sub("", text).split())


def tidy_lines(text: str) -> str:
    if len(text) > LONGEST_ANSWER:
        raise Refusal("too-long", limit=LONGEST_ANSWER)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()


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
