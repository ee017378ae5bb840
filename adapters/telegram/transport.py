"""python-telegram-bot's requests over aiohttp, which takes a quarter of the processor time of httpx."""

from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import error
from telegram.request import BaseRequest, RequestData

from adapters.proxy.for_aiohttp import ProxyFailed, connector
from adapters.proxy.route import proxy_for
from adapters.proxy.tls import trusted

READ_SECONDS = 20
_CONNECT_SECONDS = 5
_UPLOAD_SECONDS = 120
_KEEP_SECONDS = 5  # On a connection that the server has closed meanwhile, a send's fate would be unknown.
_BEFORE_SENDING = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    aiohttp.ClientHttpProxyError,
    ProxyFailed,
)


class NeverSent(error.NetworkError):
    """Nothing left this machine."""


def _usual_proxy(url: str) -> str | None:
    """From HTTPS_PROXY and its kin."""
    parts, named = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(parts.netloc) else named.get(parts.scheme) or named.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _body(data: RequestData | None) -> Any:
    if data is None or not data.contains_files:
        return data and data.json_parameters
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form


class Transport(BaseRequest):
    def __init__(self, api_url: str, proxy: str | None) -> None:
        proxy = proxy_for(api_url, proxy) if proxy else _usual_proxy(api_url)
        is_socks = bool(proxy and proxy.startswith("socks"))
        self._socks_proxy = proxy if is_socks else None
        self._http_proxy = None if is_socks else proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        """The session is opened by the first request, since a worker may send before it has signed in."""

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    def _opened(self) -> aiohttp.ClientSession:
        self._session = self._session or aiohttp.ClientSession(
            connector=connector(self._socks_proxy)
            or aiohttp.TCPConnector(limit=0, keepalive_timeout=_KEEP_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        return self._session

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        *_: Any,
        **__: Any,
    ) -> tuple[int, bytes]:
        patience = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        limits = aiohttp.ClientTimeout(patience + _UPLOAD_SECONDS, _CONNECT_SECONDS, sock_read=patience)
        try:
            async with self._opened().request(
                method,
                url,
                data=_body(request_data),
                timeout=limits,
                proxy=self._http_proxy,
                ssl=trusted(),
                allow_redirects=False,
            ) as response:
                return response.status, await response.read()
        except (aiohttp.ClientError, TimeoutError) as failure:
            # aiohttp's own message may hold the address, and with it the token.
            reason = f"{type(failure).__name__} {getattr(failure, 'strerror', None) or ''}".strip()
            if isinstance(failure, _BEFORE_SENDING):
                raise NeverSent(reason) from None
            raise (error.TimedOut if isinstance(failure, TimeoutError) else error.NetworkError)(
                reason
            ) from None
