"""A learner's figures."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from statistics import median

import sqlalchemy as sa

from core.days import streak
from core.db.engine import Tx
from core.focus import minutes_since
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.plan import journal
from core.review import rules
from core.review.model import StudyCard, rounded
from core.review.store import (
    IN_PLAY,
    JOINED,
    KEPT,
    PRIORITY,
    SEEN,
    count_cards,
    due_by,
    progress,
    reviews,
    study_cards,
)
from core.speech.store import mean_score


@dataclass(frozen=True)
class Stats:
    cards: int
    seen: int
    due: int
    by_mastery: dict[int, int]
    streak: int
    answers_this_week: int
    correct_this_week: int
    median_thinking: float | None
    pronunciation: int | None
    focus_minutes: int
    errors: dict[Error, int]
    top: list[StudyCard]
    logged_minutes: int = 0


def stats_of(tx: Tx, learner: Learner, top: int) -> Stats:
    today = learner.day(tx.now)
    theirs = reviews.c.learner_id == learner.id
    recent = rules.standing(reviews.where(tx, theirs, reviews.c.day > today - timedelta(7)))
    week = [review for review in recent if review.verdict != Verdict.UNSURE]
    masteries = tx.execute(
        sa.select(progress.c.mastery).select_from(JOINED).where(KEPT, SEEN), {"me": learner.id}
    )
    levels = Counter(map(rounded, masteries.scalars()))
    thinking = [review.thinking for review in week if review.thinking is not None]
    return Stats(
        cards=count_cards(tx, learner.id),
        seen=levels.total(),
        due=count_cards(tx, learner.id, due_by(today)),
        by_mastery={level: levels[level] for level in range(1, 6)},
        streak=streak(set(tx.execute(sa.select(reviews.c.day).where(theirs).distinct()).scalars()), today),
        answers_this_week=len(week),
        correct_this_week=sum(review.verdict == Verdict.CORRECT for review in week),
        median_thinking=round(median(thinking), 1) if thinking else None,
        pronunciation=mean_score(tx, learner.id, today - timedelta(6)),
        focus_minutes=minutes_since(tx, learner.id, today - timedelta(6)),
        errors=dict(Counter(error for review in week for error in review.errors).most_common()),
        top=study_cards(tx, learner.id, IN_PLAY, order=[SEEN.is_not(True), PRIORITY.desc()], limit=top),
        logged_minutes=sum(journal.minutes_by_day(tx, learner.id, today - timedelta(6)).values()),
    )
