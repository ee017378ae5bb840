"""Lasting things about a learner: how one is earned, replaced and forgotten."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core.agent.store import traces
from core.db.engine import Tx
from core.language.normalise import digits, fold
from core.memory.history import exchanges
from core.memory.store import (
    Evidence,
    Life,
    Memory,
    Sort,
    Tombstone,
    digests_of,
    graves_of,
    keep,
    memories,
    of_sort,
    set_life,
    tombstones,
)

DAYS_OF_EVIDENCE = 2
LONGEST = 300
_MOST_EVIDENCE = 5
NOTE = "note"
RELATIONS = {
    "works-in": "Works in {}",
    "works-as": "Works as {}",
    "lives-in": "Lives in {}",
    "preparing-for": "Is preparing for {}",
    "likes": "Likes {}",
    "dislikes": "Dislikes {}",
    "confuses": "Confuses {} with {}",
    "slips-on": "Often slips on {}",
    NOTE: "{}",
}
_ONE_AT_A_TIME = ("works-in", "works-as", "lives-in", "preparing-for")
_OPPOSITES = {"likes", "dislikes"}
# What the database knows better, and what will be untrue tomorrow.
_FIGURE = re.compile(
    r"\b(?:today|yesterday|tonight|this (?:morning|week)|streak)\b|今天|昨天|今晚|本周|这周|连续\d+天"
    r"|\d+ ?(?:%|cards?\b|reviews?\b|answers?\b|right\b|wrong\b|correct\b|due\b|张|道?题|个单词)",
    re.I,
)


@dataclass(frozen=True)
class Claim:
    relation: str
    nodes: tuple[str, ...]
    evidence: Evidence
    replaces: int = 0

    @property
    def text(self) -> str:
        return RELATIONS[self.relation].format(*self.nodes)


def is_daily_figure(text: str) -> bool:
    return _FIGURE.search(digits(text)) is not None


def _words(nodes: Sequence[str]) -> set[str]:
    return set(digests_of(" ".join(nodes)))


def _is_same(fact: Memory, claim: Claim) -> bool:
    """`logistics` and `the logistics industry` are one node. Free notes have to match whole."""
    old = _words(fact.nodes)
    new = _words(claim.nodes)
    if claim.relation == NOTE:
        return fact.relation == NOTE and fold(fact.text) == fold(claim.text)
    return fact.relation == claim.relation and (old <= new or new <= old)


def _contradicts(new: Memory, old: Memory) -> bool:
    if {new.relation, old.relation} == _OPPOSITES:
        return _words(new.nodes) == _words(old.nodes)
    return new.relation == old.relation and new.relation in _ONE_AT_A_TIME


def weigh(tx: Tx, learner_id: int, claim: Claim, *, asked_for: bool = False) -> Memory | None:
    """Add one piece of evidence. None if the claim may not become a fact."""
    graves = graves_of(tx, learner_id, " ".join(claim.nodes))
    if is_daily_figure(claim.text) or (graves and not asked_for):
        return None
    for grave in graves:
        tombstones.remove(tx, grave.id)
    known = of_sort(tx, learner_id, Sort.FACT, Life.CANDIDATE, Life.ACTIVE, Life.ARCHIVED)
    fact = next((fact for fact in known if _is_same(fact, claim)), None)
    fact = fact or Memory(
        0, learner_id, Sort.FACT, claim.text, tx.now, (), claim.relation, claim.nodes, Life.CANDIDATE
    )
    by_day = {piece.day: piece for piece in (claim.evidence, *fact.evidence)}
    if len(by_day) == len(fact.evidence) and not asked_for:
        return fact
    evidence = tuple(by_day[day] for day in sorted(by_day))[-_MOST_EVIDENCE:]
    fact = replace(fact, evidence=evidence, used_at=tx.now, asked_for=fact.asked_for or asked_for)
    if not (fact.asked_for or len(evidence) >= DAYS_OF_EVIDENCE):
        return keep(tx, fact)
    rivals = [
        old for old in known if old.id != fact.id and (_contradicts(fact, old) or old.id == claim.replaces)
    ]
    if not asked_for and any(r.life == Life.ACTIVE and r.evidence[-1].day > evidence[-1].day for r in rivals):
        return keep(tx, replace(fact, life=Life.RETIRED))
    for rival in rivals:
        set_life(tx, rival, Life.RETIRED)
    return keep(tx, replace(fact, life=Life.ACTIVE))


def linked(fact: Memory, others: Iterable[Memory]) -> list[Memory]:
    nodes = set(map(fold, fact.nodes))
    return [other for other in others if other.id != fact.id and nodes & set(map(fold, other.nodes))]


def forget(tx: Tx, memory: Memory) -> None:
    """The turns that said it, and what was drawn from them, go too: they would bring it back into view."""
    essence = digests_of(" ".join(memory.nodes) or memory.text)
    memories.remove(tx, memory.id)
    if memory.sort == Sort.SUMMARY:
        return
    tombstones.add(tx, Tombstone(0, memory.learner_id, essence))
    for exchange in exchanges.where(tx, exchanges.c.learner_id == memory.learner_id):
        if set(digests_of(f"{exchange.request} {exchange.reply}")) >= set(essence):
            exchanges.remove(tx, exchange.id)
            traces.remove(tx, exchange.trace_id)
    for other in memories.where(tx, memories.c.learner_id == memory.learner_id):
        is_drawn = other.sort != Sort.FACT or other.life == Life.CANDIDATE
        if is_drawn and set(digests_of(other.text)) >= set(essence):
            memories.remove(tx, other.id)


def take_back(tx: Tx, memory_id: int, retired: Sequence[int]) -> None:
    """Remove a fact with no tombstone, and bring back those that it replaced."""
    memories.remove(tx, memory_id)
    for old in memories.where(tx, memories.c.id.in_(retired)):
        set_life(tx, old, Life.ACTIVE)
