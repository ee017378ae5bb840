"""Nudges, and /dnd."""

import re
from dataclasses import replace

from bot.names import clock
from bot.registry import button, command, form, job, task
from bot.services import Services
from bot.turn import Handler, Turn
from bot.tutor import verifying
from core.agent.replies import styled
from core.agent.store import Outcome, Step, Trace, steps, traces
from core.care import nudges as rules
from core.care.nudges import Fate, Nudge, nudges
from core.care.signals import Concern
from core.chat import Incoming, bold, lines
from core.days import local, parse_time
from core.errors import Refusal
from core.learners import preferences, pushes
from core.learners.model import Learner
from core.queues.outbox import Push

_AFTER_THE_QUIZ = 360
_OFFERS = {
    Concern.BEHIND: ("todays-plan", "plan"),
    Concern.ABSENCE: ("todays-cards", "learn"),
    Concern.MOOD: ("pause-two-days", "pause:2"),
}


@job("noon", first=True)
@job("dusk")
@job("care")
def look(turn: Turn) -> None:
    tx, learner = turn.tx, turn.learner
    if not rules.is_welcome(tx, learner):
        return
    if rules.in_quiz(tx, learner):
        pushes.once(tx, learner, "care", tx.now + _AFTER_THE_QUIZ)
    elif nudge := rules.raise_one(tx, learner):
        trace = traces.add(tx, Trace(0, "", learner.id, tx.now, verifying.request_for(nudge), route="care"))
        nudge = nudges.change(tx, nudge, trace_id=trace.id)
        if turn.services.models.serves(tx, learner):
            turn.consult("verify", nudge.id)
        else:
            _decide(turn, nudge, None)


@task("verify")
async def verify(services: Services, learner: Learner, event: Incoming) -> Handler:
    nudge = await services.db.run(nudges.require, int(event.action))
    decision = await verifying.decide(services, learner, event, nudge)
    return lambda turn: _decide(turn, nudge, decision)


def _decide(turn: Turn, nudge: Nudge, decision: verifying.Decision | None) -> None:
    tx, holds = turn.tx, rules.still_holds(turn.tx, turn.learner, nudge)
    fate = Fate.WITHDRAWN if not holds else Fate.SILENT if decision and not decision.speak else Fate.QUEUED
    nudges.change(tx, nudge, fate=fate, decided_by="model" if decision else "rules")
    text = decision.message if decision else turn.t(f"nudge-{nudge.concern}", **nudge.evidence)
    cited = {
        "evidence": nudge.evidence,
        "by": "model" if decision else "rules",
        "reason": decision.reason if decision else "",
    }
    steps.add(tx, Step(0, nudge.trace_id, "decision", fate, cited))
    traces.set(tx, nudge.trace_id, outcome=Outcome.DONE, reply=text if fate == Fate.QUEUED else "")
    if fate == Fate.QUEUED:
        turn.event, turn.push = (
            replace(turn.event, chat=turn.learner.home),
            Push(f"nudge:{nudge.id}", tx.now + 1800),
        )
        turn.say(
            styled(text),
            [turn.button(*_OFFERS[nudge.concern]) if nudge.concern in _OFFERS else None],
            [
                turn.button("why-this", "nudge.why", nudge.id),
                turn.button("fewer-of-these", "nudge.fewer", nudge.id),
            ],
        )


def _tapped(turn: Turn) -> Nudge:
    nudge = nudges.get(turn.tx, turn.number())
    if nudge is None or nudge.learner_id != turn.learner.id:
        raise Refusal("stale-button")
    return nudge


@button("nudge.why")
def explain(turn: Turn) -> None:
    nudge = _tapped(turn)
    turn.say(
        lines(
            turn.t(f"because-{nudge.concern}", **nudge.evidence),
            turn.t(f"checked-by-{nudge.decided_by or 'rules'}"),
        )
    )


@button("nudge.fewer")
def fewer(turn: Turn) -> None:
    concern, asked = _tapped(turn).concern, turn.learner.preferences.fewer
    if asked.count(concern) < rules.MOST_FEWER:
        turn.learner = preferences.choose(turn.tx, turn.learner, fewer=(*asked, concern))
    turn.say(turn.t("none-of-those" if asked.count(concern) + 1 >= rules.MOST_FEWER else "fewer-noted"))


@command("dnd", option="quiet")
def dnd(turn: Turn) -> None:
    tx, wanted = turn.tx, turn.argument.lower()
    if wanted in ("on", "开", "never"):
        turn.learner = preferences.choose(tx, turn.learner, nudges=False)
    elif wanted in ("off", "关"):
        turn.learner = preferences.choose(tx, turn.learner, nudges=True, fewer=())
        turn.change(quiet_until=0.0)
    elif len(ends := re.split(r"\s*(?:[-–~～到至]|\bto\b)\s*", wanted)) == 2:
        turn.learner = preferences.choose(tx, turn.learner, quiet_hours=tuple(map(parse_time, ends)))
    elif wanted:
        turn.change(quiet_until=tx.now + 3600 * preferences.whole_number(wanted.removesuffix("h"), 1, 168))
    t, learner = turn.t, turn.learner
    start, end = (clock(t, at) for at in learner.preferences.quiet_hours)
    until = local(learner.quiet_until, learner.zone) if learner.quiet_until > tx.now else None
    turn.show(
        lines(
            bold(t("dnd-title")),
            t("dnd-until", day=t.day(until.date()), time=f"{until:%H:%M}") if until else "",
            t("dnd-hours", start=start, end=end) if learner.preferences.nudges else t("dnd-always"),
        ),
        [
            turn.button("dnd-2", "dnd", 2),
            turn.button("dnd-24", "dnd", 24),
            turn.button("quiet-hours", "dnd.hours"),
        ],
        [
            turn.button("dnd-on", "dnd", "on") if learner.preferences.nudges else None,
            turn.button("dnd-off", "dnd", "off")
            if until or learner.preferences.fewer or not learner.preferences.nudges
            else None,
        ],
    )


@form("dnd.hours", lambda turn: turn.t("ask-quiet-hours"))
def set_hours(turn: Turn, text: str) -> None:
    turn.argument = text
    dnd(turn)
