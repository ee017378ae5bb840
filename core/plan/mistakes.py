"""The mistake book: cards that were missed, and problems, which are cards of another kind."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, count
from typing import Any

from core.cards.media import PICTURE, SOLUTION, keep_picture
from core.cards.model import LONGEST_SIDE, NO_ANSWER, PROBLEM, key_of, tidy, tidy_lines
from core.cards.store import cards, decks, own_deck
from core.chat import shorten
from core.collection import editing
from core.days import ONE_DAY
from core.db.engine import Tx
from core.errors import Refusal
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.plan.problem_details import Details
from core.review import rules
from core.review.model import Review, StudyCard
from core.review.store import SEEN, count_cards, personalise, progress, reviews, study_card, study_cards

RECENT_DAYS = 30
_MASTERED = 4.5
_IN_THE_BOOK = (
    SEEN,
    (progress.c.attempts > progress.c.correct) | (cards.c.kind == PROBLEM),
    progress.c.mastery < _MASTERED,
)


@dataclass(frozen=True)
class Mistake:
    studied: StudyCard
    last_miss: Review | None


def add_problem(
    tx: Tx,
    learner: Learner,
    problem: str,
    answer: str = "",
    subject: str = "",
    concept: str = "",
    cause: str = "",
    solution: str = "",
) -> StudyCard:
    subject, concept, cause = (tidy(detail)[:200] for detail in (subject, concept, cause))
    card = editing.new_card(
        problem,
        answer.strip() or NO_ANSWER,
        kind=PROBLEM,
        tags=(subject,) if subject else (),
        concepts=(concept,) if concept else (),
        cause=cause,
        solution=tidy_lines(solution),
        utility=4,
        private=learner.preferences.private_cards,
    )
    if count_cards(tx, learner.id, cards.c.text_key == card.text_key):
        raise Refusal("card-exists")
    card = cards.add(tx, replace(card, deck_id=own_deck(tx, learner.id, "mistakes").id))
    today = learner.day(tx.now)
    return personalise(tx, study_card(tx, learner.id, card.id), introduced_day=today, due_day=today + ONE_DAY)


def add_photographed(
    tx: Tx, learner: Learner, photos: Sequence[bytes], read: str, details: Details
) -> StudyCard:
    """`read` is what the first photo seems to say, to search by. A second is of its solution."""
    stamp = f"{learner.day(tx.now)} #{zlib.crc32(photos[0]) % 10_000:04}"
    text = shorten(read or details.problem, LONGEST_SIDE - 30) or "📷"
    # One page may hold several problems.
    names = chain(
        [] if text == "📷" else [text], [f"{text} {stamp}"], (f"{text} {stamp}-{n}" for n in count(2))
    )
    free = next(name for name in names if not count_cards(tx, learner.id, cards.c.text_key == key_of(name)))
    studied = add_problem(tx, learner, free)
    for sort, photo in zip((PICTURE, SOLUTION), photos, strict=False):
        keep_picture(tx, cards.require(tx, studied.id), sort, photo)
    return describe(tx, study_card(tx, learner.id, studied.id), details)


def photograph_solution(tx: Tx, studied: StudyCard, photo: bytes) -> StudyCard:
    if decks.require(tx, studied.card.deck_id).owner_id != studied.progress.learner_id:
        raise Refusal("stale-button")
    keep_picture(tx, studied.card, SOLUTION, photo)
    return study_card(tx, studied.progress.learner_id, studied.id)


def describe(tx: Tx, studied: StudyCard, details: Details) -> StudyCard:
    """What `details` leaves out stays as it is."""
    changes: dict[str, Any] = {
        "situation": shorten(details.problem, 200),
        "tags": (details.subject,) if details.subject else (),
        "concepts": (details.concept,) if details.concept else (),
        "cause": details.cause,
        "solution": tidy_lines(details.solution),
    }
    answer = editing.answer_fields(details.answer) if details.answer else {}
    return editing.change(tx, studied, **{name: value for name, value in changes.items() if value}, **answer)


def _misses(tx: Tx, learner: Learner) -> list[Review]:
    since = learner.day(tx.now) - timedelta(RECENT_DAYS)
    recent = rules.standing(reviews.where(tx, reviews.c.learner_id == learner.id, reviews.c.day >= since))
    return [review for review in recent if review.verdict in (Verdict.PARTIAL, Verdict.WRONG)]


def book(tx: Tx, learner: Learner, most: int, offset: int = 0) -> tuple[Sequence[Mistake], int]:
    """A page, the most stubborn first, and how many there are. A card leaves when it is mastered."""
    order = [progress.c.misses_in_a_row.desc(), progress.c.mastery, progress.c.correct - progress.c.attempts]
    page = study_cards(tx, learner.id, *_IN_THE_BOOK, order=order, limit=most, offset=offset)
    latest = {review.card_id: review for review in _misses(tx, learner)}
    return [Mistake(s, latest.get(s.id)) for s in page], count_cards(tx, learner.id, *_IN_THE_BOOK)


def common_errors(tx: Tx, learner: Learner) -> list[tuple[Error, int]]:
    return Counter(error for review in _misses(tx, learner) for error in review.errors).most_common(3)
