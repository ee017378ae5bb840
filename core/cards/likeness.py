"""How alike two cards' meanings are, for offering one as a wrong choice beside the other."""

import re

from core.cards.model import Card
from core.language import entries
from core.language.normalise import fold, has_han


def gist_of(card: Card) -> set[str]:
    """Two cards that share any of this might both be right."""
    senses = [fold(sense) for meaning in card.meanings for sense in entries.senses_in(meaning)]
    pairs = (sense[at : at + 2] for sense in senses if has_han(sense) for at in range(len(sense) - 1))
    return {*(re.sub("^(?:to|an?|the) |[的地]$", "", sense) for sense in senses), *pairs}


def part_of(card: Card) -> str:
    return entries.parts_of(card.meaning)[0].name[:1] if entries.is_an_entry(card.meaning) else ""
