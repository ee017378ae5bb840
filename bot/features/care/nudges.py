"""Nudges."""

import json
from dataclasses import replace

from bot.routing.payloads import Payload, command
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.toolbox.desk import ChatDesk, resume_run
from bot.wording import wording
from core.agent.replies import styled
from core.agent.store import Trace
from core.care import deciding
from core.care import nudges as rules
from core.care.deciding import Decision
from core.care.nudges import Nudge
from core.care.signals import Concern
from core.chat import Incoming, lines
from core.learners.model import Learner
from scheduler import pushes

routes = Routes()

_OFFERS = {
    Concern.BEHIND: ("todays-plan", command("plan")),
    Concern.ABSENCE: ("todays-cards", command("learn")),
    Concern.MOOD: ("pause-two-days", command("pause", 2)),
}


class Verify(Payload, name="verify"):
    nudge_id: int


class WhyThisNudge(Payload, name="nudge.why"):
    nudge_id: int


class FewerNudges(Payload, name="nudge.fewer"):
    nudge_id: int


def request_for(nudge: Nudge) -> str:
    reason = wording("en")(f"because-{nudge.concern}", **nudge.evidence)
    return f"{reason} Evidence: {json.dumps(nudge.evidence)}"


@routes.job("noon")
@routes.job("dusk")
@routes.job("care")
def look(turn: Turn) -> None:
    if not pushes.is_time_for_a_nudge(turn.tx, turn.learner):
        return
    if raised := rules.raise_one(turn.tx, turn.learner):
        nudge = deciding.begin(turn.tx, raised, request_for(raised))
        if turn.has_model:
            turn.consult(Verify(nudge.id))
        else:
            _settle(turn, nudge, None)


async def decision_on(desk: ChatDesk, nudge: Nudge, trace: Trace) -> Decision | None:
    async with desk.services.models.open(desk.learner) as model:
        if model is None:
            return None
        run = await resume_run(desk, trace, model)
        if model.endpoint.abilities.tools:
            run.offered = [CATALOGUE.tools[name] for name in deciding.LOOKS_AT]
        return await deciding.ask_model(run, desk.learner, nudge)


@routes.task(Verify)
async def verify(services: Services, learner: Learner, event: Incoming, asked: Verify) -> Handler:
    nudge, trace = await services.db.run(deciding.with_trace, asked.nudge_id)
    decision = await decision_on(ChatDesk(services, learner, event), nudge, trace)
    return lambda turn: _settle(turn, nudge, decision)


def _settle(turn: Turn, nudge: Nudge, decision: Decision | None) -> None:
    text = decision.message if decision else turn.t(f"nudge-{nudge.concern}", **nudge.evidence)
    if not deciding.settle(turn.tx, turn.learner, nudge, decision, text):
        return
    turn.event = replace(turn.event, chat=turn.learner.home)
    turn.push = pushes.nudge_push(nudge.id, turn.tx.now)
    turn.say(
        styled(text),
        [turn.button(*_OFFERS[nudge.concern]) if nudge.concern in _OFFERS else None],
        [
            turn.button("why-this", WhyThisNudge(nudge.id)),
            turn.button("fewer-of-these", FewerNudges(nudge.id)),
        ],
    )


@routes.button(WhyThisNudge)
def explain(turn: Turn, tap: WhyThisNudge) -> None:
    nudge = rules.own_nudge(turn.tx, turn.learner.id, tap.nudge_id)
    reason = turn.t(f"because-{nudge.concern}", **nudge.evidence)
    turn.say(lines(reason, turn.t(f"checked-by-{nudge.decided_by or 'rules'}")))


@routes.button(FewerNudges)
def fewer(turn: Turn, tap: FewerNudges) -> None:
    concern = rules.own_nudge(turn.tx, turn.learner.id, tap.nudge_id).concern
    turn.learner = rules.ask_for_fewer(turn.tx, turn.learner, concern)
    turn.say(turn.t("none-of-those" if rules.is_turned_off(turn.learner, concern) else "fewer-noted"))
