"""Turns, their steps and their writes: the trace, and what a cut-off turn resumes from."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records


class Outcome(StrEnum):
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Trace:
    id: int
    event_id: str
    learner_id: int
    at: float
    request: str
    # `photo`, `transcript`, `file` or `forward`: text that the learner did not type, and what it said.
    source: str = ""
    material: str = ""
    group: str = ""
    route: str = ""
    specialist: str = ""
    skills: tuple[str, ...] = ()
    tainted: bool = False
    replay_of: int | None = None
    outcome: Outcome = Outcome.RUNNING
    reply: str = ""
    seconds: float = 0.0
    # Whether the operator may read what it says.
    shared: bool = False
    helped: bool | None = None
    # The turn that this one answers afresh, with no writes: in another style, or with the answer shown.
    again_of: int | None = None
    reveals: bool = False
    style: int = 0  # The leading teaching skill.
    depth: str = ""
    card_id: int = 0  # The card that it explained, until a later answer has shown whether that worked.


@dataclass(frozen=True)
class Step:
    id: int
    trace_id: int
    # model, tool, recall, plan, check, fallback, moderation, meaning, command or decision.
    kind: str
    name: str
    detail: dict[str, Any] = field(default_factory=dict)
    seconds: float = 0.0
    tokens: int = 0


class Standing(StrEnum):
    PROPOSED = "proposed"
    DONE = "done"
    UNDONE = "undone"


@dataclass(frozen=True)
class Write:
    id: int
    trace_id: int
    tool: str
    arguments: str  # Canonical JSON, so that the same write asked for twice is found.
    standing: Standing
    receipt: str = ""
    undo: dict[str, Any] = field(default_factory=dict)


traces = Records(
    Trace,
    "traces",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",), ("event_id",), ("at",)],
    archive=LeftOut("Kept for days only"),
)
steps = Records(
    Step, "steps", parents={"trace_id": "traces"}, indexes=[("trace_id",)], archive=LeftOut("Part of a trace")
)
writes = Records(
    Write,
    "writes",
    parents={"trace_id": "traces"},
    indexes=[("trace_id",)],
    archive=LeftOut("Part of a trace"),
)


def steps_of(tx: Tx, trace_id: int) -> list[Step]:
    return steps.where(tx, steps.c.trace_id == trace_id, order=[steps.c.id])


def writes_of(tx: Tx, trace_id: int) -> list[Write]:
    return writes.where(tx, writes.c.trace_id == trace_id, order=[writes.c.id])


def latest_traces(tx: Tx, learner_id: int, most: int) -> list[Trace]:
    return traces.where(tx, traces.c.learner_id == learner_id, order=[traces.c.id.desc()], limit=most)
