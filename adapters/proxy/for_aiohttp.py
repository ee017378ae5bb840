"""The proxy, for clients built on aiohttp: Telegram's, Discord's and edge-tts's."""

import errno
import ssl
from typing import Any
from urllib.parse import unquote, urlsplit

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError, ProxyType


class ProxyFailed(aiohttp.ClientOSError):
    """discord.py reconnects after the errors of a network, and stops at any other."""


class _Connector(ProxyConnector):
    async def connect(self, *args: Any, **kwargs: Any) -> aiohttp.connector.Connection:
        try:
            return await super().connect(*args, **kwargs)
        except (ProxyError, ProxyConnectionError, ProxyTimeoutError, EOFError) as failure:
            raise ProxyFailed(errno.EHOSTUNREACH, f"MYNAH_PROXY failed: {failure}") from failure

    async def close(self, *, abort_ssl: bool = False) -> None:
        """Drops its connections but stays usable: edge-tts closes it, and then retries with it."""
        await super().close(abort_ssl=abort_ssl)
        self._closed = False


def connector(proxy: str | None) -> aiohttp.BaseConnector | None:
    """Unlike `proxy=`, a connector speaks SOCKS, and carries every request of its session."""
    if not proxy:
        return None
    parts = urlsplit(proxy)
    return _Connector(
        host=parts.hostname or "",
        port=parts.port or {"http": 80, "https": 443}.get(parts.scheme, 1080),
        proxy_type=ProxyType.HTTP if parts.scheme.startswith("http") else ProxyType.SOCKS5,
        username=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        rdns=True,
        proxy_ssl=ssl.create_default_context() if parts.scheme == "https" else None,
        limit=0,
    )
