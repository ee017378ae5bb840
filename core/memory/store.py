"""What the tutor remembers about one learner."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.language.normalise import fold
from core.language.terms import terms_of


class Sort(StrEnum):
    FACT = "fact"
    EPISODE = "episode"
    SUMMARY = "summary"


class Life(StrEnum):
    CANDIDATE = "candidate"  # Seen on one day only.
    ACTIVE = "active"
    RETIRED = "retired"
    ARCHIVED = "archived"


@dataclass(frozen=True)
class Evidence:
    day: date
    quote: str


@dataclass(frozen=True)
class Memory:
    id: int
    learner_id: int
    sort: Sort
    text: str
    used_at: float
    evidence: tuple[Evidence, ...] = ()
    # A fact is an edge from the learner to its nodes. Facts that share a node are linked.
    relation: str = ""
    nodes: tuple[str, ...] = ()
    life: Life = Life.ACTIVE
    asked_for: bool = False
    uses: int = 0
    terms: str = ""
    vector: bytes | None = None
    embedded_by: str = ""
    # Rises with each change that a search index has to follow.
    revision: int = 0


@dataclass(frozen=True)
class Tombstone:
    """What was forgotten, as hashes of its words: enough to know it again, and not to read it."""

    id: int
    learner_id: int
    digests: tuple[str, ...]


_THEIRS = {"learner_id": "learners"}
memories = Records(
    Memory,
    "memories",
    parents=_THEIRS,
    indexes=[("learner_id", "life", "sort", "revision"), ("sort", "used_at")],
    archive=Archived(same_if=("text", "life")),
)
tombstones = Records(
    Tombstone,
    "tombstones",
    parents=_THEIRS,
    indexes=[("learner_id",)],
    archive=Archived(same_if=("digests",)),
)


def digests_of(text: str) -> tuple[str, ...]:
    return tuple(hashlib.sha256(term.encode()).hexdigest()[:12] for term in terms_of(text) or [fold(text)])


def graves_of(tx: Tx, learner_id: int, text: str) -> list[Tombstone]:
    said = set(digests_of(text))
    return [t for t in tombstones.where(tx, tombstones.c.learner_id == learner_id) if said >= set(t.digests)]


def keep(tx: Tx, memory: Memory) -> Memory:
    return memories.put(
        tx,
        replace(
            memory,
            terms=" ".join(terms_of(memory.text)),
            vector=None,
            embedded_by="",
            revision=memory.revision + 1,
        ),
    )


def set_life(tx: Tx, memory: Memory, life: Life) -> Memory:
    return memories.change(tx, memory, life=life, revision=memory.revision + 1)


def of_sort(tx: Tx, learner_id: int, sort: Sort, *lives: Life, most: int | None = None) -> list[Memory]:
    theirs = (
        memories.c.learner_id == learner_id,
        memories.c.sort == sort,
        memories.c.life.in_(lives or list(Life)),
    )
    return memories.where(tx, *theirs, order=[memories.c.id.desc()], limit=most)


def own(tx: Tx, learner_id: int, memory_id: int) -> Memory:
    memory = memories.get(tx, memory_id)
    if memory is None or memory.learner_id != learner_id:
        raise Refusal("stale-button")
    return memory
