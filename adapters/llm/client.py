"""Any OpenAI-compatible endpoint, through Chat Completions."""

import json
import os
import re
import ssl
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from typing import Any

import httpx2
import openai

from adapters.llm.guard import ForbiddenAddress, GuardedTransport, is_allowed
from adapters.llm.stream import Assembly
from adapters.proxy.route import proxy_for
from core.agent.model import Completion, Endpoint, Message, ModelFailure

# Parameters that an endpoint has refused, by address and model.
_refused: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
_OPTIONAL = ("stream_options", "max_tokens", "response_format")


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _kind_of(failure: openai.APIStatusError) -> str:
    status, said = failure.status_code, str(failure.body).lower()
    if status == 402 or re.search(r"quota|balance|billing|credit|arrear", said):
        return "no-quota"
    if status in (401, 403) or re.search(r"api.key", said):
        return "bad-key"
    return {429: "rate-limited", 404: "not-found"}.get(status, "outage" if status >= 500 else "refused")


@contextmanager
def _explained() -> Iterator[None]:
    """Only the kind of a failure is kept: a provider's own words may quote the key."""
    try:
        yield
    except openai.APIStatusError as failure:
        raise ModelFailure("redirected" if 300 <= failure.status_code < 400 else _kind_of(failure)) from None
    except httpx2.InvalidURL:
        raise ModelFailure("bad-address") from None
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise ModelFailure("silent") from None
    except openai.APIConnectionError as failure:
        raise ModelFailure(
            "forbidden" if isinstance(failure.__cause__, ForbiddenAddress) else "outage"
        ) from None
    except (
        openai.APIError,
        httpx2.HTTPError,
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
    ):
        raise ModelFailure("broken") from None


class OpenAiModel:
    def __init__(self, client: openai.AsyncOpenAI, endpoint: Endpoint) -> None:
        self._client, self._endpoint = client, endpoint

    async def _open(self, request: dict[str, Any]) -> openai.AsyncStream[Any]:
        refused = _refused[self._endpoint.base_url, self._endpoint.model]
        while True:
            body = {name: value for name, value in request.items() if name not in refused}
            if "max_tokens" in refused:
                body["max_completion_tokens"] = request["max_tokens"]
            try:
                # As `extra_body`, the request is sent as it is, without the client's slow walk over its
                # types.
                return await self._client.chat.completions.create(
                    model=self._endpoint.model, messages=[], stream=True, extra_body=body
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as failure:
                if not (named := {name for name in _OPTIONAL if name in body and name in str(failure.body)}):
                    raise
                refused |= named

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[dict[str, Any]] = (),
        *,
        most_tokens: int,
        as_json: bool = False,
        on_text: Callable[[str], None] | None = None,
    ) -> Completion:
        request: dict[str, Any] = {
            "messages": list(messages),
            "max_tokens": most_tokens,
            "stream_options": {"include_usage": True},
        }
        if tools:
            request["tools"] = list(tools)
        if as_json and self._endpoint.abilities.json:
            request["response_format"] = {"type": "json_object"}
        assembly = Assembly(self._endpoint.abilities.thinks_first)
        with _explained():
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
            return assembly.completion(re.sub(r"data:image/[^']+", "", str(request)))

    async def flags(self, text: str) -> bool:
        with _explained():
            return any(
                result.flagged for result in (await self._client.moderations.create(input=text)).results
            )


def _transport(
    endpoint: Endpoint, allowed_hosts: Collection[str], proxy: str | None
) -> httpx2.AsyncHTTPTransport | None:
    """None leaves the operator's own model to the usual proxy variables."""
    is_self_hosted = is_allowed(httpx2.URL(endpoint.base_url), allowed_hosts)
    through = None if is_self_hosted else proxy_for(endpoint.base_url, proxy)
    if endpoint.role != "shared":
        return GuardedTransport(allowed_hosts, _tls(), through)
    return httpx2.AsyncHTTPTransport(verify=_tls(), proxy=through) if proxy else None


@asynccontextmanager
async def opened(
    endpoint: Endpoint, allowed_hosts: Collection[str], proxy: str | None = None
) -> AsyncIterator[OpenAiModel]:
    # The client would send the operator's key, organisation and headers to a learner's URL.
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        del os.environ[name]
    trusted = endpoint.role == "shared"
    with _explained():
        transport = _transport(endpoint, allowed_hosts, proxy)
    async with httpx2.AsyncClient(transport=transport, verify=_tls(), trust_env=trusted) as http:
        key, url = endpoint.key or "none", endpoint.base_url
        with _explained():
            client = openai.AsyncOpenAI(
                api_key=key, base_url=url, timeout=endpoint.wait, max_retries=0, http_client=http
            )
        yield OpenAiModel(client, endpoint)
