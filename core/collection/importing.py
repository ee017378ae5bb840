"""Bring parsed rows into a deck: staged out of sight in small transactions, and then published."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import sqlalchemy as sa

from core.cards import manners
from core.cards.media import Media, attach_media
from core.cards.model import Card, Deck, Manner, Subscription
from core.cards.store import cards, decks, subscribe, subscriptions
from core.collection import editing, receipts
from core.collection.carrying import Past, carry_over
from core.collection.receipts import Traces
from core.collection.staging import check_room, discard_left_over, discarded_on_failure
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.review.store import find_card, reviews, study_cards

MOST_BYTES = 20 * 1024 * 1024
MOST_ROWS = 100_000
_BATCH = 250
_CHANGES_A_STEP, _MOVED_AT_ONCE = 50, 1000
_FROM_A_NOTE = (
    "text",
    "text_key",
    "meaning",
    "full_meaning",
    "reading",
    "text_language",
    "meaning_language",
    "tags",
    "examples",
    "kind",
    "source_version",
)


class Guess(StrEnum):
    ENCODING = "encoding"
    WRAPPED = "wrapped"
    ENTRIES = "entries"
    QUESTIONS = "questions"
    COMMAS = "commas"
    SIDE_BY_SIDE = "side-by-side"
    TURNED_ROUND = "turned-round"
    HEADER = "header"
    DICTIONARY = "dictionary"
    LANGUAGES = "languages"


@dataclass(frozen=True)
class Row:
    """A line of a file: a card, or the reason that it is not one."""

    line: int
    card: Card | None = None
    problem: Refusal | None = None
    deck: str = ""  # Its deck, where the file names one.
    past: Past = field(default_factory=Past)
    media: tuple[Media, ...] = ()
    guess: Guess | None = None  # What the reader was not sure of in it.
    names_language: bool = False  # The file says what language its text is in.


@dataclass(frozen=True)
class Outcome:
    line: int
    result: str  # added, merged, updated or skipped
    text: str = ""
    reason: Refusal | None = None


@dataclass
class Staged:
    name: str
    decks: dict[str, Deck] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)
    merges: dict[int, Card] = field(default_factory=dict)
    # Notes that have changed in Anki, and answers given there, for cards that are here already.
    updates: dict[int, Row] = field(default_factory=dict)
    pasts: list[tuple[int, Past]] = field(default_factory=list)
    answers: int = 0
    card_ids: list[int] = field(default_factory=list)  # Those that were added.
    word_decks: set[str] = field(default_factory=set)
    receipt_id: int = 0  # Once it is published, if it changed anything.
    into: Deck | None = None  # A deck that others follow, which gets every card, and none as private.

    def count(self, result: str) -> int:
        return sum(outcome.result == result for outcome in self.outcomes)


def _begin(tx: Tx, learner: Learner, name: str) -> Deck:
    return decks.add(tx, Deck(0, learner.id, name, "staging", version=str(int(tx.now))))


def _is_newer(note: Card, held: Card) -> bool:
    """A text export has no dates, so there any difference counts."""
    at, digest = note.source_version.split(":")
    held_at, _, held_digest = held.source_version.partition(":")
    return digest != held_digest and (at >= held_at or not int(at))


def _sort_out(
    rows: Sequence[Row], known: dict[str, Card], noted: dict[str, Card], staged: Staged
) -> list[Row]:
    """Decide each row's outcome; returns the rows to add."""
    fresh: dict[str, Row] = {}
    for row in rows:
        if (card := row.card) is None:
            staged.outcomes.append(Outcome(row.line, "skipped", reason=row.problem))
            continue
        key = card.text_key
        result = "skipped"
        reason = Refusal("same-as-card")
        if held := noted.get(card.source_key):
            if _is_newer(card, held):
                staged.updates[held.id] = row
                result = "updated"
        elif held := known.get(key):
            if grown := editing.additions(held, card):
                known[key] = staged.merges[held.id] = replace(held, **grown)
                result = "merged"
        elif (first := fresh.get(key)) and first.card:
            grown = editing.additions(first.card, card)
            reason = Refusal("same-as-line", line=first.line)
            past = replace(first.past, answers=tuple(sorted(first.past.answers + row.past.answers)))
            fresh[key] = replace(first, card=replace(first.card, **grown), past=past)
            result = "merged" if grown else "skipped"
        else:
            fresh[key] = row
            result = "added"
        if held and row.past.answers:
            staged.pasts.append((held.id, row.past))
        staged.outcomes.append(
            Outcome(row.line, result, card.text, reason if result in ("merged", "skipped") else None)
        )
    return list(fresh.values())


