"""Cards as a tool gives them to a model. A private card is never among them."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from core.cards.model import PROBLEM
from core.review.model import StudyCard

CardName = Annotated[str, Field(description="The card's text, or words that only it has.")]


def told(studied: StudyCard) -> dict[str, Any]:
    facts = {
        "text": studied.card.text,
        "meaning": studied.card.meaning,
        "mastery": studied.progress.mastery,
        "due": studied.progress.due_day,
        "right": f"{studied.progress.correct}/{studied.progress.attempts}",
        "recent_errors": studied.progress.recent_errors,
        "tags": studied.card.tags,
    }
    return {name: value for name, value in facts.items() if value}


def shareable(cards: Iterable[StudyCard]) -> list[dict[str, Any]]:
    return [told(studied) for studied in cards if not studied.card.private]


def holds_outside_text(cards: Iterable[StudyCard]) -> bool:
    """A problem may have been read from a photo."""
    return any(studied.card.kind == PROBLEM and not studied.card.private for studied in cards)
