"""A deck's two languages."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from core.cards.model import Card
from core.cards.store import cards, decks, decks_of
from core.db.engine import Tx
from core.errors import Refusal
from core.language import tongues
from core.language.normalise import UNSPACED, has_han

_BY_SCRIPT_ALONE = ("en", "zh", "ja", "ko", "ru")


class Pair(NamedTuple):
    text: str
    meaning: str


def parse_pair(typed: str) -> Pair:
    """From `es-en`, `Spanish English` or `西班牙语、中文`."""
    names = [
        name for name in re.split(r"(?i)\W+(?:and |to )?|(?<=[语文語])[和到跟与]?", typed.strip()) if name
    ]
    codes = [tongues.named(name) or name.lower() for name in names]
    if len(codes) != 2 or not all(re.fullmatch("[a-z]{2,3}", code) for code in codes):
        raise Refusal("bad-languages")
    return Pair(*codes)


def _of_side(texts: Sequence[str], labels: Sequence[str]) -> tongues.Tongue:
    stated = Counter(labels).most_common(1)[0][0]
    found = tongues.of_side(texts)
    return tongues.Tongue(stated, True) if stated not in _BY_SCRIPT_ALONE or stated == "ja" else found


def guessed(held: Sequence[Card]) -> tuple[Pair, bool]:
    """And whether it is sure. A language that a file has stated stands."""
    text = _of_side([card.text for card in held], [card.text_language for card in held])
    meaning = _of_side([card.meaning for card in held], [card.meaning_language for card in held])
    return Pair(text.code, meaning.code), text.is_sure and meaning.is_sure


def _label(side: str, so_far: str, language: str, is_told: bool) -> str:
    """A side that is in another script than the rest of its deck keeps its own."""
    if language in UNSPACED:
        return language if has_han(side) and (so_far == "zh" or is_told) else so_far
    return language if so_far == "en" or (is_told and so_far not in UNSPACED) else so_far


def labelled(card: Card, pair: Pair, *, is_told: bool = False) -> Card:
    text = _label(card.text, card.text_language, pair.text, is_told)
    meaning = _label(card.meaning, card.meaning_language, pair.meaning, is_told)
    is_same = (text, meaning) == (card.text_language, card.meaning_language)
    return card if is_same else replace(card, text_language=text, meaning_language=meaning)


def of_deck(tx: Tx, deck_id: int) -> Pair | None:
    """Those that most of its cards have."""
    pair = (cards.c.text_language, cards.c.meaning_language)
    query = (
        sa.select(*pair).where(cards.c.deck_id == deck_id).group_by(*pair).order_by(sa.func.count().desc())
    )
    row = tx.execute(query.limit(1)).first()
    return Pair(*row) if row else None


def set_for_deck(tx: Tx, learner_id: int, deck_id: int, pair: Pair) -> None:
    deck = decks.get(tx, deck_id)
    if deck is None or deck.owner_id != learner_id:
        raise Refusal("not-yours-to-change")
    cards.set_where(tx, cards.c.deck_id == deck_id, text_language=pair.text, meaning_language=pair.meaning)


def being_learnt(tx: Tx, learner_id: int) -> list[str]:
    firsts = (
        cards.first(tx, cards.c.deck_id == deck.id) for deck, active in decks_of(tx, learner_id) if active
    )
    return [first.text_language for first in firsts if first]


def like_their_others(tx: Tx, learner_id: int, card: Card) -> Card:
    """One card shows too little of its language, but the learner's decks show which they are learning."""
    studied = being_learnt(tx, learner_id)
    if card.text_language == "en" and (latin := [code for code in studied if code in tongues.LATIN]):
        is_theirs = (
            card.meaning_language == "en" or "en" not in studied or not tongues.looks_english(card.text)
        )
        return replace(card, text_language=latin[-1]) if is_theirs else card
    if "ja" in studied and card.text_language == "zh":
        return replace(card, text_language="ja")
    return card
