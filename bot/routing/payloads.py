"""What a button, a form, a task or a timer carries: `name:field:field`, read back into typed fields."""

from dataclasses import MISSING, dataclass, fields
from datetime import date
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NewType,
    Self,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
)

from core.chat import LONGEST_ACTION, Button
from core.errors import Refusal

# A payload that is only a name.
Signal = NewType("Signal", str)
Signed = Annotated[int, "may be negative"]
Instant = Annotated[int, "seconds since 1970"]

_MOST_DIGITS = 9  # Every database compares this much with an integer column.
_MOST_DIGITS_OF_AN_INSTANT = 12


def command(name: str, argument: object = None) -> Signal:
    """For a button that does what `/name argument` does."""
    return Signal(name if argument is None else f"{name}:{argument}")


def _whole_number(text: str, most_digits: int = _MOST_DIGITS) -> int:
    if not text.isdecimal() or len(text) > most_digits:
        raise ValueError(text)
    return int(text)


def _read(kind: Any, text: str) -> Any:
    if kind == Signed:
        return -_whole_number(text[1:]) if text.startswith("-") else _whole_number(text)
    if kind == Instant:
        return _whole_number(text, _MOST_DIGITS_OF_AN_INSTANT)
    if kind is int:
        return _whole_number(text)
    if kind is bool:
        return text == "1"
    if kind is date:
        return date.fromisoformat(text)
    if get_origin(kind) is Literal:
        choices = get_args(kind)
        return choices[choices.index(text)]
    if get_origin(kind) is tuple:
        return tuple(_read(get_args(kind)[0], part) for part in text.split(":") if part)
    if isinstance(kind, UnionType) and NoneType in get_args(kind):
        return _read(get_args(kind)[0], text) if text else None
    return kind(text)


def _written(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "1" if value else "0"
    if isinstance(value, tuple):
        return ":".join(map(_written, value))
    return str(value)


@dataclass_transform(frozen_default=True)
class Payload:
    """Subclass it with a `name`. That and the order of the fields are in messages already sent.

    A last field that is text or a tuple may hold colons. Fields at the end that have their default are left
    out, so a new field goes last, with a default.
    """

    name: ClassVar[str]
    _kinds: ClassVar[dict[str, Any]]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, *, name: str) -> None:
        declared = fields(cast(Any, dataclass(frozen=True)(cls)))
        cls.name = name
        cls._kinds = {each.name: each.type for each in declared}
        cls._defaults = {each.name: each.default for each in declared if each.default is not MISSING}

    @classmethod
    def read(cls, argument: str) -> Self:
        """From what follows the name. A payload that does not fit is refused as a stale button."""
        *_, last = cls._kinds.values()
        takes_the_rest = last in (str, Signal) or get_origin(last) is tuple
        parts = argument.split(":", len(cls._kinds) - 1 if takes_the_rest else -1)
        parts += [""] * (len(cls._kinds) - len(parts))
        values = {}
        for (name, kind), text in zip(cls._kinds.items(), parts, strict=False):
            if text or name not in cls._defaults:
                try:
                    values[name] = _read(kind, text)
                except ValueError:
                    raise Refusal("stale-button") from None
        return cls(**values)

    def __str__(self) -> str:
        names = list(self._kinds)
        while names and getattr(self, names[-1]) == self._defaults.get(names[-1], MISSING):
            names.pop()
        return ":".join([self.name, *(_written(getattr(self, name)) for name in names)])


def button(label: str, payload: Payload | Signal) -> Button:
    action = str(payload)
    if len(action.encode()) > LONGEST_ACTION:
        raise ValueError(f"A button carries at most {LONGEST_ACTION} bytes, and this is longer: {action}")
    return Button(label, action)
