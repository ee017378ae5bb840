"""A tool's write: at most once, at most three a turn, and only by the learner whose turn it was."""

import json
from typing import Any

from core.agent.store import Standing, Trace, Write, latest_traces, traces, writes, writes_of
from core.agent.tools import BadCall, Done, Tool
from core.db.engine import Tx
from core.errors import Refusal

MOST_WRITES = 3


def find_or_propose(tx: Tx, trace: Trace, tool: Tool, arguments: dict[str, Any]) -> tuple[Write, bool]:
    """The write, and whether it is new."""
    canonical = json.dumps(arguments, sort_keys=True, ensure_ascii=False)
    earlier = writes_of(tx, trace.id)
    for write in earlier:
        if write.tool == tool.name and write.arguments == canonical:
            return write, False
    if len(earlier) >= MOST_WRITES:
        raise BadCall(f"At most {MOST_WRITES} changes a turn. Tell the learner to ask again for the rest.")
    return writes.add(tx, Write(0, trace.id, tool.name, canonical, Standing.PROPOSED)), True


def note_done(tx: Tx, write: Write, done: Done) -> Write:
    return writes.change(tx, write, standing=Standing.DONE, receipt=done.receipt, undo=done.undo)


def note_undone(tx: Tx, write: Write) -> None:
    writes.change(tx, write, standing=Standing.UNDONE)


def own_write(tx: Tx, learner_id: int, write_id: int, standing: Standing) -> Write:
    write = writes.get(tx, write_id)
    if not write or write.standing != standing or traces.require(tx, write.trace_id).learner_id != learner_id:
        raise Refusal("stale-button")
    return write


def status_of(write: Write) -> dict[str, str]:
    """For the model."""
    if write.standing == Standing.PROPOSED:
        return {"status": "proposed, not done: the learner must confirm it with the button that they now see"}
    return {"status": write.standing, "receipt": write.receipt}


def last_done(tx: Tx, learner_id: int) -> tuple[float, Write] | None:
    """Among their last few turns."""
    for trace in latest_traces(tx, learner_id, 5):
        if done := [write for write in writes_of(tx, trace.id) if write.standing == Standing.DONE]:
            return trace.at, done[-1]
    return None
