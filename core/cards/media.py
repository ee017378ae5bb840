"""The sounds and pictures that came with a card. They are in the database, so a backup holds them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import ClassVar

from pydantic import ConfigDict

from core.cards.model import MEDIA, PROBLEM, Card
from core.cards.store import cards
from core.chat import Attachment, Kind, kind_of_file
from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.records import Records

SOUND = "sound"
PICTURE = "picture"
SOLUTION = "solution"  # A picture of it.
_BIGGEST_CUE = 5 * 2**20


@dataclass(frozen=True)
class Media:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    card_id: int
    sort: str
    place: int
    name: str
    content: bytes


media = Records(
    Media,
    "media",
    key=("card_id", "sort", "place"),
    parents={"card_id": "cards"},
    archive=ArchivedWithin("decks"),
)


def attach_media(tx: Tx, card_id: int, files: Iterable[Media]) -> None:
    media.remove_where(tx, media.c.card_id == card_id)
    media.add_many(tx, files, {"card_id": card_id})


def sound_of(tx: Tx, card_id: int) -> Media | None:
    return media.get(tx, card_id, SOUND, 0)


def cue_of(tx: Tx, card: Card) -> Attachment | None:
    """The card's picture, or the sound that is its whole question."""
    if PICTURE in card.media:
        file = media.get(tx, card.id, PICTURE, 0)
    elif card.kind == MEDIA:
        file = sound_of(tx, card.id)
    else:
        return None
    return _attached(file)


def is_photographed(card: Card) -> bool:
    return card.kind == PROBLEM and PICTURE in card.media


def solution_picture(tx: Tx, card: Card) -> Attachment | None:
    return _attached(media.get(tx, card.id, SOLUTION, 0)) if SOLUTION in card.media else None


def keep_picture(tx: Tx, card: Card, sort: str, jpeg: bytes) -> None:
    media.put(tx, Media(card.id, sort, 0, f"{sort}.jpg", jpeg))
    cards.change(tx, card, media=tuple(sorted({*card.media, sort})))


def _attached(file: Media | None) -> Attachment | None:
    if file is None or len(file.content) > _BIGGEST_CUE:
        return None
    return Attachment(
        PurePath(file.name).name, file.content, is_picture=kind_of_file(file.name) == Kind.PHOTO
    )
