"""Puts a streamed completion back together, however the provider cut it up."""

import json
import time
import uuid
from typing import Any

from core.agent.model import Completion, ModelFailure, ToolCall, tokens_in
from core.agent.replies import split_reasoning

MOST_CHARACTERS = 200_000
_WHOLE = ("id", "type", "role", "name", "format")
_CUT_OFF = {
    "length",
    "max_tokens",
    "model_context_window_exceeded",
    "content_filter",
    "sensitive",
    "insufficient_system_resource",
    "network_error",
    "error",
}


def _merge(held: dict[str, Any], fragment: dict[str, Any]) -> None:
    for name, value in fragment.items():
        if isinstance(value, dict):
            _merge(held.setdefault(name, {}), value)
        elif isinstance(value, str | list) and name not in _WHOLE and type(held.get(name)) is type(value):
            held[name] += value
        elif value is not None and not held.get(name):
            held[name] = value


class Assembly:
    def __init__(self, thinks_first: bool) -> None:
        self._thinks_first = thinks_first
        self._message: dict[str, Any] = {"role": "assistant", "content": ""}
        self._calls: list[dict[str, Any]] = []
        self._usage: dict[str, Any] = {}
        self._size = 0
        self.finished = False
        self._cut_off = False
        # The seconds before each chunk.
        self.silences: list[float] = []
        self._heard_at = time.monotonic()

    def take(self, chunk: dict[str, Any]) -> None:
        now = time.monotonic()
        self.silences.append(now - self._heard_at)
        self._heard_at = now
        self._usage = chunk.get("usage") or self._usage
        for choice in (chunk.get("choices") or [])[:1]:
            delta = dict(choice.get("delta") or choice.get("message") or {})
            self._size += len(str(delta))
            if self._size > 10 * MOST_CHARACTERS or len(self._message["content"]) > MOST_CHARACTERS:
                raise ModelFailure("broken")
            for fragment in delta.pop("tool_calls", None) or ():
                self._take_call(dict(fragment))
            if isinstance(parts := delta.get("content"), list):
                delta["content"] = "".join(
                    part.get("text") or "" for part in parts if part.get("type") == "text"
                )
            _merge(self._message, delta)
            self.finished |= bool(choice.get("finish_reason") or choice.get("message"))
            self._cut_off |= str(choice.get("finish_reason")).lower() in _CUT_OFF

    def _take_call(self, fragment: dict[str, Any]) -> None:
        """Some providers leave `index` out, and some give every call index 0."""
        function = fragment["function"] = dict(fragment.get("function") or {})
        if isinstance(function.get("arguments"), dict):
            function["arguments"] = json.dumps(function["arguments"], ensure_ascii=False)
        index, call_id = fragment.get("index"), fragment.get("id")
        same = [
            c for c in self._calls if (c.get("id") == call_id if call_id else index in (None, c.get("index")))
        ]
        named_again = index is None and not call_id and function.get("name")
        if not same or named_again:
            self._calls.append({})
            same = self._calls
        _merge(same[-1], fragment)

    @property
    def visible(self) -> str:
        content = self._message["content"]
        return "" if self._thinks_first and "</think>" not in content else split_reasoning(content)[0]

    def completion(self, prompt: str) -> Completion:
        for call in self._calls:
            call.pop("index", None)
            call.update(id=call.get("id") or f"call_{uuid.uuid4().hex[:12]}", type="function")
        calls = tuple(
            ToolCall(c["id"], str(c["function"].get("name", "")), c["function"].get("arguments") or "{}")
            for c in self._calls
        )
        for call, read in zip(self._calls, calls, strict=True):
            try:
                json.loads(read.arguments)
                call["function"]["arguments"] = read.arguments
            except (ValueError, RecursionError):
                call["function"]["arguments"] = "{}"  # Servers refuse a history with broken JSON in it.
        message = self._message | ({"tool_calls": self._calls} if calls else {})
        text, tagged = split_reasoning(self._message["content"])
        if self._cut_off:
            text = self.visible
        return Completion(
            text.encode(errors="replace").decode().replace("\0", ""),
            str(message.get("reasoning_content") or message.get("reasoning") or tagged),
            calls,
            message,
            max(0, int(self._usage.get("prompt_tokens") or tokens_in(prompt))),
            max(0, int(self._usage.get("completion_tokens") or tokens_in(str(message)))),
            self._cut_off,
        )
