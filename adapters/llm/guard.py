"""Keeps a learner's URL away from this machine and its network."""

import asyncio
import socket
import ssl
from collections.abc import Collection

import httpx2

from adapters.hosts import is_fake, is_public, looks_local

__all__ = ["ForbiddenAddress", "GuardedTransport", "UncheckedAddress", "is_allowed", "is_public"]

# Behind a proxy this machine may have no resolver that answers.
_LOOKUP_BEHIND_PROXY = 2.0


class ForbiddenAddress(httpx2.ConnectError):
    pass


class UncheckedAddress(ForbiddenAddress):
    pass


def is_allowed(url: httpx2.URL, allowed: Collection[str]) -> bool:
    """`allowed` holds the operator's exceptions, as `host` or `host:port`."""
    host = url.raw_host.decode()
    port = url.port or (443 if url.scheme == "https" else 80)
    return host in allowed or f"{host}:{port}" in allowed


async def _addresses_of(host: str, seconds: float) -> list[str]:
    """IPv4 first. Empty if this machine cannot tell."""
    try:
        async with asyncio.timeout(seconds):
            found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return sorted((str(entry[4][0]) for entry in found), key=lambda address: ":" in address)


class GuardedTransport(httpx2.AsyncHTTPTransport):
    """Connects to the very address that it checked, so that a second DNS answer cannot differ.

    A proxy is given the name instead: this machine's answer for a blocked name is false, or missing.
    Only the proxy then knows where it leads, so it must use HTTPS: no local service holds its certificate.
    """

    def __init__(self, allowed: Collection[str], verify: ssl.SSLContext, proxy: str | None = None) -> None:
        super().__init__(verify=verify, proxy=proxy)
        self._allowed = allowed
        self._is_proxied = proxy is not None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if not is_allowed(request.url, self._allowed):
            await self._check(request)
        return await super().handle_async_request(request)

    async def _check(self, request: httpx2.Request) -> None:
        host = request.url.raw_host.decode()
        if looks_local(host):
            raise ForbiddenAddress("the host is local")
        seconds = _LOOKUP_BEHIND_PROXY if self._is_proxied else request.extensions["timeout"]["connect"]
        addresses = await _addresses_of(host, seconds)
        if not all(is_public(address) or is_fake(address) for address in addresses):
            raise ForbiddenAddress("the address is not public")
        if request.url.scheme != "https" and (self._is_proxied or any(map(is_fake, addresses))):
            raise UncheckedAddress("only a certificate could show where the name leads")
        if self._is_proxied:
            return
        if not addresses:
            raise httpx2.ConnectError("the host was not found")
        request.url = request.url.copy_with(host=addresses[0])
        request.extensions = {**request.extensions, "sni_hostname": host}
