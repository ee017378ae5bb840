"""Looking back at turns. What one says is for its learner, and for the operator once it is shared."""

from core.agent.store import Step, Trace, latest_traces, steps_of, traces
from core.db.engine import Tx


def may_read(reader_id: int, trace: Trace) -> bool:
    return trace.shared or trace.learner_id == reader_id


def turns_before(tx: Tx, trace_id: int | None, most: int) -> list[tuple[Trace, list[Step]]]:
    """Everyone's, the newest first. With no `trace_id`, the latest."""
    earlier = [traces.c.id < trace_id] if trace_id else []
    found = traces.where(tx, *earlier, order=[traces.c.id.desc()], limit=most)
    return [(trace, steps_of(tx, trace.id)) for trace in found]


def find_own_trace(tx: Tx, learner_id: int, trace_id: int | None) -> Trace | None:
    """With no `trace_id`, their latest."""
    if not trace_id:
        return next(iter(latest_traces(tx, learner_id, 1)), None)
    trace = traces.get(tx, trace_id)
    return trace if trace and trace.learner_id == learner_id else None


def find_replayable(tx: Tx, reader_id: int, trace_id: int) -> Trace | None:
    trace = traces.get(tx, trace_id)
    if trace and may_read(reader_id, trace) and trace.route != "care":
        return trace
    return None


def unshare(tx: Tx, trace: Trace) -> None:
    traces.change(tx, trace, shared=False)
