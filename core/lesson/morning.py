"""The morning cards, and the gate that new cards pass through."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from core.cards import starter
from core.cards.model import theme_key
from core.cards.store import decks_of
from core.days import ONE_DAY
from core.db.engine import Tx
from core.errors import Refusal
from core.language.normalise import simplified
from core.learners import purposes
from core.learners.model import Learner
from core.learners.store import update
from core.lesson import selection
from core.lesson.selection import Theme
from core.lesson.store import Day, days, today
from core.review.model import StudyCard
from core.review.store import AS_WORDS, DAY, CardCount, find_card, personalise, progress


class Hold(StrEnum):
    """Why there are no new cards."""

    REVIEW = "review"
    BACKLOG = "backlog"
    NONE_LEFT = "none-left"
    THEME_FIXED = "theme-fixed"


@dataclass(frozen=True)
class Lesson:
    day: date
    theme: Theme
    cards: Sequence[StudyCard]
    hold: Hold | None = None


def hold_on(tx: Tx, learner: Learner, day: Day) -> Hold | None:
    if not day.unlocked and selection.has_due(tx, learner.id, day.day):
        return Hold.REVIEW
    if selection.has_backlog(tx, learner, day.day):
        return Hold.BACKLOG
    return None


def unlock(tx: Tx, learner: Learner) -> None:
    days.put(tx, replace(today(tx, learner), unlocked=True))


def _introduce(tx: Tx, new: Sequence[StudyCard], day: date) -> list[StudyCard]:
    return [personalise(tx, card, introduced_day=day, due_day=day + ONE_DAY) for card in new]


def _for_their_purpose(tx: Tx, learner: Learner, themes: list[Theme]) -> list[Theme]:
    """Within the starter pack's own turns, its themes for their purpose go first."""
    names = purposes.themes_for(learner)
    packs = {deck.id for deck, _ in decks_of(tx, learner.id) if deck.kind == "starter"} if names else set()
    places = [place for place, theme in enumerate(themes) if theme.deck_id in packs and theme.unseen]

    def turn_of(theme: Theme) -> tuple[bool, date, int]:
        is_wanted = theme.name in names
        return not is_wanted, theme.last_taught or date.min, names.index(theme.name) if is_wanted else 0

    moved = dict(zip(places, sorted((themes[place] for place in places), key=turn_of), strict=True))
    return [moved.get(place, theme) for place, theme in enumerate(themes)]


def available_themes(tx: Tx, learner: Learner) -> list[Theme]:
    if all(deck.kind == "mistakes" for deck, _ in decks_of(tx, learner.id)):
        starter.choose(tx, learner.id)
    if found := selection.themes(tx, learner.id):
        return _for_their_purpose(tx, learner, found)
    raise Refusal("no-cards")


_count_met_before = CardCount(selection.TAUGHT, ~AS_WORDS, progress.c.introduced_day < DAY)


def is_first_day(tx: Tx, learner: Learner) -> bool:
    """There is nothing to review yet, so all its cards are new."""
    return not _count_met_before(tx, learner.id, 1, day=learner.day(tx.now))


