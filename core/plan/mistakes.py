"""The mistake book: cards that were missed, and problems, which are cards of another kind."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from core.cards.model import PROBLEM, tidy
from core.cards.store import cards, own_deck
from core.collection import editing
from core.days import ONE_DAY
from core.db.engine import Tx
from core.errors import Refusal
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.review import rules
from core.review.model import Review, StudyCard
from core.review.store import SEEN, count_cards, personalise, progress, reviews, study_card, study_cards

NO_ANSWER = "—"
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
) -> StudyCard:
    subject, concept, cause = (tidy(detail)[:200] for detail in (subject, concept, cause))
    card = editing.new_card(
        problem,
        answer.strip() or NO_ANSWER,
        kind=PROBLEM,
        tags=(subject,) if subject else (),
        concepts=(concept,) if concept else (),
        cause=cause,
        utility=4,
        private=learner.preferences.private_cards,
    )
    if count_cards(tx, learner.id, cards.c.text_key == card.text_key):
        raise Refusal("card-exists")
    card = cards.add(tx, replace(card, deck_id=own_deck(tx, learner.id, "mistakes").id))
    today = learner.day(tx.now)
    return personalise(tx, study_card(tx, learner.id, card.id), introduced_day=today, due_day=today + ONE_DAY)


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
