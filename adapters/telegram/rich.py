"""A rich message, as plain text and files. The library does not know the type, so this reads its JSON."""

from collections.abc import Iterator
from typing import Any

from adapters.telegram.client import Json
from core.chat import Enclosure, Kind, RemoteFile

_SCRIPT_MARKS = {"superscript": "^", "subscript": "_"}


def _inline(text: Any) -> str:
    if isinstance(text, list):
        return "".join(map(_inline, text))
    if not isinstance(text, dict):
        return str(text or "")
    if "expression" in text:
        return f"${text['expression']}$"
    inner = _inline(text.get("text") or text.get("alternative_text"))
    if mark := _SCRIPT_MARKS.get(text.get("type", "")):  # Or else x² would read as x2.
        return mark + (inner if len(inner) == 1 else f"{{{inner}}}")
    return inner


def _caption(caption: Any) -> Iterator[str]:
    """A table's is text, and any other block's has a credit too."""
    yield _inline(caption)
    if isinstance(caption, dict):
        yield _inline(caption.get("credit"))


def _lines(block: Json) -> Iterator[str]:
    yield _inline(block.get("summary"))
    yield _inline(block)
    for row in block.get("cells", ()):
        yield " | ".join(map(_inline, row))
    for item in block.get("items", ()):
        yield f"{item.get('label', '')} {text_of(item)}".strip()
    for inner in block.get("blocks", ()):
        yield from _lines(inner)
    yield from _caption(block.get("caption"))
    yield _inline(block.get("credit"))


def text_of(rich: Json) -> str:
    return "\n".join(filter(None, _lines(rich)))


def files_in(block: Json) -> Iterator[Enclosure]:
    if sizes := block.get("photo"):
        yield Enclosure(Kind.PHOTO, RemoteFile(sizes[-1]["file_id"], size=sizes[-1].get("file_size", 0)))
    if note := block.get("voice_note") or block.get("audio"):
        file = RemoteFile(note["file_id"], size=note.get("file_size", 0), seconds=note["duration"])
        yield Enclosure(Kind.VOICE, file)
    if "video" in block or "animation" in block:
        yield Enclosure(Kind.OTHER)
    for inner in (*block.get("items", ()), *block.get("blocks", ())):
        yield from files_in(inner)
