"""The local models that a closer look may use. Any of them may be missing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.correcting.tags import Tagger

# The probabilities of entailment, neutral and contradiction.
Judge = Callable[[str, str], Mapping[str, float]]
# The cosine of two texts' embeddings.
Likeness = Callable[[str, str], float]


@dataclass(frozen=True)
class Readers:
    judge: Judge | None = None
    likeness: Likeness | None = None
    tagger: Tagger | None = None


NO_READERS = Readers()
