"""Finds out what a model can do, and how slow it is, by trying."""

import asyncio
import io
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from PIL import Image

from adapters.llm.client import OpenAiModel, opened
from adapters.llm.dialect import THINKING_TOKENS
from adapters.pictures.photos import as_part
from core.agent.model import Abilities, Completion, Endpoint, ModelFailure
from core.agent.replies import json_in
from core.agent.waits import PROBE_WAIT

_REPLY_TOKENS = 400
# Any other failure, such as a 429 or an outage, says nothing about what the model can do.
_MEANS_CANNOT = ("refused", "not-found", "denied", "bad-key", "region", "redirected")
_TOOL = {
    "type": "function",
    "function": {
        "name": "count_cards",
        "description": "Count the user's flashcards.",
        "parameters": {"type": "object", "properties": {}},
    },
}


def _red_square() -> bytes:
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "JPEG")
    return picture.getvalue()


async def _ask(model: OpenAiModel, content: Any, *tools: Any, as_json: bool = False) -> Completion:
    messages = [{"role": "user", "content": content}]
    done = await model.complete(messages, tools, most_tokens=_REPLY_TOKENS, as_json=as_json)
    if done.cut_off and not model.dialect.thinks:  # Thinking whose tag was never opened looks like a reply.
        return await model.complete(messages, tools, most_tokens=THINKING_TOKENS, as_json=as_json)
    return done


def _judged(done: Completion, is_right: bool) -> bool:
    if done.cut_off and not is_right:
        raise ModelFailure("cut-off")
    return is_right


async def _calls_tools(model: OpenAiModel) -> bool:
    done = await _ask(model, "How many flashcards do I have? Use the tool.", _TOOL)
    return _judged(done, bool(done.calls))


async def _sees(model: OpenAiModel) -> bool:
    done = await _ask(
        model, [{"type": "text", "text": "Name this colour in English."}, as_part(_red_square())]
    )
    return _judged(done, "red" in done.text.lower().replace("*", " ").replace(".", " ").split())


async def _writes_json(model: OpenAiModel) -> bool:
    done = await _ask(model, 'Reply with this JSON: {"ready": true}', as_json=True)
    return _judged(done, bool(json_in(done.text)))


async def _moderates(model: OpenAiModel) -> bool:
    await model.flags("Hello")
    return True


_TRIALS = {"tools": _calls_tools, "vision": _sees, "json": _writes_json, "moderation": _moderates}


async def _try_untested(model: OpenAiModel, known: Abilities, seconds: float) -> Abilities:
    found: dict[str, Any] = {}
    for name in known.untested:
        try:
            found[name] = await asyncio.wait_for(_TRIALS[name](model), seconds)
        except TimeoutError:
            break
        except ModelFailure as failure:
            if failure.kind in _MEANS_CANNOT:
                found[name] = False
    return replace(known, **found, untested=tuple(name for name in known.untested if name not in found))


async def probe(endpoint: Endpoint, allowed_hosts: Collection[str], proxy: str | None = None) -> Abilities:
    """Raises ModelFailure if it cannot even chat. After an unfinished probe, only the rest is tried."""
    known = endpoint.abilities
    patient = replace(endpoint, wait=max(PROBE_WAIT, endpoint.wait), abilities=replace(known, json=True))
    seconds = 3 * patient.wait
    async with opened(patient, allowed_hosts, proxy) as model:
        if not known.untested:
            try:
                greeting = await asyncio.wait_for(_ask(model, "Reply with one word: ready"), seconds)
            except TimeoutError:
                raise ModelFailure("silent") from None
            written = greeting.message["content"]
            thinks_first = "</think>" in written and "<think>" not in written
            known = Abilities(thinks_first=thinks_first, untested=tuple(_TRIALS))
        return replace(
            await _try_untested(model, known, seconds),
            thinks=model.dialect.thinks,
            wants_reasoning=model.dialect.wants_reasoning,
            longest_silence=max(known.longest_silence, model.longest_silence),
            longest_reply=max(known.longest_reply, model.longest_reply),
        )


async def listed_models(endpoint: Endpoint, allowed_hosts: Collection[str], proxy: str | None) -> list[str]:
    async with opened(replace(endpoint, wait=PROBE_WAIT), allowed_hosts, proxy) as model:
        return await model.names()
