"""What the buttons offer: four meanings, or the pieces of a word."""

import random
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from core.cards.likeness import gist_of, part_of
from core.cards.model import Card
from core.chat import shorten
from core.language import entries
from core.language.normalise import UNSPACED

CHOICES = 4
_TILES = 6
_LONGEST_LABEL = 45
_CONFUSED = ("ae", "ei", "iy", "ou", "cs", "ck", "dt", "lr", "mn", "bv", "sz", "gj")
_ACCENTED = ("áa", "ée", "èé", "íi", "óo", "úu", "ñn", "üu", "äa", "öo")


class Options(NamedTuple):
    labels: tuple[str, ...]
    right: tuple[int, ...]


def label_of(card: Card) -> str:
    return shorten(entries.brief(card.meaning), _LONGEST_LABEL)


def meanings(card: Card, others: Sequence[Card], chance: random.Random) -> Options:
    """The wrong ones are of the same part of speech if they can be, or that would give the answer away."""
    gist, labels = gist_of(card), [label_of(card)]
    for other in sorted(
        chance.sample(list(others), len(others)), key=lambda each: part_of(each) != part_of(card)
    ):
        if len(labels) < CHOICES and not gist & gist_of(other) and label_of(other) not in labels:
            labels.append(label_of(other))
    shuffled = chance.sample(labels, len(labels))
    return Options(tuple(shuffled), (shuffled.index(labels[0]),))


def _halves(word: str) -> list[str]:
    return [word[: len(word) // 2], word[len(word) // 2 :]] if len(word) > 3 else [word]


def pieces_of(text: str, language: str) -> list[str]:
    """At most three, so that spelling is a few taps. A piece keeps the space that follows it."""
    words = re.findall(r"\S+\s*", text)
    if len(words) > 1:
        return [*words[:2], "".join(words[2:])] if len(words) > 2 else [words[0], *_halves(words[1])]
    count = min(len(text), 2 if len(text) < 7 and language not in UNSPACED else 3)
    cuts = [round(len(text) * place / count) for place in range(count + 1)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _misspelt(piece: str) -> list[str]:
    swaps = [*_CONFUSED, *(pair[::-1] for pair in _CONFUSED), *_ACCENTED]
    return [piece.replace(pair[0], pair[1], 1) for pair in swaps if pair[0] in piece]


def tiles(card: Card, others: Sequence[Card], chance: random.Random) -> Options:
    pieces = [piece.strip() for piece in pieces_of(card.text, card.text_language)]
    near = [chance.choice(wrong) for piece in pieces if (wrong := _misspelt(piece))]
    far = [piece.strip() for other in others for piece in pieces_of(other.text, other.text_language)]
    labels = list(dict.fromkeys([*pieces, *near, *chance.sample(far, len(far))]))[:_TILES]
    chance.shuffle(labels)
    return Options(tuple(labels), tuple(map(labels.index, pieces)))
