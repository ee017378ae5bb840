"""How a learner studies each deck."""

import re
from collections.abc import Sequence

from core.cards.model import MEND, Card, Direction, Manner, Subscription
from core.cards.store import cards, subscriptions
from core.db.engine import Tx
from core.errors import Refusal
from core.language import entries
from core.language.latex import has_formula
from core.language.normalise import has_han

FEWEST_WORDS = 10  # A shorter list fits in the day's ordinary cards.
_LONG = 160  # Keystrokes, of which a Chinese character takes three.
_SAMPLE = 200
_LONGEST_IDIOM = 4


def has_a_long_answer(card: Card) -> bool:
    """A word's many senses are not one: any of them will do."""
    if card.kind == MEND or len(card.meaning) < _LONG // 3:
        return False
    keystrokes = len(card.meaning) + 2 * sum(map(has_han, card.meaning))
    return bool(card.full_meaning) or (keystrokes > _LONG and not entries.is_an_entry(card.meaning))


def is_a_question(card: Card) -> bool:
    """Its back answers its front and does not translate it, so it can be asked only one way."""
    if has_formula(card.text):
        return True
    if card.text_language != "zh":
        return card.text_language == card.meaning_language and card.text.endswith("?")
    has_no_foreign_word = card.meaning_language == "zh" or is_a_value(card.meaning)
    return has_no_foreign_word and not card.reading and len(card.text) > _LONGEST_IDIOM


def is_a_value(side: str) -> bool:
    """A number, a formula, or the letters of a multiple choice."""
    return has_formula(side) or bool(re.fullmatch(r"[\W\d]+|A?B?C?D?E?", side.strip()))


def is_a_word(card: Card) -> bool:
    is_translated = card.text_language != card.meaning_language or bool(card.reading)
    is_plain = not (card.kind or card.full_meaning)
    return is_plain and entries.is_a_term(card.text) and is_translated and not is_a_question(card)


def suits_words(held: Sequence[Card]) -> bool:
    sample = held[:: max(1, len(held) // _SAMPLE)]
    is_plain = not any(card.kind for card in held)
    return len(held) >= FEWEST_WORDS and is_plain and sum(map(is_a_word, sample)) >= 0.8 * len(sample)


def could_be_words(tx: Tx, deck_id: int) -> bool:
    sample = cards.where(tx, cards.c.deck_id == deck_id, limit=_SAMPLE)
    return 2 * sum(map(is_a_word, sample)) > len(sample)


def subscription_to(tx: Tx, learner_id: int, deck_id: int) -> Subscription:
    if held := subscriptions.get(tx, learner_id, deck_id):
        return held
    raise Refusal("stale-button")


def choose_manner(tx: Tx, learner_id: int, deck_id: int, manner: Manner) -> None:
    if manner == Manner.WORDS and not could_be_words(tx, deck_id):
        raise Refusal("not-a-word-deck")
    subscriptions.change(tx, subscription_to(tx, learner_id, deck_id), manner=manner)


def choose_direction(tx: Tx, learner_id: int, deck_id: int, direction: Direction) -> None:
    subscriptions.change(tx, subscription_to(tx, learner_id, deck_id), direction=direction)
