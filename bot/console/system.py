"""The operator's pages. A turn's content shows only if it is their own, or was shared with them."""

from datetime import timedelta
from functools import partial
from typing import Any

from fastapi.responses import Response as HttpResponse

from bot.console import health
from bot.console.naming import audit_line
from bot.console.visit import Closed, Visit, page
from bot.features.tutor.trace import content_of, replayed
from bot.routing.routes import CATALOGUE
from core.agent import connections, inspection
from core.care.tally import count_decisions
from core.classroom import access, inviting, teaching
from core.db.engine import Tx
from core.learners.store import learner_with_id
from core.queues import backlog

_DAY = 86400
_TURNS_ON_A_PAGE = 20


@page("/system")
async def overview(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        usage = connections.totals(tx, since=visit.learner.day(tx.now) - timedelta(6))
        entries = access.latest_changes(tx, most=30)
        return {
            "queues": backlog.queues(tx),
            "pushes": backlog.count_pushes(tx, queued_after=tx.now - _DAY),
            "care": count_decisions(tx, after=tx.now - 7 * _DAY),
            "usage": [(used.role, used.calls, used.tokens, round(used.seconds)) for used in usage],
            "entries": entries,
            "authors": access.names_of(tx, (entry.learner_id for entry in entries)),
            "audit_line": partial(audit_line, visit.t, pupil_names=None),
            "linked": [] if visit.services.settings.access == "open" else inviting.linked_classes(tx),
        }

    checks = await health.checks(visit.services)
    return visit.show(
        "system", checks=checks, troubles=health.troubles(visit.services), **await visit.db.read(read)
    )


@page("/system/links", "POST")
async def let_link_admit(visit: Visit) -> HttpResponse:
    admits = bool(visit.text("admits"))

    def work(tx: Tx) -> str:
        teaching.configure_class(tx, visit.number("id"), admits=admits)
        return f"#{visit.number('id')} · {visit.t.on_or_off(admits)}"

    return await visit.change("link-admits", work, "/system")


@page("/system/turns")
async def turns(visit: Visit) -> HttpResponse:
    return visit.show(
        "turns",
        turns=await visit.db.read(inspection.turns_before, visit.number("before"), _TURNS_ON_A_PAGE),
        may_read=partial(inspection.may_read, visit.learner.id),
        content_of=content_of,
        tools=CATALOGUE.tools,
    )


@page("/system/turns/{id}/replay", "POST")
async def replay(visit: Visit) -> HttpResponse:
    trace = await visit.db.read(inspection.find_replayable, visit.learner.id, visit.number("id"))
    if trace is None:
        raise Closed(404, "page-not-found")
    learner = await visit.db.read(learner_with_id, trace.learner_id)
    again = await replayed(visit.services, learner, trace)
    if learner.id != visit.learner.id:
        # It read the learner's data as it is today, which is more than they shared.
        await visit.db.run(inspection.unshare, again)
    return await visit.change("replay", lambda tx: f"{trace.id} → {again.id}", "/system/turns")
