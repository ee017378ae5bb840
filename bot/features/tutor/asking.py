"""Asking the tutor: /ask, and any message that is nothing else."""

from dataclasses import replace

from adapters.decks.cells import check_size
from bot.features.care import comfort
from bot.features.study.moments import STOP
from bot.features.tutor import answering, material
from bot.features.tutor.delivering import deliver
from bot.features.tutor.payloads import Meant
from bot.features.work import texts
from bot.features.work.texts import AskAboutText
from bot.routing import forms, hooks
from bot.routing.declarations import Action
from bot.routing.payloads import Payload, Signal
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn, compose
from bot.services import Services
from core.agent import screening, tracing
from core.agent.intents import intent_of, parts_of
from core.agent.store import Trace
from core.chat import Incoming, Kind, Outgoing
from core.errors import Refusal
from core.learners.model import Learner
from core.queues import outbox, tasks
from core.requests.actions import ACTIONS
from core.speech.model import LONGEST_NOTE

routes = Routes()

LONGEST_REQUEST = 4000

ASK = Signal("ask.text")


class TakeTurn(Payload, name="tutor"):
    meant: str = ""


def _is_personal(request: str) -> bool:
    public = {tool.name for tool in CATALOGUE.tools.values() if tool.public}
    return any(intent and intent.name not in public for intent in map(intent_of, parts_of(request)))


def begin(turn: Turn, trace: Trace, meant: str = "") -> None:
    turn.consult(TakeTurn(meant))
    tracing.begin(turn.tx, trace)


def _check_limits(event: Incoming, request: str) -> None:
    if len(request) > LONGEST_REQUEST:
        raise Refusal("too-long", limit=LONGEST_REQUEST)
    if event.file:
        check_size(event.file.size)
        if event.file.seconds > LONGEST_NOTE:
            raise Refusal("note-too-long", limit=LONGEST_NOTE)


def ask(turn: Turn, request: str, meant: str = "") -> None:
    event = turn.event
    _check_limits(event, request)
    source = material.source_of(event)
    request = "" if source == "forward" else screening.without_keys(request)
    if comfort.takes_over(turn, request):
        return
    group = event.place.group if event.place and not _is_personal(request) else ""
    if event.place and event.mentioned and not group:
        outbox.queue(turn.tx, Outgoing(event.place.group, compose(turn.t("see-dm"))))
    tainted = bool(source or event.replies_to)  # A post can hold other people's words.
    begin(
        turn,
        Trace(0, event.id, turn.learner.id, turn.tx.now, request, source, group=group, tainted=tainted),
        meant,
    )


@routes.command("ask", option="question")
def ask_command(turn: Turn) -> None:
    if turn.argument:
        ask(turn, turn.argument, answering.ASKED)
    else:
        forms.open_form(turn, ASK)


@routes.form(ASK, "ask-question")
def take_question(turn: Turn, text: str) -> None:
    ask(turn, text, answering.ASKED)


@routes.button(Meant)
def take_choice(turn: Turn, tap: Meant) -> None:
    unsure = tracing.own(turn.tx, turn.learner.id, tap.trace_id)
    if unsure is None or tap.action not in ACTIONS:
        raise Refusal("stale-button")
    begin(turn, Trace(0, turn.event.id, turn.learner.id, turn.tx.now, unsure.request), tap.action)


@routes.button(AskAboutText)
def send_to_the_model(turn: Turn, tap: AskAboutText) -> None:
    if not turn.has_model:
        raise Refusal("connect-a-model")
    held = texts.details_of(turn.tx, turn.learner.id, tap.text_id)
    if len(held["text"]) > material.LONGEST:
        raise Refusal("too-long", limit=material.LONGEST)
    trace = Trace(0, turn.event.id, turn.learner.id, turn.tx.now, held["text"])
    if held["source"]:
        source = "file" if held["source"] == "transcript" else held["source"]
        trace = replace(trace, request=held["request"], source=source, material=held["text"], tainted=True)
    begin(turn, trace, answering.ASKED)


def is_question_about_file(event: Incoming) -> bool:
    """A caption makes a plain text file something to ask about, and not a deck."""
    if event.kind != Kind.FILE or not event.file or not event.file.name.lower().endswith((".txt", ".md")):
        return False
    caption = event.text.lower()
    return bool(caption) and not (caption.startswith("/") or "import" in caption or "导入" in caption)


@routes.on(hooks.CLAIM)
def claim(turn: Turn) -> Action | None:
    """Somebody else's words are never a command, nor the learner's answer."""
    event = turn.event
    is_a_forward = event.forwarded and event.kind == Kind.TEXT
    if is_a_forward or event.mentioned or event.kind == Kind.PHOTO or is_question_about_file(event):
        return Action(lambda turn: ask(turn, event.text))
    return None


@routes.on(hooks.UNCLAIMED)
def take_voice_note(turn: Turn) -> bool:
    if turn.event.kind != Kind.VOICE:
        return False
    ask(turn, "")
    return True


def stop_turns(turn: Turn) -> bool:
    tracing.stop_all(turn.tx, turn.learner.id)
    return tasks.cancel(turn.tx, turn.learner.id, TakeTurn.name)


@routes.on(STOP)
def stop(turn: Turn) -> bool:
    if not stop_turns(turn):
        return False
    turn.say(turn.t("turn-stopped"))
    return True


@routes.task(TakeTurn)
async def take_turn(services: Services, learner: Learner, event: Incoming, asked: TakeTurn) -> Handler:
    trace = await services.db.run(tracing.begun_by, event.id)
    try:
        answer = await answering.respond(services, learner, event, trace, asked.meant)
    except Refusal:
        await services.db.run(tracing.give_up, trace)
        raise
    return lambda turn: deliver(turn, answer)
