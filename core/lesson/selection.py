"""Which cards come up when."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa

from core.cards.store import cards, decks
from core.days import ONE_DAY
from core.db.engine import Tx
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.lesson.store import Day, days
from core.review.model import StudyCard
from core.review.rules import SLIP_DAYS, standing
from core.review.store import (
    AS_WORDS,
    IN_PLAY,
    JOINED,
    KEPT,
    ME,
    PRIORITY,
    SEEN,
    UNSEEN,
    UTILITY,
    count_cards,
    due_by,
    progress,
    reviews,
    study_cards,
)

# A deck of words has rounds of its own.
ASKED = IN_PLAY & ~AS_WORDS
# The mistake book's problems come back in reviews, and are no part of a lesson.
TAUGHT = cards.c.deck_id.not_in(
    sa.select(decks.c.id).where(decks.c.kind == "mistakes", decks.c.owner_id == ME)
)


@dataclass(frozen=True)
class Theme:
    """The cards of one deck that share a first tag, or that have none."""

    learner_id: int
    deck_id: int
    name: str
    unseen: int
    last_taught: date | None
    first_card: int

    @property
    def members(self) -> sa.ColumnElement[bool]:
        return (cards.c.deck_id == self.deck_id) & (cards.c.theme == self.name)


def _due_by(day: date) -> sa.ColumnElement[bool]:
    return due_by(day) & ~AS_WORDS


def count_due(tx: Tx, learner_id: int, day: date) -> int:
    return count_cards(tx, learner_id, _due_by(day))


def has_cards(tx: Tx, learner_id: int, *conditions: sa.ColumnElement[bool]) -> bool:
    """For a lesson."""
    query = sa.select(cards.c.id).select_from(JOINED).where(KEPT, ASKED, TAUGHT, *conditions).limit(1)
    return tx.execute(query, {"me": learner_id}).first() is not None


def themes(tx: Tx, learner_id: int) -> list[Theme]:
    """Whose turn it is first: decks take turns, and so do the themes within each."""
    unseen = sa.func.sum(sa.case((UNSEEN, 1), else_=0))
    last = sa.func.max(progress.c.introduced_day)
    query = (
        sa.select(cards.c.deck_id, cards.c.theme, unseen, last, sa.func.min(cards.c.id))
        .select_from(JOINED)
        .where(KEPT, ASKED, TAUGHT)
        .group_by(cards.c.deck_id, cards.c.theme)
    )
    found = [Theme(learner_id, *row) for row in tx.execute(query, {"me": learner_id})]
    deck_turns: dict[int, date] = {}
    for theme in found:
        deck_turns[theme.deck_id] = max(
            deck_turns.get(theme.deck_id, date.min), theme.last_taught or date.min
        )
    return sorted(
        found,
        key=lambda t: (
            not t.unseen,
            deck_turns[t.deck_id],
            -t.deck_id,
            t.last_taught or date.min,
            t.first_card,
        ),
    )


def new_cards(tx: Tx, learner_id: int, theme: Theme, most: int) -> list[StudyCard]:
    """Cards added by hand, the latest first; then the theme's; then any, if it has run out."""
    order = [cards.c.hand_added_at.desc(), sa.case((theme.members, 0), else_=1), UTILITY.desc()]
    return study_cards(tx, learner_id, ASKED, UNSEEN, order=order, limit=most) if most > 0 else []


def new_cards_of(tx: Tx, learner_id: int, theme: Theme, most: int) -> list[StudyCard]:
    return study_cards(
        tx, learner_id, ASKED, UNSEEN, theme.members, order=[UTILITY.desc()], limit=max(0, most)
    )


def cards_of(tx: Tx, learner_id: int, today: date, theme: Theme, most: int) -> list[StudyCard]:
    """Today's new ones, then those met before, and then those to come."""
    order = [sa.case((progress.c.introduced_day == today, 0), (SEEN, 1), else_=2), PRIORITY.desc()]
    return study_cards(tx, learner_id, ASKED, theme.members, order=order, limit=most)


def known_cards(tx: Tx, learner_id: int, today: date, theme: Theme, most: int) -> list[StudyCard]:
    """Due ones first, counting those that were due this morning and have just been reviewed."""
    due = (progress.c.due_day <= today) | (progress.c.graded_day == today)
    order = [sa.case((due, 0), else_=1), PRIORITY.desc(), sa.case((theme.members, 0), else_=1)]
    earlier = progress.c.introduced_day < today
    return study_cards(tx, learner_id, ASKED, TAUGHT, earlier, order=order, limit=max(0, most))


