"""The HTTP client that the hub's library uses. Its own has no proxy setting, and waits without limit."""

import os
from functools import lru_cache
from typing import Any

import httpx2
import huggingface_hub
from huggingface_hub import constants
from huggingface_hub.utils._http import hf_request_event_hook

from adapters.hub.route import NotFetched
from adapters.proxy.route import proxy_for

_USUAL_SILENCE = 20


def _limit_silence(request: httpx2.Request) -> None:
    """The limit is on each read, so a download that is slow but moving goes on."""
    seconds = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or _USUAL_SILENCE)
    request.extensions["timeout"] = httpx2.Timeout(seconds).as_dict()


def _ignore_long_rests(response: httpx2.Response) -> None:
    """The library would sleep for as long as these say. Without them it backs off for seconds."""
    for name in ("retry-after", "ratelimit"):
        response.headers.pop(name, None)


class _ProxyUnlessLocal(httpx2.BaseTransport):
    """Decided for each request, since a local mirror may redirect to the hub's own storage."""

    def __init__(self, proxy: str) -> None:
        self._proxy = proxy
        self._transports = {way: httpx2.HTTPTransport(proxy=way) for way in (proxy, None)}

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        return self._transports[proxy_for(str(request.url), self._proxy)].handle_request(request)

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()


class _Client(httpx2.Client):
    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        try:
            return super().send(request, **options)
        except httpx2.TransportError as failure:
            if options.get("stream"):
                raise  # The library resumes a transfer.
            # It would ask a silent hub six times more before the transfer had even begun.
            raise NotFetched(f"the hub does not answer ({type(failure).__name__})") from failure


@lru_cache(maxsize=1)
def install(proxy: str | None) -> None:
    # Xet transfers bypass this client, and with it the proxy and the limit.
    constants.HF_HUB_DISABLE_XET = True
    constants.HF_HUB_DISABLE_TELEMETRY = True  # It would call huggingface.co whatever the mirror.
    huggingface_hub.set_client_factory(
        lambda: _Client(
            transport=_ProxyUnlessLocal(proxy) if proxy else None,
            event_hooks={
                "request": [hf_request_event_hook, _limit_silence],
                "response": [_ignore_long_rests],
            },
            follow_redirects=True,
        )
    )
