"""Which words a learner has to study today."""

import math
from dataclasses import dataclass
from itertools import pairwise

import sqlalchemy as sa

from core.cards import manners
from core.cards.model import Direction, Manner
from core.cards.store import cards, decks, subscriptions
from core.db.engine import Tx
from core.learners.model import Learner
from core.review.model import StudyCard
from core.review.store import (
    AS_WORDS,
    IN_PLAY,
    ME,
    UNSEEN,
    count_cards,
    due_by,
    progress,
    reviews,
    study_cards,
)

SECONDS_A_WORD = 6
_OF_WORDS = subscriptions.prepare(subscriptions.c.learner_id == ME, subscriptions.c.active, AS_WORDS)
_PRIME = 10_007
_SHUFFLED = (cards.c.id % _PRIME) * 7919 % _PRIME


@dataclass(frozen=True)
class Owed:
    due: int = 0
    new: int = 0
    to_spell: int = 0

    @property
    def total(self) -> int:
        return self.due + self.new + self.to_spell

    @property
    def minutes(self) -> int:
        return math.ceil(self.total * SECONDS_A_WORD / 60)


def word_decks(tx: Tx, learner_id: int) -> list[int]:
    """The latest first."""
    chosen = subscriptions.fetch(tx, _OF_WORDS, me=learner_id)
    return sorted((each.deck_id for each in chosen), reverse=True)


def take_up_word_lists(tx: Tx, learner_id: int) -> list[int]:
    """Decks of words for which no manner has been chosen are studied in rounds from now on."""
    imported = sa.select(decks.c.id).where(decks.c.kind == "import")
    undecided = subscriptions.where(
        tx,
        subscriptions.c.learner_id == learner_id,
        subscriptions.c.active,
        subscriptions.c.manner == Manner.USUAL,
        subscriptions.c.deck_id.in_(imported),
    )
    taken = [each.deck_id for each in undecided if manners.could_be_words(tx, each.deck_id)]
    for deck_id in taken:
        manners.choose_manner(tx, learner_id, deck_id, Manner.WORDS)
    return taken


def count_unseen(tx: Tx, learner_id: int) -> int:
    return count_cards(tx, learner_id, AS_WORDS, IN_PLAY, UNSEEN)


def _met_today(tx: Tx, learner: Learner) -> tuple[sa.ColumnElement[bool], ...]:
    return AS_WORDS, IN_PLAY, progress.c.introduced_day == learner.day(tx.now)


def _unanswered(tx: Tx, learner: Learner) -> tuple[sa.ColumnElement[bool], ...]:
    """Due, or met in a round that was left."""
    today = learner.day(tx.now)
    was_only_met = IN_PLAY & (progress.c.introduced_day == today) & (progress.c.attempts == 0)
    return AS_WORDS, due_by(today) | was_only_met


def _unspelt(tx: Tx, learner: Learner) -> tuple[sa.ColumnElement[bool], ...]:
    spelt = sa.select(reviews.c.card_id).where(
        reviews.c.learner_id == ME, reviews.c.day == learner.day(tx.now), reviews.c.prompt == "recall"
    )
    is_asked_for = subscriptions.c.direction.in_((Direction.BOTH, Direction.TO_TEXT)) | (
        (subscriptions.c.direction == Direction.USUAL) & ~cards.c.one_way
    )
    return *_met_today(tx, learner), progress.c.attempts > 0, is_asked_for, cards.c.id.not_in(spelt)


def due(tx: Tx, learner: Learner, most: int) -> list[StudyCard]:
    order = [progress.c.failed.desc(), progress.c.due_day, _SHUFFLED]
    return study_cards(tx, learner.id, *_unanswered(tx, learner), order=order, limit=most)


def _is_alphabetical(tx: Tx, deck_id: int) -> bool:
    texts = [
        card.text_key for card in cards.where(tx, cards.c.deck_id == deck_id, order=[cards.c.id], limit=30)
    ]
    return sum(one <= other for one, other in pairwise(texts)) >= 0.85 * (len(texts) - 1)


def unseen(tx: Tx, learner: Learner, most: int) -> list[StudyCard]:
    """In a deck's own order, unless that is the alphabet's, where neighbours are easily confused."""
    found: list[StudyCard] = []
    for deck_id in word_decks(tx, learner.id):
        if room := most - len(found):
            order = [_SHUFFLED] if _is_alphabetical(tx, deck_id) else []
            found += study_cards(
                tx, learner.id, IN_PLAY, UNSEEN, cards.c.deck_id == deck_id, order=order, limit=room
            )
    return found


def unspelt(tx: Tx, learner: Learner, most: int) -> list[StudyCard]:
    return study_cards(tx, learner.id, *_unspelt(tx, learner), order=[progress.c.last_seen], limit=most)


def today(tx: Tx, learner: Learner) -> Owed:
    if not word_decks(tx, learner.id):
        return Owed()
    room = max(0, learner.preferences.words_a_day - count_cards(tx, learner.id, *_met_today(tx, learner)))
    return Owed(
        count_cards(tx, learner.id, *_unanswered(tx, learner)),
        room and min(room, count_unseen(tx, learner.id)),
        count_cards(tx, learner.id, *_unspelt(tx, learner)),
    )
