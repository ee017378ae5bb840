"""A tool is one typed function. Its signature is its schema, and its docstring its description."""

import inspect
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from core.agent.intents import Intent
from core.agent.store import Trace


class Role(StrEnum):
    """The specialists that have only some of the tools. The one for questions has them all."""

    SUPPORT = "support"
    MARKING = "marking"
    PATH = "path"
    ASSESSMENT = "assessment"


EVERY_ROLE = tuple(Role)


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
    # Its first argument says who is asking, so there is none by which to name another learner.
    run: Callable[..., Any]
    writes: bool
    public: bool
    timeout: float
    retries: int
    undo: Callable[..., None] | None = None
    specialists: tuple[Role, ...] = EVERY_ROLE
    always_shown: bool = False  # Even when the model is given only the likeliest tools.
    afterwards: Callable[..., object] | None = None  # Done once the reply has been sent.

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def description(self) -> str:
        return " ".join((self.run.__doc__ or "").split())

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        declared = list(inspect.signature(self.run).parameters.values())[1:]
        given: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in declared
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", str_max_length=2000), **given)

    @cached_property
    def schema(self) -> dict[str, Any]:
        parameters = self._arguments.model_json_schema()
        for described in (parameters, *parameters["properties"].values()):
            described.pop("title", None)
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }

    @property
    def argument_names(self) -> list[str]:
        return list(self._arguments.model_fields)

    def is_for(self, specialist: str) -> bool:
        return specialist in self.specialists or specialist not in EVERY_ROLE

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


def usable_in(trace: Trace, tools: Iterable[Tool]) -> list[Tool]:
    """A group gets nothing personal, and a turn that is answered afresh changes nothing."""
    usable = (
        tool for tool in tools if (tool.public or not trace.group) and not (tool.writes and trace.again_of)
    )
    return sorted(usable, key=lambda tool: tool.writes)  # A model may favour the first that it is shown.


def tool_wanted_by(intent: Intent) -> str:
    return "add_card" if intent.name == "add_last" else intent.name
