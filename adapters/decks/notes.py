"""From an Anki note to cards. Mynah asks in both directions, so a reversed note is one card too."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from adapters.decks import readings
from adapters.decks.markup import Field, cloze_numbers, with_gap
from core.cards.model import CLOZE, LONGEST_SIDE, MEDIA, NO_ANSWER, Card
from core.collection.editing import new_card
from core.language.normalise import language_of

_SHORT = 200


def _details(fields: Sequence[Field], sides: Sequence[Field]) -> dict[str, Any]:
    extras = [field.text for field in fields if field not in sides]
    reading = next(filter(readings.is_a_reading, extras), "")
    examples = (text for text in extras if 3 < len(text) <= LONGEST_SIDE and text != reading)
    return {"examples": tuple(examples)[:4], "reading": readings.bare(reading)}


def _media_name(field: Field) -> str:
    return next(
        (f"{mark} {names[0]}" for mark, names in (("🖼", field.pictures), ("🔊", field.sounds)) if names), ""
    )


def _clozes(fields: Sequence[Field], source: Field, tags: tuple[str, ...]) -> Iterator[tuple[int, Card]]:
    examples = (with_gap(source.text, -1)[0], *_details(fields, [source])["examples"])
    for number in cloze_numbers(source.text):
        question, hidden = with_gap(source.text, number)
        yield number, new_card(question, " ".join(hidden), kind=CLOZE, tags=tags, examples=examples)


def cards_of(
    fields: Sequence[Field], columns: tuple[int, int], tags: tuple[str, ...]
) -> list[tuple[int, Card]]:
    """Each card with its cloze's number, or 0."""
    if source := next((field for field in fields if cloze_numbers(field.text)), None):
        return list(_clozes(fields, source, tags))
    front, back = (fields[column] if column < len(fields) else Field("") for column in columns)
    if not back.text and _media_name(back) and front.text:
        front, back = back, front
    details = _details(fields, [front, back]) | {"tags": tags}
    if not front.text and _media_name(front):
        return [(0, new_card(_media_name(front), back.text or NO_ANSWER, kind=MEDIA, **details))]
    is_reversed = (language_of(front.text), language_of(back.text)) == ("zh", "en")
    if is_reversed and 0 < len(back.text) <= LONGEST_SIDE:
        front, back = back, front
    return [(0, new_card(front.text, back.lines if len(back.text) > _SHORT else back.text, **details))]


def fingerprint(changed_at: int, *parts: str) -> str:
    """Sorts by the time of the note's last edit."""
    return f"{changed_at:012}:{hashlib.sha256(chr(31).join(parts).encode(errors='replace')).hexdigest()[:12]}"
