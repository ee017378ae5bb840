"""Joining two learners who are one person."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import sqlalchemy as sa

from core.cards.store import cards, decks, subscriptions
from core.classroom import standings
from core.collection import editing
from core.db.engine import Database, Tx
from core.db.prepared import Prepared
from core.db.records import metadata
from core.errors import Refusal
from core.learners import agenda
from core.learners.codes import Purpose, redeem
from core.learners.model import Learner
from core.learners.store import learners
from core.quiz.store import quizzes
from core.review import rules
from core.review.model import Progress
from core.review.store import JOINED, KEPT, SEEN, card_log, find_card, holds_more_than, progress, reviews

LINK_SECONDS = 600
_CARDS_A_STEP, _TWINS_A_STEP, _QUICKLY_SEARCHED = 100, 30, 5000


@cache
def _repointings(parent: sa.Table) -> list[Prepared]:
    old, new = (sa.bindparam(name, type_=sa.Integer) for name in ("old", "new"))
    found = []
    for table in metadata.tables.values():
        for column in (key.parent for key in table.foreign_keys if key.column.table is parent):
            twin = table.alias()
            moving = sa.update(table).where(column == old).values({column.name: new})
            if column.primary_key:
                same = [twin.c[other.name] == other for other in table.primary_key if other is not column]
                moving = moving.where(~sa.exists().where(twin.c[column.name] == new, *same))
            found.append(Prepared(moving))
    return found


def _repoint(tx: Tx, parent: sa.Table, old: int, new: int) -> None:
    """Move one parent's rows to another. Where both have the same row, the new one's stays."""
    for moving in _repointings(parent):
        moving.write(tx, old=old, new=new)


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


def move_some_history(tx: Tx, kept_id: int, other_id: int) -> bool:
    """Whole cards at a time, so that either account can be used meanwhile. False when none was left."""
    if not all(learners.get(tx, learner_id) for learner_id in sorted((kept_id, other_id))):
        return False
    theirs = progress.where(tx, progress.c.learner_id == other_id, limit=_CARDS_A_STEP)
    ids = [state.card_id for state in theirs]
    reviews.set_where(tx, reviews.c.learner_id == other_id, reviews.c.card_id.in_(ids), learner_id=kept_id)
    moving = (progress.c.learner_id == other_id, progress.c.card_id.in_(ids))
    for mine in progress.where(tx, progress.c.learner_id == kept_id, progress.c.card_id.in_(ids)):
        _combined(tx, mine, theirs[ids.index(mine.card_id)])
        progress.remove(tx, other_id, mine.card_id)
    progress.set_where(tx, *moving, learner_id=kept_id)
    return bool(theirs)


def twins_in(tx: Tx, learner_id: int, their_decks: Sequence[int]) -> list[tuple[int, int]]:
    """Cards of those decks that were studied or added, each with the first of the same text elsewhere."""
    theirs = sa.select(cards.c.text_key, cards.c.id).select_from(JOINED).where(KEPT)
    used = theirs.where(cards.c.deck_id.in_(their_decks), SEEN | (cards.c.hand_added_at > 0))
    elsewhere = theirs.where(cards.c.deck_id.not_in(their_decks)).order_by(cards.c.id.desc())
    firsts = dict(tx.execute(elsewhere, {"me": learner_id}).all())
    found = tx.execute(used, {"me": learner_id}) if firsts else ()
    return [(card_id, firsts[text]) for text, card_id in found if text in firsts]


def merge_twins(tx: Tx, learner_id: int, twins: Sequence[tuple[int, int]]) -> None:
    """A card that was studied under both accounts becomes one, with one history."""
    learners.get(tx, learner_id)  # For its lock.
    for their_id, kept_id in twins:
        if (theirs := find_card(tx, learner_id, their_id)) and (kept := find_card(tx, learner_id, kept_id)):
            private = {"private": True} if theirs.card.private else {}
            kept = editing.change(tx, kept, **editing.additions(kept.card, theirs.card), **private)
            _repoint(tx, cards.table, theirs.id, kept.id)
            _combined(tx, kept.progress, theirs.progress)
            cards.remove(tx, theirs.id)


async def merge_twins_in_steps(db: Database, learner_id: int, their_decks: Sequence[int]) -> None:
    twins = await db.read(twins_in, learner_id, their_decks)
    for start in range(0, len(twins), _TWINS_A_STEP):
        await db.run(merge_twins, learner_id, twins[start : start + _TWINS_A_STEP])


def fold_own_decks(tx: Tx, learner_id: int, their_decks: Sequence[int]) -> None:
    for deck in decks.where(tx, decks.c.id.in_(their_decks), decks.c.kind == "own"):
        if mine_too := decks.first(
            tx, decks.c.owner_id == learner_id, decks.c.kind == "own", decks.c.id != deck.id
        ):
            cards.set_where(tx, cards.c.deck_id == deck.id, deck_id=mine_too.id)
            decks.remove(tx, deck.id)


def join(tx: Tx, kept: Learner, other: Learner) -> tuple[Learner, list[int]]:
    """Makes them one learner, with the settings of whichever was set up, `kept` first.

    Also returns the decks that were `other`'s alone, whose twins are still to be merged.
    """
    followed = sa.select(subscriptions.c.deck_id).where(
        subscriptions.c.guest, subscriptions.c.learner_id != kept.id
    )
    unshared = [d.id for d in decks.where(tx, decks.c.owner_id == other.id, decks.c.id.not_in(followed))]
    while move_some_history(tx, kept.id, other.id):
        pass
    quizzes.remove(tx, other.id)  # Its answers are in the log already.
    _repoint(tx, learners.table, other.id, kept.id)
    standings.forget(tx, kept.id)
    owned = sa.select(decks.c.id).where(decks.c.owner_id == kept.id)
    subscriptions.set_where(
        tx, subscriptions.c.learner_id == kept.id, subscriptions.c.deck_id.in_(owned), guest=False
    )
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
    return kept, unshared


def merge(tx: Tx, kept: Learner, other: Learner) -> Learner:
    """Everything of `other`'s becomes `kept`'s, in one transaction."""
    kept, their_decks = join(tx, kept, other)
    if their_decks:
        merge_twins(tx, kept.id, twins_in(tx, kept.id, their_decks))
        fold_own_decks(tx, kept.id, their_decks)
    return kept


def is_quick(tx: Tx, kept: Learner, other: Learner) -> bool:
    """Whether `merge` would be a short transaction."""
    return not (
        holds_more_than(tx, other.id, _CARDS_A_STEP) or holds_more_than(tx, kept.id, _QUICKLY_SEARCHED)
    )


def still_there(tx: Tx, issuer_id: int) -> Learner:
    if issuer := learners.get(tx, issuer_id):
        return issuer
    raise Refusal("bad-link-code")


def issuer_of(tx: Tx, learner: Learner, code: str) -> Learner:
    """Uses the code up."""
    redeemed = redeem(tx, code, Purpose.LINK)
    if redeemed is None:
        raise Refusal("bad-link-code")
    if redeemed.learner_id == learner.id:
        raise Refusal("linked-already")
    return learners.require(tx, redeemed.learner_id)
