"""Parameter lists as text, and whether a function still takes every call that one allowed."""

import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Any

_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_AWAITED = " async"


def written(function: Callable[..., Any]) -> str:
    """Such as `(a, /, b=..., *, c) async`. Annotations and defaults print differently in each Python."""
    bare = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(function).parameters.values()
    ]
    text = str(inspect.Signature(bare)).replace("=Ellipsis", "=...")
    return text + _AWAITED * inspect.iscoroutinefunction(function)


def _parsed(text: str) -> list[Parameter]:
    parts = [part for part in text.removesuffix(_AWAITED)[1:-1].split(", ") if part]
    kind: Any = Parameter.POSITIONAL_ONLY if "/" in parts else Parameter.POSITIONAL_OR_KEYWORD
    parameters = []
    for part in parts:
        name, optional, _ = part.lstrip("*").partition("=")
        if part == "/":
            kind = Parameter.POSITIONAL_OR_KEYWORD
        elif part.startswith("**"):
            parameters.append(Parameter(name, Parameter.VAR_KEYWORD))
        elif part.startswith("*"):
            parameters += [Parameter(name, Parameter.VAR_POSITIONAL)] if name else []
            kind = Parameter.KEYWORD_ONLY
        else:
            parameters.append(Parameter(name, kind, default=... if optional else Parameter.empty))
    return parameters


def _successor(old: Parameter, place: int, today: list[Parameter]) -> Parameter | None:
    """The parameter that now takes what callers gave to `old`, however they gave it."""
    for index, new in enumerate(today):
        by_place = old.kind not in (*_POSITIONAL, Parameter.VAR_POSITIONAL) or index == place
        by_name = old.kind not in _NAMED or (new.kind in _NAMED and new.name == old.name)
        alike = new.kind == old.kind or (
            new.kind == Parameter.POSITIONAL_OR_KEYWORD and old.kind not in _VARIADIC
        )
        if by_place and by_name and alike:
            return new
    return None


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is parameter.empty and parameter.kind not in _VARIADIC


def breach_of(recorded: str, function: Callable[..., Any]) -> str | None:
    now = written(function)
    today, always_given = _parsed(now), []
    if recorded.endswith(_AWAITED) != now.endswith(_AWAITED):
        return f"it is now {now}"
    for place, old in enumerate(_parsed(recorded)):
        if (new := _successor(old, place, today)) is None:
            return f"{old.name} is gone, renamed or moved in {now}"
        always_given += [new] * _is_required(old)
    added = [new.name for new in today if _is_required(new) and new not in always_given]
    return f"{', '.join(added)} must now be given in {now}" if added else None