def _ids_in(tx: Tx, deck: Deck) -> list[int]:
    return list(tx.execute(sa.select(cards.c.id).where(cards.c.deck_id == deck.id)).scalars())


def _add(tx: Tx, learner: Learner, deck: Deck, rows: Sequence[Row], *, is_private: bool) -> None:
    check_room(tx, sum(len(file.content) for row in rows for file in row.media))
    shared = {"deck_id": deck.id} | ({"private": True} if is_private else {})
    cards.add_many(tx, (row.card for row in rows if row.card), shared)
    if rich := {row.card.text_key: row for row in rows if row.card and (row.media or row.past != Past())}:
        for card in cards.where(tx, cards.c.deck_id == deck.id, cards.c.text_key.in_(rich)):
            attach_media(tx, card.id, rich[card.text_key].media)
            carry_over(tx, learner, card.id, rich[card.text_key].past, is_new=True)


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each about the same amount of work, so that no reply waits long behind one."""
    batch: list[Row] = []
    work = 0
    for row in rows:
        batch.append(row)
        work += 1 + len(row.past.answers) + sum(5 + len(file.content) // 20_000 for file in row.media)
        if work >= _BATCH:
            yield batch
            batch = []
            work = 0
    yield batch


async def _held(
    db: Database, learner: Learner, column: str, wanted: set[str], deck: Deck | None
) -> dict[str, Card]:
    where = [cards.c.deck_id == deck.id] if deck else []
    keys = list(wanted - {""})
    found = dict[str, Card]()
    for start in range(0, len(keys), _BATCH):
        page = await db.run(
            study_cards, learner.id, cards.c[column].in_(keys[start : start + _BATCH]), *where
        )
        found |= {getattr(studied.card, column): studied.card for studied in page}
    return found


def _with_news(tx: Tx, learner_id: int, pasts: Sequence[tuple[int, Past]]) -> list[tuple[int, Past]]:
    query = sa.select(reviews.c.card_id, reviews.c.at).where(
        reviews.c.learner_id == learner_id, reviews.c.card_id.in_([card_id for card_id, _ in pasts])
    )
    logged = {(card_id, int(at)) for card_id, at in tx.execute(query)}
    return [
        (card_id, past)
        for card_id, past in pasts
        if any((card_id, int(a.at)) not in logged for a in past.answers)
    ]


async def stage(
    db: Database,
    learner: Learner,
    name: str,
    rows: Sequence[Row],
    advance: Callable[[float], None] = lambda _: None,
    into: Deck | None = None,
) -> Staged:
    """`advance` is told what share of the work is done."""
    known = await _held(db, learner, "text_key", {row.card.text_key for row in rows if row.card}, into)
    noted = await _held(db, learner, "source_key", {row.card.source_key for row in rows if row.card}, into)
    staged = Staged(name, into=into)
    is_private = learner.preferences.private_cards and not into
    by_deck = defaultdict[str, list[Row]](list)
    done = 0
    fresh = await asyncio.to_thread(_sort_out, rows, known, noted, staged)
    pasts = staged.pasts
    staged.pasts = []
    staged.answers = sum(len(row.past.answers) for row in fresh)
    for start in range(0, len(pasts), _BATCH):
        staged.pasts += await db.run(_with_news, learner.id, pasts[start : start + _BATCH])
    for row in fresh:
        by_deck[row.deck[:200] or name].append(row)
    async with discarded_on_failure(db, staged.decks):
        for deck_name, held in by_deck.items():
            await discard_left_over(db, learner.id, deck_name)
            deck = staged.decks[deck_name] = await db.run(_begin, learner, deck_name)
            for batch in _batches(held):
                await db.run(_add, learner, deck, batch, is_private=is_private)
                advance(0.2 + 0.8 * (done := done + len(batch)) / len(fresh))
            staged.card_ids += await db.read(_ids_in, deck)
            if manners.suits_words([row.card for row in held if row.card]):
                staged.word_decks.add(deck_name)
        await _publish_the_bulk(db, learner, staged)
    return staged


def _home_for(tx: Tx, learner: Learner, staging: Deck, into: Deck | None) -> Deck | None:
    """The deck that is there already, if any."""
    return into or decks.first(
        tx, decks.c.owner_id == learner.id, decks.c.kind == "import", decks.c.name == staging.name
    )


def _open(
    tx: Tx, learner: Learner, staging: Deck, is_of_words: bool, traces: Traces, into: Deck | None
) -> Deck:
    if deck := _home_for(tx, learner, staging, into):
        cards.set_where(tx, cards.c.deck_id == staging.id, deck_id=deck.id)
        decks.remove(tx, staging.id)
        subscribe(tx, learner.id, deck.id)
        return deck
    deck = decks.change(tx, staging, kind="import", version="")
    subscriptions.put(
        tx, Subscription(learner.id, deck.id, manner=Manner.WORDS if is_of_words else Manner.USUAL)
    )
    traces.deck_ids.append(deck.id)
    return deck


def _change_known(tx: Tx, learner: Learner, staged: Staged, traces: Traces) -> None:
    for card_id, merged in staged.merges.items():
        if (studied := find_card(tx, learner.id, card_id)) and (
            grown := editing.additions(studied.card, merged)
        ):
            traces.note_change(studied.card, grown)
            editing.change(tx, studied, **grown)
    for card_id, row in staged.updates.items():
        if studied := find_card(tx, learner.id, card_id):
            changes = {name: getattr(row.card, name) for name in _FROM_A_NOTE}
            traces.note_change(studied.card, changes)
            editing.change(tx, studied, **changes)
            if row.media and decks.require(tx, studied.card.deck_id).owner_id == learner.id:
                traces.note_media(tx, studied.card, row.media)
                attach_media(tx, card_id, row.media)
                cards.set(tx, card_id, media=tuple(sorted({file.sort for file in row.media})))
    for card_id, past in staged.pasts:
        if find_card(tx, learner.id, card_id):
            with traces.watching_history(tx, learner.id, card_id):
                carry_over(tx, learner, card_id, past, is_new=False)


def _change_some(tx: Tx, learner: Learner, part: Staged) -> int:
    _change_known(tx, learner, part, traces := Traces())
    return receipts.keep(tx, learner.id, part.name, traces, part.receipt_id)


def _move_some(tx: Tx, learner: Learner, part: Staged, home: Deck) -> int:
    cards.set_where(tx, cards.c.id.in_(part.card_ids), deck_id=home.id)
    return receipts.keep(tx, learner.id, part.name, Traces(card_ids=part.card_ids), part.receipt_id)


async def _publish_the_bulk(db: Database, learner: Learner, staged: Staged) -> None:
    """What is too much for one transaction goes ahead. If it is cut off, what it did can be undone."""
    while len(staged.merges) + len(staged.updates) + len(staged.pasts) > _CHANGES_A_STEP:
        part = Staged(staged.name, receipt_id=staged.receipt_id)
        for _ in range(_CHANGES_A_STEP):
            if staged.merges:
                part.merges.update([staged.merges.popitem()])
            elif staged.updates:
                part.updates.update([staged.updates.popitem()])
            else:
                part.pasts.append(staged.pasts.pop())
        staged.receipt_id = await db.run(_change_some, learner, part)
    for deck in staged.decks.values() if len(staged.card_ids) > _MOVED_AT_ONCE else ():
        if home := await db.run(_home_for, learner, deck, staged.into):
            ids = await db.read(_ids_in, deck)
            for start in range(0, len(ids), _MOVED_AT_ONCE):
                part = Staged(
                    staged.name, card_ids=ids[start : start + _MOVED_AT_ONCE], receipt_id=staged.receipt_id
                )
                staged.receipt_id = await db.run(_move_some, learner, part, home)
            staged.card_ids = sorted(set(staged.card_ids).difference(ids))


def publish(tx: Tx, learner: Learner, staged: Staged) -> Deck | None:
    """Returns the deck that received the new cards, if there is just one."""
    _change_known(tx, learner, staged, traces := Traces(card_ids=staged.card_ids))
    opened = [
        _open(tx, learner, deck, name in staged.word_decks, traces, staged.into)
        for name, deck in staged.decks.items()
    ]
    staged.receipt_id = receipts.keep(tx, learner.id, staged.name, traces, staged.receipt_id)
    return opened[0] if len(opened) == 1 else None
