"""The starter pack: one deck, shared by everyone who chooses it."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa

from core.cards.model import Card, Deck, key_of
from core.cards.starter_map import concepts_for
from core.cards.store import cards, decks, subscribe
from core.db.engine import Tx
from core.db.postgres import lock_key
from core.language.script import TRADITIONAL, in_script_of

SOURCE = Path(__file__).with_name("starter.txt")
# In the order in which their themes are taught.
_PACKS = ("email", "presentations", "engineering", "negotiation", "interviews")
_FILES = (SOURCE, *(SOURCE.with_name("packs") / f"{name}.txt" for name in _PACKS))


def read(deck_id: int = 0) -> Iterator[Card]:
    theme = ""
    number = 0
    for line in "\n".join(file.read_text(encoding="utf-8") for file in _FILES).splitlines():
        if line.startswith("["):
            theme = line.strip("[]")
            number = 0
        elif line and not line.startswith("#"):
            number += 1
            utility, marked, meaning, alternatives, situation = line.split("|")
            text = marked.replace("{", "").replace("}", "")
            yield Card(
                0,
                deck_id,
                text,
                meaning,
                key_of(text),
                alternatives=tuple(alternatives.split("/")),
                tags=(theme,),
                theme=theme,
                slot=re.sub(r"\{.*?\}", "___", marked),
                situation=situation,
                utility=int(utility),
                concepts=concepts_for(theme, text),
                source_key=f"{theme}/{number}",
            )


def install(tx: Tx) -> Deck:
    """Create the deck, or bring in this version's corrections without touching anyone's progress."""
    if tx.is_postgres:  # Several processes may start at once.
        tx.execute(sa.select(sa.func.pg_advisory_xact_lock(lock_key("starter"))))
    sources = (*_FILES, SOURCE.with_name("starter_map.py"))
    version = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:16]
    deck = decks.first(tx, decks.c.kind == "starter") or decks.add(tx, Deck(0, None, "starter", "starter"))
    if deck.version != version:
        ids = {card.source_key: card.id for card in cards.where(tx, cards.c.deck_id == deck.id)}
        for card in read(deck.id):
            cards.put(tx, replace(card, id=ids.get(card.source_key, 0)))
    return decks.change(tx, deck, version=version)


def in_script(card: Card, language: str) -> Card:
    """For a card of the pack."""
    return replace(
        card, meaning=in_script_of(language, card.meaning), situation=in_script_of(language, card.situation)
    )


def as_read(tx: Tx, card: Card, language: str) -> Card:
    """For a card of any deck."""
    is_converted = language == TRADITIONAL and decks.require(tx, card.deck_id).kind == "starter"
    return in_script(card, language) if is_converted else card


def choose(tx: Tx, learner_id: int) -> None:
    subscribe(tx, learner_id, install(tx).id)
