"""The life of a turn's trace: begun, finished or stopped, and made afresh to be run again."""

import json
from dataclasses import replace
from typing import Any

from core.agent.store import Outcome, Trace, latest_traces, steps_of, traces
from core.db.engine import Tx


def begin(tx: Tx, trace: Trace) -> Trace:
    return traces.add(tx, trace)


def begun_by(tx: Tx, event_id: str) -> Trace:
    [trace] = traces.where(tx, traces.c.event_id == event_id)
    return trace


def with_id(tx: Tx, trace_id: int) -> Trace:
    return traces.require(tx, trace_id)


def own(tx: Tx, learner_id: int, trace_id: int) -> Trace | None:
    trace = traces.get(tx, trace_id)
    return trace if trace and trace.learner_id == learner_id else None


def before(tx: Tx, trace: Trace) -> Trace | None:
    earlier = (traces.c.learner_id == trace.learner_id, traces.c.id < trace.id)
    return traces.first(tx, *earlier, order=[traces.c.id.desc()])


def finish(tx: Tx, trace: Trace) -> Trace:
    return traces.put(tx, replace(trace, outcome=Outcome.DONE))


def give_up(tx: Tx, trace: Trace) -> None:
    traces.change(tx, trace, outcome=Outcome.DONE)


def stop_all(tx: Tx, learner_id: int) -> None:
    running = (traces.c.learner_id == learner_id, traces.c.outcome == Outcome.RUNNING)
    traces.set_where(tx, *running, outcome=Outcome.STOPPED)


def toggle_sharing(tx: Tx, trace: Trace) -> Trace:
    return traces.change(tx, trace, shared=not trace.shared)


def _afresh(trace: Trace, event_id: str, now: float) -> Trace:
    return Trace(
        0,
        event_id,
        trace.learner_id,
        now,
        trace.request,
        trace.source,
        trace.material,
        trace.group,
        tainted=bool(trace.source),
    )


def replay_of(trace: Trace, event_id: str, now: float) -> Trace:
    """The same request, against today's data, with every write held back."""
    return replace(_afresh(trace, event_id, now), replay_of=trace.id, shared=trace.shared)


def rerun_of(tx: Tx, trace: Trace, event_id: str, *, style: int = 0, reveals: bool = False) -> Trace:
    """The same request, to be answered in another style or with the answer shown."""
    again = replace(_afresh(trace, event_id, tx.now), again_of=trace.again_of or trace.id)
    if trace.source and not trace.material:
        # A photo is not kept, so the earlier reply stands in for what a vision model saw.
        again = replace(again, material=trace.reply)
    traces.change(tx, trace, card_id=0)  # A later answer speaks for the last explanation alone.
    return replace(again, style=style, reveals=reveals)


def last_looked_up(tx: Tx, learner_id: int) -> dict[str, Any] | None:
    """The dictionary's entry in this turn or the one before."""
    for trace in latest_traces(tx, learner_id, 2):
        for step in steps_of(tx, trace.id):
            if step.name == "dictionary" and not step.detail["failed"]:
                return dict(json.loads(step.detail["result"]))
    return None
