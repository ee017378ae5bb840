"""What the learner and the tutor have said to each other, and the part of it that is still in view."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from core.agent.model import tokens_in
from core.chat import shorten
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.language.terms import terms_of
from core.learners.model import Learner
from core.memory.store import Evidence, Life, Memory, Sort, keep, of_sort

BUDGET = 1500  # Tokens.
IN_VIEW_FOR = 3 * 86400
# Text from outside makes every write wait for a tap, so it leaves the view soon.
OUTSIDE_TEXT_FOR = 1800
_SUMMARY_SHARE = 0.15


@dataclass(frozen=True)
class Exchange:
    id: int
    learner_id: int
    at: float
    request: str
    reply: str
    # It holds text from a photo, transcript, file or forward, or was written with such text in view.
    tainted: bool = False
    importance: float = 0.0
    in_working: bool = True
    typed: str = ""  # The learner's own typed words, which alone may become a memory.
    distilled: bool = False
    trace_id: int = 0

    @property
    def tokens(self) -> int:
        return tokens_in(self.request + self.reply)


exchanges = Records(
    Exchange,
    "exchanges",
    parents={"learner_id": "learners"},
    indexes=[("learner_id", "in_working"), ("at",)],
    archive=Archived(same_if=("at", "request")),
)


def _held(tx: Tx, learner_id: int) -> list[Exchange]:
    return exchanges.where(
        tx, exchanges.c.learner_id == learner_id, exchanges.c.in_working, order=[exchanges.c.id]
    )


def working(tx: Tx, learner_id: int) -> list[Exchange]:
    return [
        e for e in _held(tx, learner_id) if tx.now - e.at < (OUTSIDE_TEXT_FOR if e.tainted else IN_VIEW_FOR)
    ]


def summarise(rolled: Sequence[Exchange]) -> str:
    """The most telling sentences, in their order, in 10 to 20% of the length."""
    room = round(_SUMMARY_SHARE * sum(len(e.request) + len(e.reply) for e in rolled))
    said = [
        (sentence, weight + exchange.importance)
        for exchange in rolled
        for text, weight in ((exchange.typed, 2), ("" if exchange.tainted else exchange.reply, 1))
        for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", text)
        if sentence.strip()
    ]
    spread = Counter(term for sentence, _ in said for term in terms_of(sentence))
    worth = [weight + sum(1 / spread[term] for term in terms_of(sentence)) / 20 for sentence, weight in said]
    ranked = sorted(range(len(said)), key=lambda number: -worth[number])
    chosen: dict[int, str] = {}
    for number in ranked:
        if room > 1:
            chosen[number] = shorten(said[number][0], room)
            room -= len(chosen[number]) + 1
    return " ".join(chosen[number] for number in sorted(chosen))


def roll(tx: Tx, learner: Learner) -> None:
    """Keep the view within its budget. The last turn always stays, and an important one outlasts newer
    ones."""
    held = _held(tx, learner.id)
    rolled = [exchange for exchange in held if tx.now - exchange.at >= IN_VIEW_FOR]
    staying = [exchange for exchange in held if exchange not in rolled]
    if sum(exchange.tokens for exchange in staying) > BUDGET:
        for _, weakest in sorted(
            enumerate(staying[:-1]), key=lambda pair: pair[0] / len(held) + pair[1].importance
        ):
            # Well under the budget, so that a summary has several turns to work with.
            if sum(exchange.tokens for exchange in staying) > 0.7 * BUDGET:
                staying.remove(weakest)
                rolled.append(weakest)
    if rolled:
        rolled.sort(key=lambda exchange: exchange.id)
        exchanges.set_where(tx, exchanges.c.id.in_([exchange.id for exchange in rolled]), in_working=False)
        if text := summarise(rolled):
            days = tuple(Evidence(day, "") for day in sorted({learner.day(e.at) for e in rolled}))
            keep(tx, Memory(0, learner.id, Sort.SUMMARY, text, rolled[-1].at, days))


def recent_summaries(tx: Tx, learner_id: int) -> list[Memory]:
    latest = of_sort(tx, learner_id, Sort.SUMMARY, Life.ACTIVE, most=3)
    return [summary for summary in reversed(latest) if tx.now - summary.used_at < IN_VIEW_FOR]


def search(tx: Tx, learner_id: int, query: str, most: int) -> list[Exchange]:
    """All that is still kept, by the number of the query's words, then the latest."""
    said = sa.func.lower(exchanges.c.request + " " + exchanges.c.reply, type_=sa.Text)
    words = {
        *terms_of(query)[:12],
        *(word for word in re.findall("[a-z]{4,}", query.lower())[:12] if terms_of(word)),
    }
    hits = sum(
        (sa.case((said.contains(word, autoescape=True), 1), else_=0) for word in words), sa.literal(0) + 0
    )
    return exchanges.where(
        tx,
        exchanges.c.learner_id == learner_id,
        hits > 0,
        order=[hits.desc(), exchanges.c.id.desc()],
        limit=most,
    )