def introduced_on(tx: Tx, learner_id: int, day: date) -> list[StudyCard]:
    return study_cards(
        tx, learner_id, ASKED, TAUGHT, progress.c.introduced_day == day, order=[PRIORITY.desc()]
    )


# Of the orders that benchmarks/intervals.py tries, this leaves the most remembered.
BACKLOG_ORDER: list[Any] = [progress.c.due_day]


def _has_backlog(tx: Tx, learner: Learner, today: date) -> bool:
    return overdue(tx, learner.id, today) > learner.preferences.sizes.backlog


def review_cards(tx: Tx, learner: Learner, today: date) -> list[StudyCard]:
    then = BACKLOG_ORDER if _has_backlog(tx, learner, today) else [progress.c.mastery]
    order = [progress.c.failed.desc(), *then, progress.c.due_day]
    return study_cards(tx, learner.id, _due_by(today), order=order, limit=learner.preferences.sizes.review)


def quiz_cards(tx: Tx, learner: Learner, today: date) -> list[StudyCard]:
    """Those that are owed an answer today: new ones, and then due ones."""
    most = learner.preferences.sizes.quiz
    day = days.get(tx, learner.id, today)
    wanted = cards.c.deck_id.not_in(day.round_decks if day else ())
    new = (ASKED, TAUGHT, progress.c.introduced_day == today, progress.c.graded_day.is_distinct_from(today))
    fresh = study_cards(tx, learner.id, wanted, *new, order=[PRIORITY.desc()], limit=most)
    if len(fresh) == most:
        return fresh
    order = BACKLOG_ORDER if _has_backlog(tx, learner, today) else [PRIORITY.desc(), progress.c.due_day]
    return fresh + study_cards(tx, learner.id, wanted, _due_by(today), order=order, limit=most - len(fresh))


def _slipped_lately(tx: Tx, learner_id: int, today: date) -> list[int]:
    """Today's misses, and those of the last few days that have had no answer since."""
    since = today - timedelta(SLIP_DAYS)
    recent = standing(reviews.where(tx, reviews.c.learner_id == learner_id, reviews.c.day >= since))
    last = {review.card_id: review for review in recent}
    slips = (review for review in recent if review.verdict in (Verdict.PARTIAL, Verdict.WRONG))
    return [review.card_id for review in slips if review.day == today or review is last[review.card_id]]


def full_quiz(tx: Tx, learner: Learner, today: date) -> list[StudyCard]:
    """What is owed, made up to size with what has slipped, the morning's cards and the weakest."""
    owed = quiz_cards(tx, learner, today)
    day = days.get(tx, learner.id, today) or Day(learner.id, today)
    room = learner.preferences.sizes.quiz - len(owed)
    is_wanted = owed or (day.taught and not day.quizzed and not day.round_decks)
    if not room or not is_wanted:
        return owed
    slipped = cards.c.id.in_(_slipped_lately(tx, learner.id, today))
    order = [sa.case((slipped, 0), (cards.c.id.in_(day.card_ids), 1), else_=2), progress.c.mastery]
    others = (cards.c.id.not_in([studied.id for studied in owed]), cards.c.deck_id.not_in(day.round_decks))
    # Today's new cards are owed one answer, and are not asked twice on their first day.
    earlier = progress.c.introduced_day.between(date.min, today - ONE_DAY)
    order.append(sa.func.coalesce(progress.c.last_seen, 0))
    return owed + study_cards(tx, learner.id, ASKED, TAUGHT, earlier, *others, order=order, limit=room)


def practice_cards(tx: Tx, learner: Learner) -> list[StudyCard]:
    order = [sa.func.coalesce(progress.c.last_seen, 0)]
    return study_cards(tx, learner.id, ASKED, SEEN, order=order, limit=learner.preferences.sizes.review)


def cards_to_rerate(tx: Tx, learner_id: int) -> list[StudyCard]:
    """The three that have taken the most of the learner's time, the unrated ones first."""
    order = [progress.c.utility.is_not(None), progress.c.attempts.desc()]
    return study_cards(tx, learner_id, ASKED, SEEN, order=order, limit=3)


def overdue(tx: Tx, learner_id: int, today: date) -> int:
    return count_cards(tx, learner_id, _due_by(today - ONE_DAY))
