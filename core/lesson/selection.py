"""Which cards come up when."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa

from core.cards.store import cards, decks, subscriptions
from core.days import ONE_DAY
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.lesson.store import Day, days
from core.review.model import StudyCard
from core.review.rules import SLIP_DAYS, standing
from core.review.store import (
    ALL,
    AS_WORDS,
    DAY,
    IN_PLAY,
    JOINED,
    KEPT,
    ME,
    PRIORITY,
    SEEN,
    UNSEEN,
    UTILITY,
    CardCount,
    CardQuery,
    due_by,
    progress,
    reviews,
    study_cards,
)

MOST_COUNTED = 50
_LATELY_MET = 2000  # Cards. A theme that has none among them has waited long enough to go first.
# A deck of words has rounds of its own.
ASKED = IN_PLAY & ~AS_WORDS
# The mistake book's problems come back in reviews, and are no part of a lesson.
TAUGHT = cards.c.deck_id.not_in(
    sa.select(decks.c.id).where(decks.c.kind == "mistakes", decks.c.owner_id == ME)
)
_followed = subscriptions.table.alias()
_THEIR_DECKS = sa.select(_followed.c.deck_id).where(_followed.c.learner_id == ME, _followed.c.active)


@dataclass(frozen=True)
class Theme:
    """The cards of one deck that share a first tag, or that have none."""

    learner_id: int
    deck_id: int
    name: str
    unseen: int  # Up to MOST_COUNTED.
    last_taught: date | None
    first_card: int

    @property
    def members(self) -> sa.ColumnElement[bool]:
        return (cards.c.deck_id == self.deck_id) & (cards.c.theme == self.name)


def _due_by(day: date | sa.BindParameter[date]) -> sa.ColumnElement[bool]:
    return due_by(day) & ~AS_WORDS


_count_due = CardCount(_due_by(DAY))
_count_for_lessons = CardCount(ASKED, TAUGHT)
_count_unseen = CardCount(ASKED, TAUGHT, UNSEEN)


def count_due(tx: Tx, learner_id: int, day: date) -> int:
    return _count_due(tx, learner_id, day=day)


def has_due(tx: Tx, learner_id: int, day: date) -> bool:
    return bool(_count_due(tx, learner_id, 1, day=day))


def has_unseen(tx: Tx, learner_id: int) -> bool:
    return bool(_count_unseen(tx, learner_id, 1))


def has_cards(tx: Tx, learner_id: int) -> bool:
    """For a lesson."""
    return bool(_count_for_lessons(tx, learner_id, 1))


def _themes_query() -> Prepared:
    """It reads a few cards of each theme, however many there are."""
    every = cards.table.alias()
    theme = (
        sa.select(every.c.deck_id, every.c.theme)
        .where(every.c.deck_id.in_(_THEIR_DECKS))
        .distinct()
        .subquery()
    )
    members = (
        sa.select(cards.c.id)
        .select_from(JOINED)
        .where(KEPT, ASKED, TAUGHT, cards.c.deck_id == theme.c.deck_id, cards.c.theme == theme.c.theme)
        .correlate(theme)
    )
    unseen = members.where(UNSEEN).order_by(cards.c.id.desc()).limit(MOST_COUNTED).subquery()
    return Prepared(
        sa.select(
            theme.c.deck_id,
            theme.c.theme,
            sa.select(sa.func.count()).select_from(unseen).scalar_subquery(),
            members.order_by(cards.c.id).limit(1).scalar_subquery(),
        )
    )


def _last_taught_query() -> Prepared:
    lately = (
        sa.select(cards.c.deck_id, cards.c.theme, progress.c.introduced_day)
        .select_from(JOINED)
        .where(KEPT, ASKED, SEEN)
        .order_by(progress.c.introduced_day.desc())
        .limit(_LATELY_MET)
        .subquery()
    )
    theme = (lately.c.deck_id, lately.c.theme)
    return Prepared(sa.select(*theme, sa.func.max(lately.c.introduced_day)).group_by(*theme))


_THEMES, _LAST_TAUGHT = _themes_query(), _last_taught_query()


def themes(tx: Tx, learner_id: int) -> list[Theme]:
    """Whose turn it is first: decks take turns, and so do the themes within each."""
    taught = {(deck_id, name): day for deck_id, name, day in _LAST_TAUGHT.rows(tx, me=learner_id)}
    found = [
        Theme(learner_id, deck_id, name, unseen, taught.get((deck_id, name)), first_card)
        for deck_id, name, unseen, first_card in _THEMES.rows(tx, me=learner_id)
        if first_card
    ]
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


def _mostly_among(
    likely: sa.ColumnElement[bool], *conditions: sa.ColumnElement[bool], order: Sequence[Any]
) -> Callable[..., list[StudyCard]]:
    """A `CardQuery` that sorts a whole collection only if too few cards are `likely`."""
    few, every = CardQuery(likely, *conditions, order=order), CardQuery(*conditions, order=order)

    def query(tx: Tx, learner_id: int, most: int, **values: Any) -> list[StudyCard]:
        found = few(tx, learner_id, most, **values)
        return found if len(found) >= most else every(tx, learner_id, most, **values)

    return query


def _added_by_hand_or_in_theme() -> sa.ColumnElement[bool]:
    every = cards.table.alias()
    ids = sa.select(every.c.id)
    return cards.c.id.in_(
        sa.union_all(
            ids.where(every.c.deck_id.in_(_THEIR_DECKS), every.c.hand_added_at > 0),
            ids.where(every.c.deck_id == sa.bindparam("deck"), every.c.theme == sa.bindparam("theme")),
        )
    )


_IN_THEME = (cards.c.deck_id == sa.bindparam("deck")) & (cards.c.theme == sa.bindparam("theme"))
_NEW_ORDER = [cards.c.hand_added_at.desc(), sa.case((_IN_THEME, 0), else_=1), UTILITY.desc()]
_new = _mostly_among(_added_by_hand_or_in_theme(), ASKED, UNSEEN, order=_NEW_ORDER)


def new_cards(tx: Tx, learner_id: int, theme: Theme, most: int) -> list[StudyCard]:
    """Cards added by hand, the latest first; then the theme's; then any, if it has run out."""
    return _new(tx, learner_id, most, deck=theme.deck_id, theme=theme.name)


