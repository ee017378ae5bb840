"""What a command's option offers while it is being typed."""

from bot.names import theme_name
from bot.wording import wording
from core.collection import editing
from core.db.engine import Tx
from core.learners.model import Learner
from core.lesson import selection
from core.scenes.script import KINDS

_MOST_THEMES = 200
_MOST_CARDS = 25


def themes(tx: Tx, learner: Learner, typed: str) -> list[str]:
    t = wording(learner.language)
    names = (theme_name(tx, t, theme) for theme in selection.themes(tx, learner.id)[:_MOST_THEMES])
    return [name for name in names if typed.casefold() in name.casefold()]


def cards(tx: Tx, learner: Learner, typed: str) -> list[str]:
    found, _ = editing.search(tx, learner.id, typed, limit=_MOST_CARDS)
    return [studied.card.text for studied in found]


def scenes(tx: Tx, learner: Learner, typed: str) -> list[str]:
    names = (wording(learner.language)(f"scene-kind-{kind}") for kind in KINDS)
    return [name for name in names if typed.casefold() in name.casefold()]
