"""How far each person's messages have been read, on platforms that replay nothing."""

from dataclasses import dataclass

from core.db.records import Records


@dataclass(frozen=True)
class Cursor:
    who: str
    message_id: str
    at: float


cursors = Records(Cursor, "cursors", key=("who",))
