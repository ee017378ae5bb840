"""/trace."""

import json
from dataclasses import replace

from bot.commands import ask
from bot.registry import button, command
from bot.services import Services
from bot.turn import Turn
from bot.tutor import answering
from bot.wording import Wording
from core.agent.store import Outcome, Step, Trace, latest_traces, steps_of, traces
from core.chat import Incoming, Kind, Text, bold, italic, lines, paragraphs, shorten
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner


def content_of(step: Step) -> str:
    detail = step.detail
    if step.kind == "tool":
        return f"{shorten(detail['arguments'], 200)} → {shorten(detail['result'], 160)}"
    if step.kind == "model":
        return shorten(detail["reasoning"], 300)
    return shorten(json.dumps(detail, ensure_ascii=False), 300) if detail else ""


def describe(tx: Tx, t: Wording, trace: Trace) -> Text:
    taken = steps_of(tx, trace.id)
    listed = (
        lines(
            f"{number}. {t(f'step-{step.kind}')} {step.name} · {step.seconds * 1000:.0f} ms"
            + (f" · {t('tokens', count=step.tokens)}" if step.tokens else ""),
            italic(content_of(step)),
        )
        for number, step in enumerate(taken, 1)
    )
    route = " · ".join(
        filter(
            None,
            [
                trace.route,
                trace.specialist and t(f"specialist-{trace.specialist}"),
                trace.depth and t(f"depth-{trace.depth}"),
                *trace.skills,
                t(f"outcome-{trace.outcome}"),
            ],
        )
    )
    return paragraphs(
        lines(
            bold(t("trace-title", number=str(trace.id))),
            shorten(trace.request, 200),
            t("trace-route", route=route),
            t("trace-cost", seconds=round(trace.seconds, 2), tokens=sum(step.tokens for step in taken)),
            t("trace-tainted") if trace.tainted else "",
            t("trace-replay", number=str(trace.replay_of)) if trace.replay_of else "",
        ),
        lines(*listed),
    )


def own_trace(turn: Turn) -> Trace:
    number = turn.part().lstrip("#")
    if number:
        found = traces.get(turn.tx, int(number)) if number.isdecimal() and len(number) < 10 else None
    else:
        found = next(iter(latest_traces(turn.tx, turn.learner.id, 1)), None)
    if found is None or found.learner_id != turn.learner.id:
        raise Refusal("no-trace", days=turn.services.settings.trace_days)
    return found


@command("trace", option="number")
def show(turn: Turn) -> None:
    trace = own_trace(turn)
    theirs = (traces.c.learner_id == turn.learner.id, traces.c.id < trace.id)
    earlier = traces.first(turn.tx, *theirs, order=[traces.c.id.desc()])
    turn.show(
        describe(turn.tx, turn.t, trace),
        [
            turn.button("previous-page", "trace", earlier.id) if earlier else None,
            turn.button("replay", "trace.replay", trace.id) if trace.route != "care" else None,
            turn.button("trace-unshare" if trace.shared else "trace-share", "trace.share", trace.id),
        ],
    )


def replay_of(trace: Trace, event_id: str, now: float) -> Trace:
    """The same request, against today's data, with every write held back."""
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
        replay_of=trace.id,
        shared=trace.shared,
    )


async def replayed(services: Services, learner: Learner, trace: Trace) -> Trace:
    """A replay that is shown to whoever asked for it, and sends the learner nothing."""
    again = await services.db.run(lambda tx: traces.add(tx, replay_of(trace, "", tx.now)))
    answer = await answering.respond(
        services, learner, Incoming("", Kind.TEXT, learner.home, "nowhere:", again.at), again
    )
    reply = "\n".join(filter(None, [answer.text, *answer.notices]))
    return await services.db.run(traces.put, replace(answer.trace, reply=reply, outcome=Outcome.DONE))


@button("trace.replay")
def replay(turn: Turn) -> None:
    ask.begin(turn, replay_of(own_trace(turn), turn.event.id, turn.tx.now))


@button("trace.share")
def share(turn: Turn) -> None:
    trace = own_trace(turn)
    traces.change(turn.tx, trace, shared=not trace.shared)
    show(turn)
