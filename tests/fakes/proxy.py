"""An HTTP and SOCKS5 proxy on loopback. It knows names that this machine does not, all on loopback too."""

import asyncio
import base64
import ipaddress
from contextlib import suppress
from urllib.parse import quote, urlsplit

USER, PASSWORD = "mynah", "p@ss/word-of-the-proxy"


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


class Proxy:
    def __init__(self, scheme):
        self.scheme, self.ports, self.asked = scheme, {}, []
        self.is_silent = False
        self._serving = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = f"{self.scheme}://{USER}:{quote(PASSWORD, safe='')}@127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)

    def alias(self, name, url):
        """The URL of a loopback server, under a name that only the proxy knows."""
        parts = urlsplit(url)
        self.ports[name] = parts.port
        return parts._replace(netloc=name).geturl()

    async def _serve(self, reader, writer):
        self._serving.add(asyncio.current_task())
        with suppress(OSError, EOFError, asyncio.CancelledError):
            if self.is_silent:
                await reader.read()
            elif far := await (self._http if self.scheme == "http" else self._socks)(reader, writer):
                await asyncio.gather(_copy(reader, far[1]), _copy(far[0], writer))
        writer.close()

    async def _reach(self, host):
        self.asked.append(host)
        return await asyncio.open_connection("127.0.0.1", self.ports[host]) if host in self.ports else None

    async def _http(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        method, target, _ = head.decode().split(" ", 2)
        if base64.b64encode(f"{USER}:{PASSWORD}".encode()) not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return None
        far = await self._reach(urlsplit(f"//{target}" if method == "CONNECT" else target).hostname)
        if not far:
            writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
        elif method == "CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            far[1].write(head.replace(b"Connection: keep-alive", b"Connection: close"))
        return far

    async def _socks(self, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        await reader.readexactly(1)
        await counted()
        writer.write(b"\5\2")
        await reader.readexactly(1)
        if (await counted(), await counted()) != (USER.encode(), PASSWORD.encode()):
            writer.write(b"\1\1")
            return None
        writer.write(b"\1\0")
        kind = (await reader.readexactly(4))[3]
        if kind == 3:
            host = (await counted()).decode()
        else:
            host = str(ipaddress.ip_address(await reader.readexactly(4 if kind == 1 else 16)))
        await reader.readexactly(2)
        far = await self._reach(host)
        writer.write(bytes([5, 0 if far else 4, 0, 1, 0, 0, 0, 0, 0, 0]))
        return far
