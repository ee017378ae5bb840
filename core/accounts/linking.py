"""Joining two learners who are one person."""

from dataclasses import replace

import sqlalchemy as sa

from core.cards.store import cards, decks, subscriptions
from core.classroom import standings
from core.collection import editing
from core.db.engine import Tx
from core.db.records import metadata
from core.errors import Refusal
from core.learners import agenda
from core.learners.codes import Purpose, redeem
from core.learners.model import Learner
from core.learners.store import learners
from core.quiz.store import quizzes
from core.review import rules
from core.review.model import Progress
from core.review.store import SEEN, card_log, progress, study_cards

LINK_SECONDS = 600


def _repoint(tx: Tx, parent: sa.Table, old: int, new: int) -> None:
    """Move one parent's rows to another. Where both have the same row, the new one's stays."""
    for table in metadata.tables.values():
        for column in (key.parent for key in table.foreign_keys if key.column.table is parent):
            twin = table.alias()
            moving = sa.update(table).where(column == old).values({column.name: new})
            if column.primary_key:
                same = [twin.c[other.name] == other for other in table.primary_key if other is not column]
                moving = moving.where(~sa.exists().where(twin.c[column.name] == new, *same))
            tx.execute(moving)


def _combined(tx: Tx, kept: Progress, other: Progress) -> None:
    """Both sets of choices, and the state that the two logs give together."""
    met = [day for day in (kept.introduced_day, other.introduced_day) if day]
    choices = replace(
        kept,
        utility=kept.utility or other.utility,
        suspended=kept.suspended and other.suspended,
        removed=kept.removed and other.removed,
        edits=other.edits | kept.edits | ({"private": True} if other.edits.get("private") else {}),
        own_sentence=kept.own_sentence or other.own_sentence,
        introduced_day=min(met, default=None),
    )
    progress.put(tx, rules.replay(choices, card_log(tx, kept.learner_id, kept.card_id)))


def _merge_twin_cards(tx: Tx, learner: Learner, their_decks: list[int]) -> None:
    """A card that was studied under both accounts becomes one, with one history."""
    for theirs in study_cards(
        tx, learner.id, SEEN | (cards.c.hand_added_at > 0), cards.c.deck_id.in_(their_decks)
    ):
        twins = (cards.c.text_key == theirs.card.text_key, cards.c.deck_id.not_in(their_decks))
        for kept in study_cards(tx, learner.id, *twins, limit=1):
            private = {"private": True} if theirs.card.private else {}
            kept = editing.change(tx, kept, **editing.additions(kept.card, theirs.card), **private)
            _repoint(tx, cards.table, theirs.id, kept.id)
            _combined(tx, kept.progress, theirs.progress)
            cards.remove(tx, theirs.id)


def merge(tx: Tx, kept: Learner, other: Learner) -> Learner:
    """Everything of `other`'s becomes `kept`'s. Settings come from whichever was set up, `kept` first."""
    followed = sa.select(subscriptions.c.deck_id).where(
        subscriptions.c.guest, subscriptions.c.learner_id != kept.id
    )
    unshared = [d.id for d in decks.where(tx, decks.c.owner_id == other.id, decks.c.id.not_in(followed))]
    both = [
        (mine, theirs)
        for theirs in progress.where(tx, progress.c.learner_id == other.id)
        if (mine := progress.get(tx, kept.id, theirs.card_id))
    ]
    quizzes.remove(tx, other.id)  # Its answers are in the log already.
    _repoint(tx, learners.table, other.id, kept.id)
    standings.forget(tx, kept.id)
    for mine, theirs in both:
        _combined(tx, mine, theirs)
    owned = sa.select(decks.c.id).where(decks.c.owner_id == kept.id)
    subscriptions.set_where(
        tx, subscriptions.c.learner_id == kept.id, subscriptions.c.deck_id.in_(owned), guest=False
    )
    _merge_twin_cards(tx, kept, unshared)
    for deck in decks.where(tx, decks.c.id.in_(unshared), decks.c.kind == "own"):
        if mine_too := decks.first(
            tx, decks.c.owner_id == kept.id, decks.c.kind == "own", decks.c.id != deck.id
        ):
            cards.set_where(tx, cards.c.deck_id == deck.id, deck_id=mine_too.id)
            decks.remove(tx, deck.id)
    learners.remove(tx, other.id)
    settled = kept if kept.zone or not other.zone else other
    kept = learners.change(
        tx,
        kept,
        is_owner=kept.is_owner or other.is_owner,
        **{
            name: getattr(settled, name)
            for name in ("zone", "preferences", "home", "paused_until", "language")
        },
    )
    agenda.slots.remove_where(tx, agenda.slots.c.learner_id == kept.id)
    agenda.reschedule(tx, kept)
    return kept


def link_by_code(tx: Tx, learner: Learner, code: str) -> Learner:
    """Returns the learner who issued the code, with everything of this one's."""
    redeemed = redeem(tx, code, Purpose.LINK)
    if redeemed is None:
        raise Refusal("bad-link-code")
    if redeemed.learner_id == learner.id:
        raise Refusal("linked-already")
    return merge(tx, learners.require(tx, redeemed.learner_id), learner)
