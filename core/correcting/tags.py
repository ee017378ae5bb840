"""Edit tags, in the manner of GECToR: one for each word, and one for each gap before, between and after."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from core.language.inflection import Form
from core.language.patterns import Pattern

# Stands for a word that is needed, and is not among those that the model can supply.
UNKNOWN = "?"


class Action(StrEnum):
    KEEP = "keep"
    DELETE = "delete"
    REPLACE = "replace"
    MOVE = "move"
    INSERT = "insert"
    LAND = "land"  # The gap to which moved words go.


WORD_TAGS: tuple[Action | Form, ...] = (Action.KEEP, Action.DELETE, Action.REPLACE, Action.MOVE, *Form)
GAP_TAGS: tuple[Action | Form, ...] = (Action.KEEP, Action.INSERT, Action.LAND)
# In the order of the model's outputs. Other patterns are found without it.
PATTERNS = tuple(Pattern)[: tuple(Pattern).index(Pattern.GRAMMAR) + 1]


class Guess(NamedTuple):
    """A change that the model would make to a word or a gap."""

    tag: Action | Form
    chance: float
    pattern: Pattern
    filler: str


# From words, each with its leading space: the guesses for each word, and for each gap, the likeliest first.
Tagger = Callable[[Sequence[str]], tuple[list[list[Guess]], list[list[Guess]]]]
