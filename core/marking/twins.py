"""Two cards with one meaning ask the same question, so either text answers it."""

from core.cards.model import Card
from core.cards.store import cards
from core.db.engine import Tx
from core.review.model import StudyCard
from core.review.store import with_meaning

_MOST = 20


def among_theirs(tx: Tx, studied: StudyCard) -> list[tuple[str, ...]]:
    alike = with_meaning(tx, studied.progress.learner_id, studied.card.meaning)
    return [twin.texts for twin in alike if twin.id != studied.id]


def in_deck(tx: Tx, card: Card) -> list[tuple[str, ...]]:
    """Where several people are marked alike, nobody's own cards count."""
    alike = cards.where(
        tx,
        cards.c.meaning == card.meaning,
        cards.c.deck_id == card.deck_id,
        cards.c.id != card.id,
        cards.c.private.is_(False),
        limit=_MOST,
    )
    return [(twin.text, *twin.alternatives) for twin in alike]
