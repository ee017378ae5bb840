"""Keeps a learner's URL away from this machine and its network."""

import asyncio
import ipaddress
import socket
import ssl
from collections.abc import Collection

import httpx2

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class ForbiddenAddress(httpx2.ConnectError):
    pass


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))


class GuardedTransport(httpx2.AsyncHTTPTransport):
    """Connects to the very address that it checked, so that a second DNS answer cannot differ."""

    def __init__(self, allowed: Collection[str], verify: ssl.SSLContext) -> None:
        """`allowed` holds the operator's exceptions, as `host` or `host:port`."""
        super().__init__(verify=verify)
        self._allowed = allowed

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        host, port = url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)
        if host in self._allowed or f"{host}:{port}" in self._allowed:
            return await super().handle_async_request(request)
        try:
            async with asyncio.timeout(request.extensions["timeout"]["connect"]):
                found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as failure:
            raise httpx2.ConnectError("the host was not found") from failure
        addresses = sorted((str(entry[4][0]) for entry in found), key=lambda address: ":" in address)
        if not all(map(is_public, addresses)):
            raise ForbiddenAddress("the address is not public")
        request.url = url.copy_with(host=addresses[0])
        request.extensions = {**request.extensions, "sni_hostname": host}
        return await super().handle_async_request(request)
