"""What a command's option offers while it is being typed."""

from bot.names import theme_name
from bot.wording import wording
from core.collection import editing
from core.db.engine import Tx
from core.learners.model import Learner
from core.lesson import selection


def themes(tx: Tx, learner: Learner, typed: str) -> list[str]:
    names = (
        theme_name(tx, wording(learner.language), theme) for theme in selection.themes(tx, learner.id)[:200]
    )
    return [name for name in names if typed.casefold() in name.casefold()]


def cards(tx: Tx, learner: Learner, typed: str) -> list[str]:
    return [studied.card.text for studied in editing.search(tx, learner.id, typed, limit=25)[0]]
