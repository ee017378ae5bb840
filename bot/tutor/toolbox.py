"""A tool is one typed function. Its signature is its schema, and its docstring its description."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from bot.turn import Turn

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Done:
    """What a write did. `undo` holds the arguments of the tool's undoing."""

    receipt: str
    undo: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Result:
    """What a call gives the model. A read that holds no outside text may return its bare value."""

    value: Any
    # It holds words that the learner did not type, so every later write needs their tap.
    from_outside: bool = False
    failed: bool = False
    told: str = ""  # Why it failed, in the learner's language.

    @classmethod
    def failure(cls, reason: str, told: str = "") -> "Result":
        return cls({"error": reason}, failed=True, told=told)


class BadCall(Exception):
    """Told to the model, which may try again."""


@dataclass
class Tool:
    # Takes the Turn first, so there is no argument by which to name another learner.
    run: Callable[..., Any]
    writes: bool
    public: bool
    timeout: float
    retries: int
    undo: Callable[..., None] | None = None

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def description(self) -> str:
        return " ".join((self.run.__doc__ or "").split())

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        declared = list(inspect.signature(self.run).parameters.values())[1:]
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in declared
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", str_max_length=2000), **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        parameters = self._arguments.model_json_schema()
        for described in (parameters, *parameters["properties"].values()):
            described.pop("title", None)
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }

    def checked(self, written: str) -> dict[str, Any]:
        try:
            given = json.loads(written.encode(errors="replace"))
            present = {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given
            return self._arguments.model_validate(present).model_dump()
        except ValidationError as invalid:
            faults = (f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in invalid.errors())
            raise BadCall("; ".join(faults)) from None
        except (ValueError, RecursionError):
            raise BadCall("The arguments are not valid JSON.") from None


TOOLS: dict[str, Tool] = {}


def tool(
    *, writes: bool = False, public: bool = False, timeout: float = 5, retries: int = 1
) -> Callable[[F], F]:
    """Only a `public` tool, which reads nothing of the learner's, is offered in a group."""

    def register(run: F) -> F:
        TOOLS[run.__name__] = Tool(run, writes, public, timeout, retries)
        return run

    return register


def undoes(write: Callable[..., Done]) -> Callable[[F], F]:
    def register(undo: F) -> F:
        TOOLS[write.__name__].undo = undo
        return undo

    return register


def described(turn: Turn, name: str, arguments: dict[str, Any]) -> str:
    """A write in the learner's words, with every argument in view."""
    given = (
        turn.t(
            "labelled",
            label=turn.t(f"argument-{key}"),
            value=", ".join(value) if isinstance(value, list) else str(value),
        )
        for key, value in arguments.items()
        if value not in ("", [])
    )
    return "\n".join([turn.t(f"tool-{name}"), *given])
