"""Which cards a group sees. A private card is never among them."""

from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from core.cards.model import Card
from core.cards.store import cards
from core.db.engine import Tx
from core.groups.store import USUAL_LENGTH, Group, GroupCard, group_cards

MORNING_CARDS = 5
ROUND_CARDS = USUAL_LENGTH
_MOST_MISSED_IN_THE_MORNING = 3
_MISSED = group_cards.c.missed > 0


def _cards(
    tx: Tx, group: Group, *conditions: sa.ColumnElement[bool], order: list[Any], limit: int
) -> list[Card]:
    history = (group_cards.c.card_id == cards.c.id) & (group_cards.c.group_id == group.id)
    query = sa.select(cards.table).outerjoin(group_cards.table, history)
    query = query.where(cards.c.deck_id == group.deck_id, cards.c.private.is_(False), *conditions)
    return cards.load(tx, query.order_by(*order, cards.c.id).limit(limit))


def note(tx: Tx, group: Group, card_id: int, **facts: Any) -> None:
    known = group_cards.get(tx, group.id, card_id) or GroupCard(group.id, card_id)
    group_cards.put(tx, replace(known, **facts))


def morning_cards(tx: Tx, group: Group) -> list[Card]:
    """The most missed, then those never shown, then those shown longest ago."""
    today = group.day(tx.now)
    if chosen := _cards(tx, group, group_cards.c.shown_day == today, order=[], limit=MORNING_CARDS):
        return chosen
    chosen = _cards(
        tx, group, _MISSED, order=[group_cards.c.missed.desc()], limit=_MOST_MISSED_IN_THE_MORNING
    )
    others = cards.c.id.not_in([card.id for card in chosen])
    order = [group_cards.c.shown_day.nulls_first()]
    chosen += _cards(tx, group, others, order=order, limit=MORNING_CARDS - len(chosen))
    for card in chosen:
        note(tx, group, card.id, shown_day=today)
    return chosen


def round_cards(tx: Tx, group: Group) -> list[Card]:
    """What the group missed in earlier rounds, then cards it was shown, least recently asked first."""
    order = [
        sa.func.coalesce(group_cards.c.missed, 0).desc(),
        group_cards.c.shown_day.is_(None),
        group_cards.c.asked_at.nulls_first(),
    ]
    return _cards(tx, group, order=order, limit=group.round_length)
