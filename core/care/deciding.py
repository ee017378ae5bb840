"""Whether a nudge that a rule has raised is sent: the rules decide, and a model may advise silence."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.agent import loop
from core.agent.model import Message, ModelFailure
from core.agent.replies import json_in
from core.agent.run import Run, TurnModel
from core.agent.store import Outcome, Step, Trace, steps, traces
from core.care import nudges as rules
from core.care.nudges import Fate, Nudge, nudges
from core.db.engine import Tx
from core.learners.model import Learner

LOOKS_AT = ("study_state", "todays_plan", "moods_and_notes", "due_reviews")
SECONDS = 30
_MOST_MODEL_CALLS = 3
_DECIDE = (
    "You look after a learner. A rule thinks that a short, caring message may help. Check the live data with "
    "the tools, then decide. Stay silent if a message would not help. No guilt, no threats about streaks, no "
    "diagnosis, and no figure that is not in the evidence. Reply only with JSON: "
    '{{"speak": true or false, "evidence": the evidence that you relied on, copied exactly, '
    '"reason": one line, "message": two sentences in {language}}}'
)


@dataclass(frozen=True)
class Decision:
    speak: bool
    message: str
    reason: str


def begin(tx: Tx, nudge: Nudge, request: str) -> Nudge:
    trace = traces.add(tx, Trace(0, "", nudge.learner_id, tx.now, request, route="care"))
    return nudges.change(tx, nudge, trace_id=trace.id)


def with_trace(tx: Tx, nudge_id: int) -> tuple[Nudge, Trace]:
    nudge = nudges.require(tx, nudge_id)
    return nudge, traces.require(tx, nudge.trace_id)


async def _borne_out(model: TurnModel, said: Mapping[str, Any], nudge: Nudge) -> Decision | None:
    speak = said.get("speak")
    message = str(said.get("message") or "")
    if not isinstance(speak, bool) or said.get("evidence") != nudge.evidence:
        return None
    if speak and (not rules.is_fit_to_send(message, nudge.evidence) or await model.forbids(message)):
        return None
    return Decision(speak, message, str(said.get("reason") or "")[:300])


async def ask_model(run: Run, learner: Learner, nudge: Nudge) -> Decision | None:
    """A read-only turn. None if the model gave no decision that the data bears out."""
    assert run.model
    messages: list[Message] = [
        {"role": "system", "content": _DECIDE.format(language=learner.language_name)},
        {"role": "user", "content": run.trace.request},
    ]
    try:
        async with asyncio.timeout(max(SECONDS, 3 * run.model.endpoint.wait)):
            said = json_in(await loop.act(run, messages, _MOST_MODEL_CALLS))
            if decision := await _borne_out(run.model, said, nudge):
                return decision
        await run.note("fallback", "rules", reason="unsupported")
    except (ModelFailure, TimeoutError) as failure:
        await run.note("fallback", "rules", reason=str(failure) or "too-long")
    return None


def settle(tx: Tx, learner: Learner, nudge: Nudge, decision: Decision | None, text: str) -> bool:
    """Record its fate. Returns whether `text` is to be sent."""
    if not rules.still_holds(tx, learner, nudge):
        fate = Fate.WITHDRAWN
    elif decision and not decision.speak:
        fate = Fate.SILENT
    else:
        fate = Fate.QUEUED
    decider = "model" if decision else "rules"
    nudges.change(tx, nudge, fate=fate, decided_by=decider)
    cited = {"evidence": nudge.evidence, "by": decider, "reason": decision.reason if decision else ""}
    steps.add(tx, Step(0, nudge.trace_id, "decision", fate, cited))
    traces.set(tx, nudge.trace_id, outcome=Outcome.DONE, reply=text if fate == Fate.QUEUED else "")
    return fate == Fate.QUEUED
