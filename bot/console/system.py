"""The operator's pages. A turn's content shows only if it is their own, or was shared with them."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa
from fastapi.responses import Response as HttpResponse

from bot.console import health
from bot.console.visit import Closed, Visit, page
from bot.features.tutor.trace import content_of, replayed
from bot.routing.routes import CATALOGUE
from core.agent import connections
from core.agent.store import Step, Trace, steps_of, traces
from core.care.nudges import nudges
from core.classroom import access
from core.db.engine import Tx
from core.learners.store import learners
from core.queues import outbox


def _counted(tx: Tx, columns: Sequence[Any], *conditions: sa.ColumnElement[bool]) -> list[Any]:
    return list(
        tx.execute(
            sa.select(*columns, sa.func.count()).where(*conditions).group_by(*columns).order_by(*columns)
        )
    )


@page("/system")
async def overview(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        sent, since = outbox.messages, tx.now - 86400
        return {
            "queues": health.queues(tx),
            "pushes": _counted(tx, [sent.c.platform, sent.c.state], sent.c.queued_at > since, sent.c.is_push),
            "care": _counted(
                tx, [nudges.c.concern, nudges.c.fate, nudges.c.decided_by], nudges.c.at > tx.now - 7 * 86400
            ),
            "usage": [
                (u.role, u.calls, u.tokens, round(u.seconds))
                for u in connections.totals(tx, visit.learner.day(tx.now) - timedelta(6))
            ],
            "entries": access.audit.where(tx, order=[access.audit.c.id.desc()], limit=30),
        }

    checks = await health.checks(visit.services)
    return visit.show(
        "system", checks=checks, troubles=health.troubles(visit.services), **await visit.db.run(read)
    )


def _may_read(visit: Visit, trace: Trace) -> bool:
    return trace.shared or trace.learner_id == visit.learner.id


@page("/system/turns")
async def turns(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> list[tuple[Trace, list[Step]]]:
        earlier = traces.c.id < (visit.number("before") or 2**31 - 1)
        return [
            (trace, steps_of(tx, trace.id))
            for trace in traces.where(tx, earlier, order=[traces.c.id.desc()], limit=20)
        ]

    return visit.show(
        "turns",
        turns=await visit.db.run(read),
        may_read=partial(_may_read, visit),
        content_of=content_of,
        tools=CATALOGUE.tools,
    )


@page("/system/turns/{id}/replay", "POST")
async def replay(visit: Visit) -> HttpResponse:
    trace = await visit.db.run(traces.get, visit.number("id"))
    if trace is None or not _may_read(visit, trace) or trace.route == "care":
        raise Closed(404, "page-not-found")
    learner = await visit.db.run(learners.require, trace.learner_id)
    again = await replayed(visit.services, learner, trace)
    if learner.id != visit.learner.id:
        # It read the learner's data as it is today, which is more than they shared.
        await visit.db.run(traces.change, again, shared=False)
    return await visit.change("replay", lambda tx: f"{trace.id} → {again.id}", "/system/turns")
