"""The web server: the console, health and metrics, and Telegram's webhook."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.responses import Response as HttpResponse
from starlette.exceptions import HTTPException

from bot.console import (  # noqa: F401  Each declares its pages.
    answers,
    concepts,
    editors,
    exports,
    homework,
    lessons,
    managing,
    overview,
    probes,
    pupils,
    system,
    uploading,
)
from bot.console.visit import COOKIE, PAGES, answer, stranger
from bot.services import Services
from core.classroom import access
from core.errors import SetupError

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; media-src 'self'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def _enter(services: Services, request: Request) -> HttpResponse:
    is_preview = re.search("(?i)telegrambot|discordbot", request.headers.get("user-agent", ""))
    secret = (
        None if is_preview else await services.db.run(access.sign_in, request.query_params.get("code", ""))
    )
    if secret is None:
        visit = stranger(services, request)
        return visit.show("notice", 401, message=visit.t("link-is-spent"), typed=[])
    response = RedirectResponse("/admin", 303)
    secure = services.console_url.startswith("https:")
    response.set_cookie(
        COOKIE, secret, access.SIGN_IN_SECONDS, path="/admin", secure=secure, httponly=True, samesite="lax"
    )
    return response


async def _style(_services: Services, _request: Request) -> HttpResponse:
    return FileResponse(Path(__file__).with_name("console.css"))


async def _to_the_console(_services: Services, _request: Request) -> HttpResponse:
    return RedirectResponse("/admin", 303)


async def _no_such_page(services: Services, request: Request, failure: Exception) -> HttpResponse:
    status = failure.status_code if isinstance(failure, HTTPException) else 404
    visit = stranger(services, request)
    message = visit.t("form-is-stale" if status == 400 else "page-not-found")
    response = visit.show("notice", status, message=message, typed=[])
    response.headers.update(_HEADERS)
    return response


def web_app(services: Services) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_exception_handler(HTTPException, partial(_no_such_page, services))

    def add(path: str, method: str, handle: Callable[[Services, Request], Awaitable[HttpResponse]]) -> None:
        async def endpoint(request: Request) -> HttpResponse:
            response = await handle(services, request)
            response.headers.update(_HEADERS)
            return response

        app.add_api_route(path, endpoint, methods=[method])

    for path, method, probe in probes.ROUTES:
        add(path, method, probe)
    if services.settings.console:
        add("/", "GET", _to_the_console)
        add("/admin/enter", "GET", _enter)
        add("/admin/console.css", "GET", _style)
        for path, method, handle in PAGES:
            add(path, method, partial(answer, handle=handle))
    return app


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # They are Mynah's to handle.


@asynccontextmanager
async def listening(services: Services) -> AsyncIterator[None]:
    host = services.settings.http_host
    port = services.settings.http_port
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as failure:
        raise SetupError(
            f"Cannot listen on {host}:{port} ({failure.strerror}): set another MYNAH_HTTP_PORT."
        ) from None
    services.http_port = listener.getsockname()[1]
    # An access log would hold sign-in links.
    server = _Server(
        uvicorn.Config(
            web_app(services),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
    )
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await running