def lesson(tx: Tx, learner: Learner, wanted: Theme | None = None, *, alone: bool = False) -> Lesson:
    """Today's cards. Asking again gives the same new ones; another theme swaps those not yet answered.

    With `alone`, only the theme's own cards are shown, even some that are not being studied yet.
    """
    themes = available_themes(tx, learner)
    day = today(tx, learner)
    sizes = learner.preferences.sizes
    current = next((t for t in themes if (t.deck_id, t.name) == (day.deck_id, day.theme)), None)
    theme = wanted or current or themes[0]
    new = selection.introduced_on(tx, learner.id, day.day)
    switching = current is not None and current != theme
    if switching:
        swapped = [card for card in new if not card.progress.attempts and not card.card.hand_added_at]
        for card in swapped:
            personalise(tx, card, introduced_day=None, due_day=None)
        new = [card for card in new if card not in swapped]
    room = (sizes.cards if is_first_day(tx, learner) else sizes.new) - len(new)
    if (hold := hold_on(tx, learner, day)) is None:
        day = replace(day, unlocked=True, taught=True)
        choose = selection.new_cards_of if alone else selection.new_cards
        new += _introduce(tx, choose(tx, learner.id, theme, room), day.day)
        if switching and room <= 0:
            hold = Hold.THEME_FIXED
        elif room > 0 and not new:
            hold = Hold.NONE_LEFT
    new = new[: sizes.cards]
    shown = new + selection.known_cards(tx, learner.id, day.day, theme, sizes.cards - len(new))
    shown.sort(key=lambda card: (-card.priority, card.id))
    if alone:
        shown = selection.cards_of(tx, learner.id, day.day, theme, sizes.cards)
    days.put(tx, replace(day, theme=theme.name, deck_id=theme.deck_id, card_ids=tuple(c.id for c in shown)))
    return Lesson(day.day, theme, shown, hold)


def lesson_for_purpose(tx: Tx, learner: Learner) -> Lesson:
    names = purposes.themes_for(learner)
    first = next((theme for theme in available_themes(tx, learner) if theme.name in names), None)
    return lesson(tx, learner, first, alone=first is not None)


def extra_lesson(tx: Tx, learner: Learner, wanted: Sequence[StudyCard] = ()) -> Lesson | None:
    """One more batch of new cards, for a learner who has finished the day and asks for more."""
    theme = available_themes(tx, learner)[0]
    day = today(tx, learner)
    theme = replace(theme, deck_id=wanted[0].card.deck_id, name=wanted[0].card.theme) if wanted else theme
    new = _introduce(
        tx, wanted or selection.new_cards(tx, learner.id, theme, learner.preferences.sizes.new), day.day
    )
    if new:
        days.put(tx, replace(day, card_ids=(*(card.id for card in new), *day.card_ids)))
    return Lesson(day.day, theme, new) if new else None


def take_up_previews(tx: Tx, learner: Learner) -> Lesson:
    previews = [card for card in todays_cards(tx, learner) if card.progress.introduced_day is None]
    day = today(tx, learner)
    if not previews or hold_on(tx, learner, day):
        raise Refusal("stale-button")
    _introduce(tx, previews, day.day)
    theme = next(
        each
        for each in available_themes(tx, learner)
        if (each.deck_id, each.name) == (previews[0].card.deck_id, previews[0].card.theme)
    )
    return Lesson(day.day, theme, todays_cards(tx, learner))


def todays_cards(tx: Tx, learner: Learner) -> list[StudyCard]:
    return [card for card_id in today(tx, learner).card_ids if (card := find_card(tx, learner.id, card_id))]


def match_theme(named: Sequence[tuple[Theme, Sequence[str]]], text: str) -> Theme | None:
    """The theme with this name; or the first with a name that contains it, or that it contains."""
    key = theme_key(simplified(text))
    keyed = [(theme, [theme_key(simplified(name)) for name in names]) for theme, names in named]
    exact = (theme for theme, names in keyed if key in names)
    partial = (theme for theme, names in keyed if any(key in name for name in names))
    within = (
        theme
        for theme, names in keyed
        if any(len(name) > 1 and re.search(f"(?<![a-z]){re.escape(name)}(?![a-rt-z])", key) for name in names)
    )
    return next(exact, None) or next(partial, None) or next(within, None)


def take_rerating(tx: Tx, learner: Learner) -> tuple[Learner, list[StudyCard]]:
    """The cards to ask about, once a week."""
    day = learner.day(tx.now)
    last = learner.rerated_day or learner.day(learner.created_at)
    if (day - last).days < 7:
        return learner, []
    return update(tx, learner, rerated_day=day), selection.cards_to_rerate(tx, learner.id)