def new_cards_of(tx: Tx, learner_id: int, theme: Theme, most: int) -> list[StudyCard]:
    return study_cards(
        tx, learner_id, ASKED, UNSEEN, theme.members, order=[UTILITY.desc()], limit=max(0, most)
    )


def cards_of(tx: Tx, learner_id: int, today: date, theme: Theme, most: int) -> list[StudyCard]:
    """Today's new ones, then those met before, and then those to come."""
    order = [sa.case((progress.c.introduced_day == today, 0), (SEEN, 1), else_=2), PRIORITY.desc()]
    return study_cards(tx, learner_id, ASKED, theme.members, order=order, limit=most)


def _due_or_lately_met() -> sa.ColumnElement[bool]:
    theirs = progress.table.alias()
    met = sa.select(theirs.c.card_id).where(theirs.c.learner_id == ME)
    lately = met.where(theirs.c.introduced_day < DAY).order_by(theirs.c.introduced_day.desc())
    return cards.c.id.in_(
        sa.union_all(
            met.where(theirs.c.due_day <= DAY),
            sa.select(reviews.c.card_id).where(reviews.c.learner_id == ME, reviews.c.day == DAY),
            sa.select(lately.limit(_LATELY_MET).subquery()),
        )
    )


_KNOWN_ORDER = [
    sa.case(((progress.c.due_day <= DAY) | (progress.c.graded_day == DAY), 0), else_=1),
    PRIORITY.desc(),
    sa.case((_IN_THEME, 0), else_=1),
]
_known = _mostly_among(
    _due_or_lately_met(), ASKED, TAUGHT, progress.c.introduced_day < DAY, order=_KNOWN_ORDER
)


def known_cards(tx: Tx, learner_id: int, today: date, theme: Theme, most: int) -> list[StudyCard]:
    """Due ones first, counting those that were due this morning and have just been reviewed."""
    return _known(tx, learner_id, most, day=today, deck=theme.deck_id, theme=theme.name)


def introduced_on(tx: Tx, learner_id: int, day: date) -> list[StudyCard]:
    return study_cards(
        tx, learner_id, ASKED, TAUGHT, progress.c.introduced_day == day, order=[PRIORITY.desc()]
    )


# Of the orders that benchmarks/intervals.py tries, this leaves the most remembered.
BACKLOG_ORDER: list[Any] = [progress.c.due_day]


def has_backlog(tx: Tx, learner: Learner, today: date) -> bool:
    bearable = learner.preferences.sizes.backlog
    return _count_due(tx, learner.id, bearable + 1, day=today - ONE_DAY) > bearable


def review_cards(tx: Tx, learner: Learner, today: date) -> list[StudyCard]:
    if not has_due(tx, learner.id, today):
        return []
    then = BACKLOG_ORDER if has_backlog(tx, learner, today) else [progress.c.mastery]
    order = [progress.c.failed.desc(), *then, progress.c.due_day]
    return study_cards(tx, learner.id, _due_by(today), order=order, limit=learner.preferences.sizes.review)


_untested = CardQuery(
    ASKED,
    TAUGHT,
    progress.c.introduced_day == DAY,
    progress.c.graded_day.is_distinct_from(DAY),
    order=[PRIORITY.desc()],
)


def quiz_cards(tx: Tx, learner: Learner, today: date) -> list[StudyCard]:
    """Those that are owed an answer today: new ones, and then due ones."""
    most = learner.preferences.sizes.quiz
    day = days.get(tx, learner.id, today)
    played = day.round_decks if day else ()
    untested = _untested(tx, learner.id, ALL if played else most, day=today)
    fresh = [studied for studied in untested if studied.card.deck_id not in played][:most]
    if len(fresh) == most or not has_due(tx, learner.id, today):
        return fresh
    wanted = cards.c.deck_id.not_in(played)
    order = BACKLOG_ORDER if has_backlog(tx, learner, today) else [PRIORITY.desc(), progress.c.due_day]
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


_longest_unseen = CardQuery(ASKED, SEEN, order=[sa.func.coalesce(progress.c.last_seen, 0)])


def practice_cards(tx: Tx, learner: Learner) -> list[StudyCard]:
    return _longest_unseen(tx, learner.id, learner.preferences.sizes.review)


def cards_to_rerate(tx: Tx, learner_id: int) -> list[StudyCard]:
    """The three that have taken the most of the learner's time, the unrated ones first."""
    order = [progress.c.utility.is_not(None), progress.c.attempts.desc()]
    return study_cards(tx, learner_id, ASKED, SEEN, order=order, limit=3)


def overdue(tx: Tx, learner_id: int, today: date) -> int:
    return count_due(tx, learner_id, today - ONE_DAY)
