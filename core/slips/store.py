"""What a learner wrote in scenes and drafts, and the lessons that they have had."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from core.db.archiving import Archived
from core.db.records import Records
from core.language.patterns import Finding, Pattern


class Source(StrEnum):
    QUIZ = "quiz"
    SCENE = "scene"
    DRAFT = "draft"


@dataclass(frozen=True)
class Slip:
    sentence: str
    corrected: str
    findings: tuple[Finding, ...]
    is_private: bool = False
    is_sure: bool = True  # Nothing seems to be wrong with `corrected`.

    def has(self, pattern: Pattern) -> bool:
        return any(finding.pattern == pattern for finding in self.findings)


@dataclass(frozen=True)
class Writing:
    """Only its faulty sentences are kept. The rest is counted."""

    id: int
    learner_id: int
    at: float
    day: date
    source: Source
    words: int
    slips: tuple[Slip, ...] = ()
    # For each area of grammar, the sentences that called for it.
    chances: dict[str, int] = field(default_factory=dict)
    digest: str = ""  # So that one text checked twice counts once.


@dataclass(frozen=True)
class Taught:
    id: int
    learner_id: int
    at: float
    day: date
    pattern: Pattern


writings = Records(
    Writing,
    "writings",
    parents={"learner_id": "learners"},
    indexes=[("learner_id", "day"), ("at",)],
    archive=Archived(same_if=("at", "digest")),
)
taught = Records(
    Taught,
    "pattern_lessons",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=Archived(same_if=("at", "pattern")),
)
