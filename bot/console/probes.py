"""The routes that machines call: health, Prometheus metrics, and Telegram's webhook."""

import hmac
import logging

from fastapi import Request
from fastapi.responses import JSONResponse
from fastapi.responses import Response as HttpResponse

from bot.console import health
from bot.services import Services
from core.agent import connections
from core.days import study_day
from core.learners.population import count_learners
from core.queues import backlog

log = logging.getLogger(__name__)

_BIGGEST_UPDATE = 8 * 2**20


async def healthz(services: Services, _request: Request) -> HttpResponse:
    checks = await health.checks(services)
    report = {"ok": all(checks.values()), "checks": checks, "troubles": health.troubles(services)}
    return JSONResponse(report, 200 if report["ok"] else 503)


async def metrics(services: Services, _request: Request) -> HttpResponse:
    """Read from the database, so that one scrape covers every worker."""
    from prometheus_client import (
        CONTENT_TYPE_LATEST,
        CollectorRegistry,
        Gauge,
        ProcessCollector,
        generate_latest,
    )

    db = services.db
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    waiting = Gauge("mynah_queue_waiting", "Entries in each queue", ["queue"], registry=registry)
    oldest = Gauge("mynah_queue_oldest_seconds", "Age of the oldest entry", ["queue"], registry=registry)
    for queue in await db.read(backlog.queues):
        waiting.labels(queue.name).set(queue.waiting)
        oldest.labels(queue.name).set(queue.oldest_seconds)
    Gauge("mynah_learners", "Learners", registry=registry).set(await db.read(count_learners))
    sent = await db.read(backlog.count_sent, queued_after=db.clock.now() - 300)
    Gauge("mynah_recent_sends", "Messages sent in five minutes", registry=registry).set(sent)
    tokens = Gauge("mynah_model_tokens_today", "Model tokens", ["role"], registry=registry)
    for used in await db.read(connections.totals, study_day(db.clock.now(), "")):
        tokens.labels(used.role).set(used.tokens)
    return HttpResponse(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


async def telegram_webhook(services: Services, request: Request) -> HttpResponse:
    """Answered only once the update is stored, so Telegram sends again whatever a crash cut off."""
    given = request.headers.get("x-telegram-bot-api-secret-token", "")
    if not services.settings.telegram_webhook_url or not hmac.compare_digest(
        given.encode(), services.settings.webhook_secret.encode()
    ):
        return HttpResponse(status_code=403)
    if (receive := services.webhooks.get("telegram")) is None:
        return HttpResponse(status_code=503)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _BIGGEST_UPDATE:
            log.warning("An update from Telegram is over %d MB, and is skipped", _BIGGEST_UPDATE // 2**20)
            return HttpResponse()  # A refused one would come again, ahead of all the others.
    return HttpResponse(status_code=200 if await receive(bytes(body)) else 400)


ROUTES = [("/healthz", "GET", healthz), ("/metrics", "GET", metrics), ("/telegram", "POST", telegram_webhook)]
