"""Gathering a learner's archive, a page of cards at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from core.accounts.archive.model import (
    FORMAT,
    VERSION,
    Archive,
    ArchivedCard,
    ArchivedDeck,
    archived_tables,
    with_rows,
)
from core.cards.media import media
from core.cards.model import RETIRED, Deck
from core.cards.store import cards, decks, decks_of, subscriptions
from core.db.engine import Database, Tx
from core.db.records import Records
from core.learners.model import Learner
from core.plan.goal import goals
from core.review.store import card_ids, progress, reviews, study_cards
from core.speech.store import attempts
from core.teaching import skills

_PAGE = 250


def _page(tx: Tx, learner_id: int, ids: Sequence[int]) -> list[ArchivedCard]:
    def by_card(records: Records[Any], *conditions: sa.ColumnElement[bool]) -> Mapping[int, tuple[Any, ...]]:
        found: defaultdict[int, tuple[Any, ...]] = defaultdict(tuple)
        for record in records.where(
            tx, records.c.card_id.in_(ids), *conditions, order=list(records.table.primary_key)
        ):
            found[record.card_id] += (record,)
        return found

    answered, spoken = (
        by_card(records, records.c.learner_id == learner_id) for records in (reviews, attempts)
    )
    files = by_card(media)
    return [
        ArchivedCard(s.card, s.progress, answered[s.id], spoken[s.id], files[s.id])
        for s in study_cards(tx, learner_id, cards.c.id.in_(ids))
    ]


def _as_their_own(deck: Deck, learner: Learner) -> Deck:
    """Someone else's deck comes back as an imported one."""
    if deck.kind == "starter" or deck.owner_id == learner.id:
        return replace(deck, share_code="")
    # Retired cards must not join the live ones of the same name.
    name = f"{deck.name} ({RETIRED})" if deck.kind == RETIRED else deck.name
    return replace(deck, share_code="", kind="import", name=name)


def _rest(tx: Tx, learner: Learner, held: Sequence[ArchivedCard]) -> Archive:
    by_deck: defaultdict[int, list[ArchivedCard]] = defaultdict(list)
    for entry in held:
        by_deck[entry.card.deck_id].append(entry)
    # A starter card that was deleted has to stay deleted.
    for state in progress.where(tx, progress.c.learner_id == learner.id, progress.c.removed):
        if decks.require(tx, (card := cards.require(tx, state.card_id)).deck_id).kind == "starter":
            by_deck[card.deck_id].append(ArchivedCard(card, state))
    chosen = {
        each.deck_id: each for each in subscriptions.where(tx, subscriptions.c.learner_id == learner.id)
    }
    listed = tuple(
        ArchivedDeck(
            _as_their_own(deck, learner),
            active,
            tuple(by_deck[deck.id]),
            chosen[deck.id].manner,
            chosen[deck.id].direction,
        )
        for deck, active in decks_of(tx, learner.id)
    )
    plain = {
        name: tuple(
            records.where(tx, records.c.learner_id == learner.id, order=list(records.table.primary_key))
        )
        for name, records in archived_tables().items()
    }
    plain["memories"] = tuple(replace(memory, vector=None, embedded_by="") for memory in plain["memories"])
    plain["responses"] = tuple(response for response in plain["responses"] if not response.is_copy)
    shelf = skills.shelf_of(tx, learner_id=learner.id)
    archive = Archive(
        FORMAT,
        VERSION,
        replace(learner, awaiting=""),
        listed,
        goals.get(tx, learner.id),
        skills=tuple(skills.own_skills(tx, shelf)),
        shelf=shelf,
    )
    return with_rows(archive, plain)


async def pack(db: Database, learner: Learner) -> Archive:
    ids = await db.read(card_ids, learner.id)
    held = []
    for start in range(0, len(ids), _PAGE):
        held += await db.read(_page, learner.id, ids[start : start + _PAGE])
    return await db.read(_rest, learner, held)
