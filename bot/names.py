"""How decks, themes and days are named to a learner."""

from datetime import date

from bot.wording import Wording
from core.cards.model import Deck
from core.cards.store import decks
from core.chat import shorten
from core.db.engine import Tx
from core.lesson.selection import Theme


def deck_name(t: Wording, deck: Deck) -> str:
    return t(f"deck-{deck.kind}") if deck.kind in ("starter", "own") else shorten(deck.name, 50)


def theme_name(tx: Tx, t: Wording, theme: Theme) -> str:
    key = f"theme-{theme.name.replace(' ', '-')}"
    return t(key) if t.has(key) else shorten(theme.name, 50) or deck_name(t, decks.require(tx, theme.deck_id))


def when(t: Wording, day: date, today: date) -> str:
    return t("when-today") if day <= today else t("when-in-days", days=(day - today).days)
