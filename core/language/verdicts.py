"""What a grader says about an answer."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """From best to worst."""

    CORRECT = "correct"
    UNSURE = "unsure"
    PARTIAL = "partial"
    WRONG = "wrong"


class Error(StrEnum):
    TENSE = "tense"
    PREPOSITION = "preposition"
    ARTICLE = "article"
    WORD_ORDER = "word_order"
    OTHER_GRAMMAR = "other_grammar"
    WORD_CHOICE = "word_choice"
    MISSING_NUANCE = "missing_nuance"
    TOO_CASUAL = "too_casual"


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    expected: str  # The accepted wording that the answer came closest to.
    errors: tuple[Error, ...] = ()
    typo: bool = False
    # A negation or a number changed, in a sentence that is otherwise the card's.
    changed_fact: bool = False
    distance: int = 0
    reworded: bool = False  # Right, in other words than the card's.
