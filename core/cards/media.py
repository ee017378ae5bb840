"""The sounds and pictures that came with a card. They are in the database, so a backup holds them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from pydantic import ConfigDict

from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.records import Records

SOUND = "sound"
PICTURE = "picture"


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
