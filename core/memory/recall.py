"""Finding memories: by rules, then by keywords, then by meaning, stopping when there are enough."""

import heapq
import math
import re
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from core.db.engine import Tx
from core.language.normalise import fold
from core.language.terms import terms_of
from core.memory import facts
from core.memory.store import Life, Memory, Sort, memories, set_life

HALF_LIFE = 45 * 86400
SUNK_BELOW = 0.05
_STRONG_KEYWORDS = 0.75
_CLOSE_ENOUGH = 0.35
_KEYWORD_WEIGHT = 0.3
_MOST_INDEXED = 64
_CUES = {
    "works-in works-as": r"\bmy (?:job|work|industry|company)\b|\bi work\b|我的?(?:工作|行业|公司)",
    "lives-in": r"\bi live\b|我住",
    "preparing-for": r"\bmy exam\b|我的?考试|备考",
    "confuses slips-on": r"\bconfus|\bmix up\b|\bmy (?:mistakes|weak)|分不清|搞混|老是?错|薄弱",
    "likes dislikes": r"\bi (?:like|prefer)\b|我喜欢",
}


@dataclass(frozen=True)
class Recalled:
    found: list[Memory]
    stage: str  # The last one that was needed.


def standing(memory: Memory, now: float) -> float:
    """Recency and frequency, from 0 to 1."""
    frequency = 1 - 1 / (1 + (memory.uses + len(memory.evidence) - 1) / 10)
    return math.pow(0.5, max(0, now - memory.used_at) / HALF_LIFE) * 0.7 + 0.3 * frequency


def importance(memory: Memory, relevance: float, now: float) -> float:
    return 0.9 * relevance + 0.1 * standing(memory, now)


def archive_sunken(tx: Tx, learner_id: int) -> None:
    old = (memories.c.learner_id == learner_id, memories.c.used_at < tx.now - 2 * HALF_LIFE)
    memories.remove_where(tx, *old, memories.c.life == Life.CANDIDATE)
    for memory in memories.where(tx, *old, memories.c.life == Life.ACTIVE, memories.c.asked_for.is_(False)):
        if standing(memory, tx.now) < SUNK_BELOW:
            set_life(tx, memory, Life.ARCHIVED)


def note_use(tx: Tx, used: Sequence[Memory]) -> None:
    if used:
        memories.set_where(
            tx, memories.c.id.in_([m.id for m in used]), used_at=tx.now, uses=memories.c.uses + 1
        )


class Index:
    """One learner's active facts and episodes, laid out for searching."""

    def __init__(self, held: Sequence[Memory], embedded_by: str) -> None:
        self.held = held
        self.facts = [memory for memory in held if memory.sort == Sort.FACT]
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        for position, memory in enumerate(held):
            for term in memory.terms.split():
                self._postings[term].append(position)
        self._embedded = [
            n for n, memory in enumerate(held) if memory.vector and memory.embedded_by == embedded_by
        ]
        self._vectors: Any = None

    def by_rules(self, query: str) -> list[Memory]:
        relations = {r for names, cue in _CUES.items() if re.search(cue, query, re.I) for r in names.split()}
        words = set(re.findall(r"\w+", fold(query)))
        named = [
            f
            for f in self.facts
            if f.relation in relations or (f.relation == "confuses" and words & set(f.nodes))
        ]
        return list(
            {f.id: f for first in named[:10] for f in (first, *facts.linked(first, self.facts))}.values()
        )

    def by_keywords(self, query: str) -> dict[int, float]:
        """The share of the query that each memory covers, with rare words counting for more."""
        rarity = {
            t: math.log(1 + len(self.held) / (1 + len(self._postings.get(t, ()))))
            for t in terms_of(query)[:60]
        }
        total = sum(rarity.values())
        scores = defaultdict[int, float](float)
        for term, weight in rarity.items():
            for position in self._postings.get(term, ()):
                scores[position] += weight / total
        return scores

    def by_meaning(self, vector: Any) -> dict[int, float]:
        import numpy as np

        if not self._embedded:
            return {}
        if self._vectors is None:
            packed = b"".join(self.held[position].vector or b"" for position in self._embedded)
            self._vectors = np.frombuffer(packed, "<f2").reshape(len(self._embedded), -1).astype(np.float32)
        closeness = np.einsum("ij,j->i", self._vectors, vector)  # `@` would start a pool of threads.
        return {self._embedded[n]: float(closeness[n]) for n in np.argsort(-closeness)[:200]}

    def search(self, query: str, most: int, now: float, embed: Callable[[str], Any] | None) -> Recalled:
        found = self.by_rules(query)
        if len(found) >= most:
            return Recalled(found[:most], "rules")
        relevance = self.by_keywords(query)
        stage = "keywords"
        strong = {self.held[n].id for n, share in relevance.items() if share >= _STRONG_KEYWORDS}
        if embed and self._embedded and len(strong | {memory.id for memory in found}) < most:
            close = self.by_meaning(embed(query))
            stage = "embeddings"
            blended = {
                n: max(relevance.get(n, 0), c + _KEYWORD_WEIGHT * relevance.get(n, 0))
                for n, c in close.items()
            }
            relevance = relevance | {n: score for n, score in blended.items() if score >= _CLOSE_ENOUGH}
        best = heapq.nlargest(50, relevance, key=relevance.__getitem__)
        best.sort(key=lambda n: -importance(self.held[n], relevance[n], now))
        return Recalled(list({m.id: m for m in found + [self.held[n] for n in best]}.values())[:most], stage)


class Indexes:
    """The indexes in use. Each is checked against the database, so another process's change is seen."""

    def __init__(self) -> None:
        self._kept: OrderedDict[int, tuple[Any, Index]] = OrderedDict()

    def of(self, tx: Tx, learner_id: int, embedded_by: str) -> Index:
        active = (
            memories.c.learner_id == learner_id,
            memories.c.life == Life.ACTIVE,
            memories.c.sort != Sort.SUMMARY,
        )
        totals = sa.select(sa.func.count(), sa.func.sum(memories.c.id), sa.func.sum(memories.c.revision))
        mark = (*tx.execute(totals.where(*active)).one(), tx.now // 86400)
        seen, index = self._kept.pop(learner_id, (None, None))
        if index is None or seen != mark:
            index = Index(memories.where(tx, *active, order=[memories.c.id]), embedded_by)
        self._kept[learner_id] = mark, index
        if len(self._kept) > _MOST_INDEXED:
            self._kept.popitem(last=False)
        return index


def unembedded(tx: Tx, learner_id: int, embedded_by: str, most: int) -> list[Memory]:
    wanting = (
        memories.c.life == Life.ACTIVE,
        memories.c.sort != Sort.SUMMARY,
        memories.c.embedded_by != embedded_by,
    )
    return memories.where(tx, memories.c.learner_id == learner_id, *wanting, limit=most)


def store_vectors(tx: Tx, embedded: Sequence[tuple[Memory, Any]], embedded_by: str) -> None:
    for memory, vector in embedded:
        unchanged = (memories.c.id == memory.id, memories.c.revision == memory.revision)
        memories.set_where(
            tx,
            *unchanged,
            vector=vector.astype("<f2").tobytes(),
            embedded_by=embedded_by,
            revision=memory.revision + 1,
        )
