"""Any OpenAI-compatible endpoint, through Chat Completions."""

import asyncio
import json
import os
import re
import ssl
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from typing import Any

import httpx2
import openai

from adapters.llm.dialect import Dialect
from adapters.llm.failures import explained
from adapters.llm.guard import GuardedTransport, is_allowed
from adapters.llm.stream import Assembly
from adapters.proxy.route import proxy_for
from core.agent.model import Completion, Endpoint, Message, ModelFailure, tokens_in

# By address and model.
_dialects: defaultdict[tuple[str, str], Dialect] = defaultdict(Dialect)


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _was_spent_on_thinking(done: Completion, most_tokens: int) -> bool:
    """Gemini and OpenAI show no reasoning, so a short reply that hit the cap is the only sign."""
    shown = done.text + "".join(call.arguments for call in done.calls)
    return done.cut_off and bool(done.reasoning or tokens_in(shown) < most_tokens / 2)


class OpenAiModel:
    def __init__(self, client: openai.AsyncOpenAI, endpoint: Endpoint, is_proxied: bool = False) -> None:
        self._client = client
        self._endpoint = endpoint
        self._is_proxied = is_proxied
        self.dialect = _dialects[endpoint.base_url, endpoint.model]
        self.dialect.thinks |= endpoint.abilities.thinks or endpoint.abilities.thinks_first
        self.dialect.wants_reasoning |= endpoint.abilities.wants_reasoning
        # The slowest that it has been, in seconds, over the replies that it has finished here.
        self.longest_silence = 0.0
        self.longest_reply = 0.0

    async def _open(self, request: dict[str, Any]) -> openai.AsyncStream[Any]:
        dialect = self.dialect
        without = set(dialect.refused)
        while True:
            body = dialect.body(request, without)
            try:
                # As `extra_body`, the request is sent as it is, without the client's slow walk over its
                # types.
                stream = await self._client.chat.completions.create(
                    model=self._endpoint.model, messages=[], stream=True, extra_body=body
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as failure:
                said = str(failure.body)
                if "reasoning_content" in said and not dialect.wants_reasoning:
                    dialect.wants_reasoning = True
                elif blamed := dialect.blamed(body, said, without):
                    without |= blamed
                else:
                    raise
            else:
                dialect.refused |= without  # Only now is it known that they were the cause.
                return stream

    async def _attempt(self, request: dict[str, Any], on_text: Callable[[str], None] | None) -> Completion:
        assembly = Assembly(self._endpoint.abilities.thinks_first)
        with explained(self._is_proxied):
            async with await self._open(request) as stream:
                if "json" in stream.response.headers.get("content-type", ""):
                    assembly.take(json.loads(await stream.response.aread()))  # It cannot stream.
                else:
                    async for chunk in stream:
                        assembly.take(chunk.to_dict(warnings=False))
                        if on_text:
                            on_text(assembly.visible)
            if not assembly.finished:
                raise ModelFailure("broken")
            done = assembly.completion(re.sub(r"data:image/[^']+", "", str(request)))
        self.longest_silence = max(self.longest_silence, *assembly.silences)
        self.longest_reply = max(self.longest_reply, sum(assembly.silences))
        self.dialect.thinks |= bool(done.reasoning) or _was_spent_on_thinking(done, request["max_tokens"])
        self.dialect.wants_reasoning |= bool(done.message.get("reasoning_content"))
        return done

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[dict[str, Any]] = (),
        *,
        most_tokens: int,
        as_json: bool = False,
        on_text: Callable[[str], None] | None = None,
    ) -> Completion:
        """`most_tokens` is for the reply. A model that turns out to think is asked again, with room."""
        request: dict[str, Any] = {
            "messages": list(messages),
            "max_tokens": most_tokens,
            "stream_options": {"include_usage": True},
        }
        if tools:
            request["tools"] = list(tools)
        if as_json and self._endpoint.abilities.json:
            request["response_format"] = {"type": "json_object"}
        had_room = self.dialect.thinks
        first = await self._attempt(request, on_text)
        if had_room or not _was_spent_on_thinking(first, most_tokens):
            return first
        second = await self._attempt(request, on_text)
        return replace(
            second,
            tokens_in=first.tokens_in + second.tokens_in,
            tokens_out=first.tokens_out + second.tokens_out,
        )

    async def flags(self, text: str) -> bool:
        with explained(self._is_proxied):
            return any(
                result.flagged for result in (await self._client.moderations.create(input=text)).results
            )

    async def names(self) -> list[str]:
        """Every model that the endpoint lists."""
        with explained(self._is_proxied):
            async with asyncio.timeout(self._endpoint.wait):
                return [str(model.id) for model in (await self._client.models.list()).data]


@asynccontextmanager
async def opened(
    endpoint: Endpoint, allowed_hosts: Collection[str], proxy: str | None = None
) -> AsyncIterator[OpenAiModel]:
    # The client would send the operator's key, organisation and headers to a learner's URL.
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        del os.environ[name]
    with explained():
        is_self_hosted = is_allowed(httpx2.URL(endpoint.base_url), allowed_hosts)
        through = None if is_self_hosted else proxy_for(endpoint.base_url, proxy)
    trusted = endpoint.role == "shared"
    # With none, the operator's own model follows the usual proxy variables.
    transport: httpx2.AsyncHTTPTransport | None = None
    if not trusted:
        transport = GuardedTransport(allowed_hosts, _tls(), through)
    elif proxy:
        transport = httpx2.AsyncHTTPTransport(verify=_tls(), proxy=through)
    async with httpx2.AsyncClient(transport=transport, verify=_tls(), trust_env=trusted) as http:
        key, url = endpoint.key or "none", endpoint.base_url
        with explained():
            client = openai.AsyncOpenAI(
                api_key=key, base_url=url, timeout=endpoint.wait, max_retries=0, http_client=http
            )
        yield OpenAiModel(client, endpoint, is_proxied=through is not None)
