"""Asking the tutor: /ask, and any message that is nothing else."""

from dataclasses import replace
from urllib.parse import urlsplit

from adapters.decks.cells import check_size
from bot.commands import comfort
from bot.registry import COMMANDS, command, form, open_form, task
from bot.services import Services
from bot.turn import Handler, Turn, compose
from bot.tutor import answering, material
from bot.tutor.answering import Answer
from bot.tutor.toolbox import TOOLS
from core.agent import screening
from core.agent.intents import intent_of, parts_of
from core.agent.replies import styled
from core.agent.store import Outcome, Standing, Trace, traces, writes_of
from core.chat import Button, Incoming, Kind, Outgoing, italic, lines, paragraphs, shorten
from core.errors import Refusal
from core.learners.model import Learner
from core.memory import history
from core.memory.distilling import claims_in, is_notable
from core.queues import outbox, tasks
from core.speech.model import LONGEST_NOTE
from core.teaching.depth import BASICS

LONGEST_REQUEST = 4000


def _is_personal(request: str) -> bool:
    intents = filter(None, map(intent_of, parts_of(request)))
    return any(intent.name not in TOOLS or not TOOLS[intent.name].public for intent in intents)


def begin(turn: Turn, trace: Trace) -> None:
    turn.consult("tutor")
    traces.add(turn.tx, trace)


def ask(turn: Turn, request: str) -> None:
    event, source = turn.event, material.source_of(turn.event)
    if len(request) > LONGEST_REQUEST:
        raise Refusal("too-long", limit=LONGEST_REQUEST)
    if event.file:
        check_size(event.file.size)
        if event.file.seconds > LONGEST_NOTE:
            raise Refusal("note-too-long", limit=LONGEST_NOTE)
    request = "" if source == "forward" else screening.without_keys(request)
    if comfort.takes_over(turn, request):
        return
    group = event.place.group if event.place and not _is_personal(request) else ""
    if event.mentioned and not group:
        outbox.queue(turn.tx, Outgoing(event.place.group if event.place else "", compose(turn.t("see-dm"))))
    tainted = bool(source or event.replies_to)  # A post can hold other people's words.
    begin(
        turn,
        Trace(0, event.id, turn.learner.id, turn.tx.now, request, source, group=group, tainted=tainted),
    )


@command("ask", option="question")
def ask_command(turn: Turn) -> None:
    ask(turn, turn.argument) if turn.argument else open_form(turn, "ask.text")


form("ask.text", lambda turn: turn.t("ask-question"))(ask)


def stop_turns(turn: Turn) -> bool:
    running = (traces.c.learner_id == turn.learner.id, traces.c.outcome == Outcome.RUNNING)
    traces.set_where(turn.tx, *running, outcome=Outcome.STOPPED)
    return tasks.cancel(turn.tx, turn.learner.id, "tutor")


def introduce_shared_model(turn: Turn, *, again: bool = False) -> str:
    endpoint = next(iter(turn.services.models.endpoints(turn.tx, turn.learner)), None)
    if (
        not endpoint
        or endpoint.role != "shared"
        or (turn.learner.knows_model == endpoint.base_url and not again)
    ):
        return ""
    turn.change(knows_model=endpoint.base_url)
    return turn.t("uses-shared-model", model=endpoint.model, host=urlsplit(endpoint.base_url).hostname or "")


def _buttons(turn: Turn, answer: Answer) -> list[list[Button | None]]:
    trace = answer.trace
    if answer.by_model and not (trace.group or trace.replay_of):
        withheld = trace.depth == BASICS and not trace.reveals
        rating = [Button("👍", f"helped:{trace.id}:yes"), Button("👎", f"helped:{trace.id}:no")]
        return [
            [turn.button("show-answer", "reveal", trace.id) if withheld else None],
            [*rating, turn.button("again-as", "again", trace.id)],
        ]
    if answer.trace.source == "photo" and answer.trace.material and not answer.by_model:
        return [[turn.button("to-mistake-book", "mistake.from", trace.id)]]
    return []


def _remember(turn: Turn, answer: Answer) -> None:
    trace = answer.trace
    receipts = [write.receipt for write in writes_of(turn.tx, trace.id) if write.receipt]
    if (answer.text or receipts or claims_in(trace.request, turn.today)) and not (
        trace.group or trace.replay_of
    ):
        carried = "" if trace.source == "transcript" else trace.material[:1500]
        request = (
            f"{trace.request}\n<material>{carried}</material>" if carried else trace.request or "(a photo)"
        )
        reply = answer.text or "\n".join(receipts) or "…"
        typed = "" if trace.source == "transcript" or trace.again_of else trace.request
        weighty = bool(receipts) or is_notable(typed) or bool(claims_in(typed, turn.today))
        exchange = history.Exchange(
            0,
            turn.learner.id,
            turn.tx.now,
            request,
            reply,
            trace.tainted,
            0.5 * weighty,
            typed=typed,
            trace_id=trace.id,
        )
        history.exchanges.add(turn.tx, exchange)
        history.roll(turn.tx, turn.learner)


def deliver(turn: Turn, answer: Answer) -> None:
    trace = traces.put(turn.tx, replace(answer.trace, outcome=Outcome.DONE))
    if trace.source == "transcript" and not trace.replay_of and comfort.takes_over(turn, trace.request):
        return
    _remember(turn, answer)
    heard = turn.t("heard", text=shorten(trace.request, 500)) if trace.source == "transcript" else ""
    tag = f"🎓 {trace.skills[0]}" if trace.again_of and trace.skills and answer.by_model else ""
    notices = [*answer.notices, introduce_shared_model(turn) if answer.by_model and not trace.group else ""]
    if text := paragraphs(italic(tag), italic(heard), styled(answer.text), lines(*map(italic, notices))):
        if trace.group and not turn.event.token:
            outbox.queue(turn.tx, Outgoing(trace.group, compose(text), answer.edits))
        else:
            turn.send(Outgoing(turn.event.chat, compose(text, _buttons(turn, answer)), answer.edits))
    for intent in () if trace.replay_of or trace.again_of else answer.commands:
        turn.argument = intent.arguments.get("argument", "")
        turn.politely(COMMANDS[intent.name[1:]].handle)
    if (
        any(w.tool == "start_quiz" and w.standing == Standing.DONE for w in writes_of(turn.tx, trace.id))
        and not trace.tainted
    ):
        turn.politely(COMMANDS["quiz"].handle)


@task("tutor")
async def take_turn(services: Services, learner: Learner, event: Incoming) -> Handler:
    [trace] = await services.db.run(traces.where, traces.c.event_id == event.id)
    try:
        answer = await answering.respond(services, learner, event, trace)
    except Refusal:
        await services.db.run(traces.change, trace, outcome=Outcome.DONE)
        raise
    return lambda turn: deliver(turn, answer)


def is_question_about_file(event: Incoming) -> bool:
    """A caption makes a plain text file something to ask about, and not a deck."""
    return bool(
        event.kind == Kind.FILE
        and event.file
        and event.text
        and not event.text.startswith("/")
        and event.file.name.lower().endswith((".txt", ".md"))
        and "import" not in event.text.lower()
        and "导入" not in event.text
    )
