"""Taking an import back. It goes in small steps, each of which can be repeated."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from core.cards.media import attach_media
from core.cards.model import RETIRED, Card
from core.cards.store import cards, decks, subscriptions
from core.collection import editing, receipts, retiring
from core.collection.receipts import Change, History, Receipt
from core.db.engine import Database, Tx
from core.db.records import declared_tables
from core.learners import agenda
from core.learners.store import learners
from core.review import rules
from core.review.store import card_log, find_card, progress, reviews
from core.speech.store import attempts

_BATCH = 100
_card_codec = TypeAdapter(Card)


def answered_since(tx: Tx, receipt: Receipt) -> int:
    """How many of its cards would take an answer that was given here with them."""
    since = sa.select(reviews.c.card_id).where(
        reviews.c.learner_id == receipt.learner_id, reviews.c.at >= receipt.at
    )
    return len(set(tx.execute(since.distinct()).scalars()).intersection(receipt.traces.card_ids))


def _remove_cards(tx: Tx, learner_id: int, card_ids: Sequence[int]) -> None:
    theirs = (
        cards.c.id.in_(card_ids),
        cards.c.deck_id.in_(sa.select(decks.c.id).where(decks.c.owner_id == learner_id)),
    )
    met_by_others = sa.select(progress.c.card_id).where(
        progress.c.card_id.in_(card_ids), progress.c.learner_id != learner_id
    )
    for card in cards.where(tx, *theirs, cards.c.id.in_(met_by_others)):
        retiring.remove_card(tx, card.id)
    cards.remove_where(tx, *theirs)


def _restore_cards(tx: Tx, learner_id: int, changes: Sequence[Change]) -> None:
    """A field that has been edited since stays as it is."""
    for change in changes:
        if (studied := find_card(tx, learner_id, change.card_id)) is None:
            continue
        now = to_jsonable_python(studied.card)
        old = _card_codec.validate_python(asdict(studied.card) | change.before)
        untouched = (name for name in change.before if now[name] == change.after.get(name, now[name]))
        editing.change(tx, studied, **{name: getattr(old, name) for name in untouched})
        if change.media is not None:
            attach_media(tx, change.card_id, change.media)


def _restore_histories(tx: Tx, learner_id: int, histories: Sequence[History]) -> None:
    for history in histories:
        attempts.remove_where(tx, attempts.c.id.in_(history.attempt_ids))
        # With any later correction of them.
        reviews.remove_where(
            tx, reviews.c.id.in_(history.review_ids) | reviews.c.replaces.in_(history.review_ids)
        )
        log, now = card_log(tx, learner_id, history.card_id), progress.get(tx, learner_id, history.card_id)
        if now is None:
            continue
        if history.before and len(rules.standing(log)) <= history.before.attempts:
            progress.put(tx, replace(history.before, learner_id=learner_id))
        elif log:
            progress.put(tx, rules.replay(now, log))
        else:
            progress.remove(tx, learner_id, history.card_id)


def _remove_rows(tx: Tx, learner_id: int, rows: Sequence[tuple[str, list[Any]]]) -> None:
    tables = {records.table.name: records for records in declared_tables()}
    for name, key in rows:
        columns = zip(tables[name].table.primary_key, key, strict=True)
        same = (
            column == TypeAdapter(column.type.python_type).validate_python(value) for column, value in columns
        )
        tables[name].remove_where(tx, tables[name].c.learner_id == learner_id, *same)


def _finish(tx: Tx, receipt: Receipt) -> None:
    traces, learner_id = receipt.traces, receipt.learner_id
    for deck in decks.where(tx, decks.c.id.in_(traces.deck_ids)):
        if deck.owner_id != learner_id:
            subscriptions.remove(tx, learner_id, deck.id)
        elif not cards.count(tx, cards.c.deck_id == deck.id):
            retiring.remove_empty_deck(tx, deck)
    for before in traces.subscriptions:
        if subscriptions.get(tx, learner_id, before.deck_id):
            subscriptions.put(tx, replace(before, learner_id=learner_id))
    if traces.learner:
        settings = {name: getattr(traces.learner, name) for name in receipts.SETTINGS}
        agenda.reschedule(tx, learners.change(tx, learners.require(tx, learner_id), **settings))
    # "Study only this deck" may have switched off all the others.
    theirs = subscriptions.c.learner_id == learner_id
    if not subscriptions.count(tx, theirs, subscriptions.c.active):
        kept = sa.select(decks.c.id).where(decks.c.kind != RETIRED)
        subscriptions.set_where(tx, theirs, subscriptions.c.deck_id.in_(kept), active=True)
    receipts.receipts.remove_where(tx, *receipts.parts_of(receipt))
    receipts.receipts.remove(tx, receipt.id)


async def undo(db: Database, receipt: Receipt) -> None:
    traces = receipt.traces
    steps: list[tuple[Callable[[Tx, int, Any], None], Sequence[Any]]] = [
        (_remove_rows, [(name, key) for name, keys in traces.rows.items() for key in keys]),
        (_restore_histories, traces.histories),
        (_restore_cards, traces.changes[::-1]),
        (_remove_cards, traces.card_ids),
    ]
    for step, items in steps:
        for start in range(0, len(items), _BATCH):
            await db.run(step, receipt.learner_id, items[start : start + _BATCH])
    await db.run(_finish, receipt)
