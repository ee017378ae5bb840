"""How one endpoint's model wants to be asked, learnt from its replies and its refusals."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from core.agent.model import Message

# Thinking counts against the cap. With a reply's own tokens, this stays within the common limit of 8,192.
THINKING_TOKENS = 6500
_THINKING_OFF = {"thinking": {"type": "disabled"}, "enable_thinking": False}
_OPTIONAL = ("stream_options", "max_tokens", "response_format", *_THINKING_OFF)
_ROOM = "room to think"


def _with_reasoning(message: Message) -> Message:
    """Earlier turns' reasoning is not kept: it may quote what the learner has since had forgotten."""
    if message["role"] != "assistant" or message.get("reasoning_content"):
        return message
    return message | {"reasoning_content": " "}


@dataclass
class Dialect:
    thinks: bool = False
    # It reasons in `reasoning_content`, and unless thinking is off wants that on every assistant message.
    wants_reasoning: bool = False
    refused: set[str] = field(default_factory=set)

    def body(self, request: dict[str, Any], without: Set[str]) -> dict[str, Any]:
        body = dict(request)
        if self.wants_reasoning:
            body |= _THINKING_OFF
            body["messages"] = list(map(_with_reasoning, request["messages"]))
        if self.thinks and _ROOM not in without:
            body["max_tokens"] += THINKING_TOKENS
        if "max_tokens" in without:
            body["max_completion_tokens"] = body["max_tokens"]
        return {name: value for name, value in body.items() if name not in without}

    def blamed(self, body: dict[str, Any], said: str, without: Set[str]) -> set[str]:
        """What to leave out of a request that was refused with these words."""
        caps_named = [name for name in ("max_tokens", "max_completion_tokens") if name in said]
        if self.thinks and _ROOM not in without and len(caps_named) == 1:  # Naming both asks for the other.
            return {_ROOM}
        named = {name for name in _OPTIONAL if name in body and name in said}
        return named or body.keys() & _THINKING_OFF.keys()
