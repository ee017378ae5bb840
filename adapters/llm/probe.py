"""Finds out what a model can do, by trying."""

import asyncio
import io
from collections.abc import Awaitable, Collection
from dataclasses import replace
from typing import Any

from PIL import Image

from adapters.llm.client import opened
from adapters.pictures.photos import as_part
from core.agent.model import Abilities, Endpoint, ModelFailure
from core.agent.replies import json_in

# A local model may have to be loaded first.
_WAIT, _LONGEST = 30, 90
_TOOL = {
    "type": "function",
    "function": {
        "name": "count_cards",
        "description": "Count the user's flashcards.",
        "parameters": {"type": "object", "properties": {}},
    },
}


async def _unless_refused(attempt: Awaitable[Any]) -> Any:
    try:
        return await attempt
    except ModelFailure:
        return None


def _red_square() -> bytes:
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "JPEG")
    return picture.getvalue()


async def probe(endpoint: Endpoint, allowed_hosts: Collection[str], proxy: str | None = None) -> Abilities:
    """Raises ModelFailure if it cannot even chat."""
    patient = replace(endpoint, wait=max(_WAIT, endpoint.wait), abilities=Abilities(json=True))
    try:
        async with (
            asyncio.timeout(max(_LONGEST, 3 * endpoint.wait)),
            opened(patient, allowed_hosts, proxy) as model,
        ):

            def ask(content: Any, *tools: Any, as_json: bool = False) -> Any:
                return model.complete(
                    [{"role": "user", "content": content}], tools, most_tokens=400, as_json=as_json
                )

            written = (await ask("Reply with one word: ready")).message["content"]
            colour = [{"type": "text", "text": "Name this colour in English."}, as_part(_red_square())]
            called = await _unless_refused(ask("How many flashcards do I have? Use the tool.", _TOOL))
            seen = await _unless_refused(ask(colour))
            formed = await _unless_refused(ask('Reply with this JSON: {"ready": true}', as_json=True))
            return Abilities(
                tools=bool(called and called.calls),
                vision=bool(seen and "red" in seen.text.lower().replace("*", " ").replace(".", " ").split()),
                json=bool(formed and json_in(formed.text)),
                moderation=await _unless_refused(model.flags("Hello")) is not None,
                thinks_first="</think>" in written and "<think>" not in written,
            )
    except TimeoutError:
        raise ModelFailure("silent") from None
