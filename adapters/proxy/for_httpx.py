"""The proxy, for the transcription endpoint's client, which is built on httpx."""

import asyncio
from typing import Any

import httpx
from socksio import SOCKSError

from adapters.proxy.route import proxy_for
from adapters.proxy.tls import trusted


class _Transport(httpx.AsyncHTTPTransport):
    """httpx gives a SOCKS handshake no time limit, and lets its errors through untranslated."""

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        async def time_the_handshake(event: str, _details: object) -> None:
            if event.endswith("setup_socks5_connection.started"):
                limit.reschedule(asyncio.get_running_loop().time() + request.extensions["timeout"]["connect"])
            elif event.endswith("setup_socks5_connection.complete"):
                limit.reschedule(None)

        request.extensions["trace"] = time_the_handshake
        try:
            async with asyncio.timeout(None) as limit:
                return await super().handle_async_request(request)
        except (TimeoutError, SOCKSError) as failure:
            raise httpx.ProxyError("the proxy does not answer as a SOCKS5 proxy") from failure


def client_options(url: str, proxy: str | None) -> dict[str, Any]:
    """Without MYNAH_PROXY the client reads the usual variables for itself."""
    if not proxy:
        return {"verify": trusted()}
    return {"transport": _Transport(verify=trusted(), proxy=proxy_for(url, proxy))}
