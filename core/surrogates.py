"""Half of a surrogate pair is legal in JSON and in a Python string, but cannot be written as UTF-8."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError

T = TypeVar("T")

_SURROGATE = re.compile("[\ud800-\udfff]")
# Whole pairs and escaped backslashes are matched too, so that neither is taken for a stray half.
_ESCAPE = re.compile(r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\\\|(\\ud[89a-f][0-9a-f]{2})")


def mended_text(text: str) -> str:
    """Halves that belong together are joined, and a stray one becomes U+FFFD."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def mended(value: Any) -> Any:
    """The same for every string in a structure."""
    if type(value) is str:
        return mended_text(value)
    if type(value) in (tuple, list):
        return type(value)(map(mended, value))
    if isinstance(value, dict):
        return {mended(key): mended(item) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{field.name: mended(getattr(value, field.name)) for field in fields(value)})
    return value


def mended_json(document: str | bytes) -> str:
    """JSON text that any parser accepts, and whose strings can all be encoded."""
    text = document if isinstance(document, str) else document.decode(errors="replace")
    return _ESCAPE.sub(lambda escape: r"\ufffd" if escape[1] else escape[0], text)


def as_json(codec: TypeAdapter[T], value: T, *, exclude_defaults: bool = False) -> bytes:
    try:
        return codec.dump_json(value, exclude_defaults=exclude_defaults)
    except PydanticSerializationError:  # Rare, so the usual value is not walked through first.
        return codec.dump_json(mended(value), exclude_defaults=exclude_defaults)
