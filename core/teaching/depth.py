"""How much explaining a question needs, from the learner's mastery of what it is about."""

import re
from collections.abc import Mapping

import sqlalchemy as sa

from core.cards.model import key_of
from core.cards.store import cards
from core.db.engine import Tx
from core.language.normalise import fold
from core.learners.model import Learner
from core.review import rules
from core.review.model import StudyCard
from core.review.store import SEEN, find_card, reviews, study_cards

BASICS = "basics"
GUIDED = "guided"
BRIEF = "brief"
INSTRUCTIONS = {
    BASICS: "They are new to this. Cover the basics and give a hint, not the answer: they can tap for it.",
    GUIDED: "They half know this. Guide them through it in a few short steps.",
    BRIEF: "They know this well. Be brief, and end with one challenge that stretches it.",
}
_POINTS_BACK = re.compile(
    r"\b(?:that|this|it|my answer)\b.*\b(?:wrong|right)\b|\bexplain (?:that|this|it)\b|^why\W*$|刚才"
    r"|这题|为什么错"
)
_A_MOMENT_AGO = 900


def depth_for(mastery: float) -> str:
    if mastery < 0.3:
        return BASICS
    return GUIDED if mastery < 0.7 else BRIEF


def card_in(tx: Tx, learner: Learner, request: str) -> StudyCard | None:
    """The card that is quoted, or the one just answered if the request points back."""
    said = key_of(request)
    quoted = re.findall(r"[\"“「]([^\"”」]{3,})", said)
    is_named = sa.or_(
        sa.literal(said).contains(sa.func.rtrim(cards.c.text_key, ".?!")),
        *(cards.c.text_key.contains(words, autoescape=True) for words in quoted[:3]),
    )
    for studied in study_cards(
        tx, learner.id, SEEN, is_named, order=[sa.func.length(cards.c.text).desc()], limit=5
    ):
        whole = re.search(rf"(?<![a-z]){re.escape(studied.card.text_key.rstrip('.?!'))}(?![a-z])", said)
        if not studied.card.private and (whole or any(words in studied.card.text_key for words in quoted)):
            return studied
    if _POINTS_BACK.search(said):
        just_now = reviews.where(
            tx,
            reviews.c.learner_id == learner.id,
            reviews.c.day == learner.day(tx.now),
            reviews.c.at > tx.now - _A_MOMENT_AGO,
        )
        for review in rules.standing(just_now)[-1:]:
            last = find_card(tx, learner.id, review.card_id)
            return last if last and not last.card.private else None
    return None


def mastery_for(request: str, studied: StudyCard | None, concepts: Mapping[str, float]) -> float | None:
    """From 0 to 1: the weakest concept's, else the card's."""
    said = fold(request)
    named = studied.card.concepts if studied else [name for name in concepts if fold(name) in said]
    if known := [concepts[name] for name in named if name in concepts]:
        return min(known)
    return (studied.progress.mastery - 1) / 4 if studied else None
