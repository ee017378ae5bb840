"""A file's cards, with whatever had to be guessed about them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from adapters.decks import readings
from adapters.decks.cells import encoding_of
from adapters.decks.choosing import Choices
from adapters.decks.reading import is_text, read_deck
from core.accounts.archive.model import Archive
from core.cards.model import Card
from core.collection import languages
from core.collection.importing import Guess, Row
from core.collection.languages import Pair
from core.language import tongues
from core.language.bilingual import LookUp

SHOWN = 3
# Earlier releases took such files unasked, so a script that says nothing accepts them.
_USUAL = (Guess.HEADER, Guess.LANGUAGES, Guess.TURNED_ROUND)


@dataclass(frozen=True)
class Reading:
    rows: list[Row]
    guesses: tuple[Guess, ...]
    needs_an_answer: bool
    pair: Pair | None
    encoding: str = ""

    @property
    def cards(self) -> list[Card]:
        return [row.card for row in self.rows if row.card]

    @property
    def samples(self) -> list[Card]:
        """The first, and then two from across those that were guessed at."""
        cards = self.cards
        for guess in self.guesses:
            if len(doubted := [row.card for row in self.rows if row.card and row.guess == guess]) > 0:
                spread = [cards[0], doubted[len(doubted) // 2], doubted[-1], *cards[:SHOWN]]
                return list(dict.fromkeys(spread))[:SHOWN]
        return list(dict.fromkeys([cards[0], cards[len(cards) // 2], cards[-1]])) if cards else []


def _pair_of(cards: Sequence[Card]) -> tuple[Pair, bool]:
    pair, is_sure = languages.guessed(cards)
    if pair.text == "zh" and any(readings.is_kana(card.reading) for card in cards):
        return Pair("ja", pair.meaning), True
    return pair, is_sure


def _in_their_languages(rows: list[Row], given: Pair | None) -> tuple[list[Row], Pair | None, bool]:
    by_deck = defaultdict(list)
    for row in rows:
        if row.card and (given or not row.names_language):
            by_deck[row.deck].append(row.card)
    pairs = {deck: (given, True) if given else _pair_of(cards) for deck, cards in by_deck.items()}
    labelled = [
        replace(row, card=languages.labelled(row.card, pairs[row.deck][0], is_told=given is not None))
        if row.card and (given or not row.names_language)
        else row
        for row in rows
    ]
    pair, is_sure = min(pairs.values(), key=lambda each: each[1], default=(None, True))
    return labelled, pair, is_sure


def read_with_care(
    content: bytes, choices: Choices, look_up: LookUp, given: Pair | None = None
) -> Reading | Archive:
    rows = read_deck(content, choices, look_up)
    if isinstance(rows, Archive):
        return rows
    rows, pair, is_sure = _in_their_languages(rows, given)
    guesses = {row.guess for row in rows if row.card} | {None if is_sure else Guess.LANGUAGES}
    needs_an_answer = bool(guesses - {None, *_USUAL})
    encoding = encoding_of(content) if is_text(content) else "utf-8"
    if not encoding.lower().startswith(("utf", "ascii")):
        guesses.add(Guess.ENCODING)
        needs_an_answer |= not tongues.is_legible(content.decode(encoding, "replace"))
    return Reading(rows, tuple(guess for guess in Guess if guess in guesses), needs_an_answer, pair, encoding)
