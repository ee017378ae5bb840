"""Bring parsed rows into a deck: staged in small transactions, then published by one change."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from core.cards import editing
from core.cards.model import Card, Deck
from core.cards.store import cards, decks, subscribe
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.review.store import find_card, study_cards

MOST_BYTES = 20 * 1024 * 1024
MOST_ROWS = 100_000
_BATCH = 250


@dataclass(frozen=True)
class Row:
    """A line of a file: a card, or the reason that it is not one."""

    line: int
    card: Card | None = None
    problem: Refusal | None = None


@dataclass(frozen=True)
class Outcome:
    line: int
    result: str  # added, merged or skipped
    text: str = ""
    reason: Refusal | None = None


@dataclass
class Staged:
    deck: Deck
    outcomes: list[Outcome] = field(default_factory=list)
    merges: dict[int, Card] = field(default_factory=dict)

    def count(self, result: str) -> int:
        return sum(outcome.result == result for outcome in self.outcomes)


def _begin(tx: Tx, learner: Learner, name: str) -> Deck:
    # What an interrupted import of the same file left behind.
    decks.remove_where(tx, decks.c.owner_id == learner.id, decks.c.kind == "staging", decks.c.name == name)
    return decks.add(tx, Deck(0, learner.id, name, "staging"))


def _sort_out(rows: Sequence[Row], known: dict[str, Card], staged: Staged) -> list[Card]:
    """Decide each row's outcome; returns the cards to add."""
    fresh: dict[str, Card] = {}
    first_lines: dict[str, int] = {}
    for row in rows:
        if row.card is None:
            staged.outcomes.append(Outcome(row.line, "skipped", reason=row.problem))
            continue
        key = row.card.text_key
        holder = known if key in known else fresh
        if key not in holder:
            fresh[key], first_lines[key] = row.card, row.line
            staged.outcomes.append(Outcome(row.line, "added", row.card.text))
            continue
        reason = Refusal("same-as-line", line=first_lines[key]) if key in fresh else Refusal("same-as-card")
        if grown := editing.additions(holder[key], row.card):
            holder[key] = replace(holder[key], **grown)  # type: ignore[arg-type]
            if holder is known:
                staged.merges[known[key].id] = known[key]
        staged.outcomes.append(Outcome(row.line, "merged" if grown else "skipped", row.card.text, reason))
    return list(fresh.values())


async def stage(
    db: Database,
    learner: Learner,
    name: str,
    rows: Sequence[Row],
    advance: Callable[[float], None] = lambda _: None,
) -> Staged:
    """`advance` is told what share of the work is done."""
    keys = list({row.card.text_key for row in rows if row.card})
    known: dict[str, Card] = {}
    for start in range(0, len(keys), _BATCH):
        found = await db.run(study_cards, learner.id, cards.c.text_key.in_(keys[start : start + _BATCH]))
        known |= {studied.card.text_key: studied.card for studied in found}
        advance(0.2 * start / len(keys))
    staged = Staged(await db.run(_begin, learner, name))
    fresh = await asyncio.to_thread(_sort_out, rows, known, staged)
    shared = {"deck_id": staged.deck.id} | ({"private": True} if learner.preferences.private_cards else {})
    for start in range(0, len(fresh), _BATCH):
        await db.run(cards.add_many, fresh[start : start + _BATCH], shared)
        advance(0.2 + 0.8 * start / len(fresh))
    return staged


def publish(tx: Tx, learner: Learner, staged: Staged) -> Deck | None:
    """Returns the deck that received new cards, if there were any."""
    for card_id, merged in staged.merges.items():
        if (studied := find_card(tx, learner.id, card_id)) and (
            grown := editing.additions(studied.card, merged)
        ):
            editing.change(tx, studied, **grown)
    deck = decks.first(
        tx, decks.c.owner_id == learner.id, decks.c.kind == "import", decks.c.name == staged.deck.name
    )
    if not staged.count("added"):
        decks.remove(tx, staged.deck.id)
        return None
    if deck:
        cards.set_where(tx, cards.c.deck_id == staged.deck.id, deck_id=deck.id)
        decks.remove(tx, staged.deck.id)
    deck = deck or decks.change(tx, staged.deck, kind="import")
    subscribe(tx, learner.id, deck.id)
    return deck
