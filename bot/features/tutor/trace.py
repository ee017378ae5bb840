"""/trace."""

import json
from dataclasses import replace

from bot.features.tutor import answering, asking
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.services import Services
from bot.wording import Wording
from core.agent import tracing
from core.agent.store import Step, Trace, latest_traces, steps_of
from core.chat import Incoming, Kind, Text, bold, italic, lines, paragraphs, shorten
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner

routes = Routes()


class ReplayTrace(Payload, name="trace.replay"):
    trace_id: int


class ShareTrace(Payload, name="trace.share"):
    trace_id: int


def content_of(step: Step) -> str:
    detail = step.detail
    if step.kind == "tool":
        return f"{shorten(detail['arguments'], 200)} → {shorten(detail['result'], 160)}"
    if step.kind == "model":
        return shorten(detail["reasoning"], 300)
    return shorten(json.dumps(detail, ensure_ascii=False), 300) if detail else ""


def _step(t: Wording, number: int, step: Step) -> Text:
    headline = f"{number}. {t(f'step-{step.kind}')} {step.name} · {step.seconds * 1000:.0f} ms"
    if step.tokens:
        headline += f" · {t('tokens', count=step.tokens)}"
    return lines(headline, italic(content_of(step)))


def describe(tx: Tx, t: Wording, trace: Trace) -> Text:
    taken = steps_of(tx, trace.id)
    route = [
        trace.route,
        trace.specialist and t(f"specialist-{trace.specialist}"),
        trace.depth and t(f"depth-{trace.depth}"),
        *trace.skills,
        t(f"outcome-{trace.outcome}"),
    ]
    return paragraphs(
        lines(
            bold(t("trace-title", number=str(trace.id))),
            shorten(trace.request, 200),
            t("trace-route", route=" · ".join(filter(None, route))),
            t("trace-cost", seconds=round(trace.seconds, 2), tokens=sum(step.tokens for step in taken)),
            t("trace-tainted") if trace.tainted else "",
            t("trace-replay", number=str(trace.replay_of)) if trace.replay_of else "",
        ),
        lines(*(_step(t, number, step) for number, step in enumerate(taken, 1))),
    )


def _no_trace(turn: Turn) -> Refusal:
    return Refusal("no-trace", days=turn.services.settings.trace_days)


def trace_numbered(turn: Turn, trace_id: int) -> Trace:
    if trace := tracing.own(turn.tx, turn.learner.id, trace_id):
        return trace
    raise _no_trace(turn)


def own_trace(turn: Turn) -> Trace:
    """The one whose number follows the command, or else the latest."""
    number = turn.argument.partition(":")[0].lstrip("#")
    if number.isdecimal() and len(number) < 10:
        return trace_numbered(turn, int(number))
    if not number and (latest := latest_traces(turn.tx, turn.learner.id, 1)):
        return latest[0]
    raise _no_trace(turn)


def _show(turn: Turn, trace: Trace) -> None:
    earlier = tracing.before(turn.tx, trace)
    turn.show(
        describe(turn.tx, turn.t, trace),
        [
            turn.button("previous-page", command("trace", earlier.id)) if earlier else None,
            turn.button("replay", ReplayTrace(trace.id)) if trace.route != "care" else None,
            turn.button("trace-unshare" if trace.shared else "trace-share", ShareTrace(trace.id)),
        ],
    )


@routes.command("trace", option="number")
def show(turn: Turn) -> None:
    _show(turn, own_trace(turn))


async def replayed(services: Services, learner: Learner, trace: Trace) -> Trace:
    """A replay that is shown to whoever asked for it, and sends the learner nothing."""
    again = await services.db.run(lambda tx: tracing.begin(tx, tracing.replay_of(trace, "", tx.now)))
    event = Incoming("", Kind.TEXT, learner.home, "nowhere:", again.at)
    answer = await answering.respond(services, learner, event, again)
    reply = "\n".join(filter(None, [answer.text, *answer.notices]))
    return await services.db.run(tracing.finish, replace(answer.trace, reply=reply))


@routes.button(ReplayTrace)
def replay(turn: Turn, tap: ReplayTrace) -> None:
    asking.begin(turn, tracing.replay_of(trace_numbered(turn, tap.trace_id), turn.event.id, turn.tx.now))


@routes.button(ShareTrace)
def share(turn: Turn, tap: ShareTrace) -> None:
    _show(turn, tracing.toggle_sharing(turn.tx, trace_numbered(turn, tap.trace_id)))
