"""What a grader says about an answer."""

from dataclasses import dataclass
from enum import StrEnum

from core.language.patterns import Error as Error
from core.language.patterns import Finding


class Verdict(StrEnum):
    """From best to worst."""

    CORRECT = "correct"
    UNSURE = "unsure"
    PARTIAL = "partial"
    WRONG = "wrong"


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
    # The learner's own sentence, mended. Empty where `expected` is the correction.
    corrected: str = ""
    findings: tuple[Finding, ...] = ()
