"""A read-only turn that decides whether a nudge is worth sending."""

import asyncio
import json
from dataclasses import dataclass

from bot.services import Services
from bot.tutor import react
from bot.tutor.run import Run
from bot.tutor.toolbox import TOOLS
from bot.wording import wording
from core.agent.model import Message, ModelFailure
from core.agent.replies import json_in
from core.agent.store import steps_of, traces
from core.care.nudges import Nudge, is_fit_to_send
from core.chat import Incoming
from core.learners.model import Learner

SECONDS = 30
_LOOKS_AT = ("study_state", "todays_plan", "moods_and_notes", "due_reviews")
_DECIDE = (
    "You look after a learner. A rule thinks that a short, caring message may help. Check the live data with "
    "the "
    "tools, then decide. Stay silent if a message would not help. No guilt, no threats about streaks, no "
    "diagnosis, "
    "and no figure that is not in the evidence. Reply only with JSON: "
    '{{"speak": true or false, "evidence": the evidence that you relied on, copied exactly, '
    '"reason": one line, "message": two sentences in {language}}}'
)


@dataclass(frozen=True)
class Decision:
    speak: bool
    message: str
    reason: str


def request_for(nudge: Nudge) -> str:
    reason = wording("en")(f"because-{nudge.concern}", **nudge.evidence)
    return f"{reason} Evidence: {json.dumps(nudge.evidence)}"


async def decide(services: Services, learner: Learner, event: Incoming, nudge: Nudge) -> Decision | None:
    """None if the model gave no decision that the data bears out."""
    trace = await services.db.run(traces.require, nudge.trace_id)
    async with services.models.open(learner) as line:
        if line is None:
            return None
        run = Run(services, learner, event, trace, await services.db.run(steps_of, trace.id), line)
        run.offered = [TOOLS[name] for name in _LOOKS_AT if line.endpoint.abilities.tools]
        messages: list[Message] = [
            {"role": "system", "content": _DECIDE.format(language=learner.language_name)},
            {"role": "user", "content": trace.request},
        ]
        try:
            async with asyncio.timeout(max(SECONDS, 3 * line.endpoint.wait)):
                said = json_in(await react.act(run, messages, 3))
                speak, message = said.get("speak"), str(said.get("message") or "")
                is_sound = isinstance(speak, bool) and said.get("evidence") == nudge.evidence
                if is_sound and (
                    not speak or (is_fit_to_send(message, nudge.evidence) and not await line.forbids(message))
                ):
                    return Decision(bool(speak), message, str(said.get("reason") or "")[:300])
            await run.note("fallback", "rules", reason="unsupported")
        except (ModelFailure, TimeoutError) as failure:
            await run.note("fallback", "rules", reason=str(failure) or "too-long")
    return None
