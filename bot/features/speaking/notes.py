"""A voice note on its way to being heard."""

import math

from adapters.decks.cells import check_size
from adapters.speech.listeners import LocalListener, check_note
from bot.routing import hooks
from bot.routing.payloads import Payload, Signal
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, say_nothing
from bot.services import Services
from core.cards.model import Card
from core.care.distress import InDanger
from core.chat import Incoming, Kind, Text, italic, shorten
from core.errors import Refusal
from core.learners.model import Learner
from core.marking import prompts
from core.marking.prompts import Ask, Prompt
from core.queues import tasks
from core.queues.jobs import HEARING
from core.review.model import StudyCard
from core.review.store import study_card
from core.speech.model import LONGEST_NOTE, Hearing
from core.threads import in_thread

routes = Routes()

# Of one learner's. There is no limit on everyone's together.
MOST_WAITING_NOTES = 60
LONG_WAIT = 6  # Seconds.

SCREEN_NOTE = Signal("screen-note")


class CheckNote(Payload, name="check-note"):
    then: Signal  # The task that hears it.


def _check_listener(services: Services, card: Card) -> None:
    if services.listener is None:
        raise Refusal("voice-off")
    if card.private and services.listener.is_online:
        raise Refusal("private-voice")


def check_note_limits(turn: Turn, studied: StudyCard | None) -> None:
    file = turn.event.file
    if turn.services.listener is None or file is None:
        raise Refusal("voice-off")
    if file.seconds > LONGEST_NOTE:
        raise Refusal("note-too-long", limit=LONGEST_NOTE)
    check_size(file.size)
    if studied:
        _check_listener(turn.services, studied.card)


def _queue(turn: Turn, task: Payload | Signal, family: str) -> None:
    turn.later(task, lane=f"{family}:for-{turn.learner.id}", most_of_theirs=MOST_WAITING_NOTES)


def seconds_behind(turn: Turn, ahead: int) -> float:
    listener = turn.services.listener
    return (ahead + 1) * listener.pace if isinstance(listener, LocalListener) else 0


def rounded_up(seconds: float) -> int:
    return 5 * max(1, math.ceil(seconds / 5))


def word_on_the_wait(turn: Turn) -> str:
    """For a note that is about to be queued. Nothing, if it will be heard soon."""
    listener = turn.services.listener
    if listener and not listener.is_ready:
        return turn.t("warming-up")
    ahead = tasks.count_ahead(turn.tx, HEARING, turn.learner.id)
    seconds = seconds_behind(turn, ahead)
    if seconds < LONG_WAIT:
        return ""
    if seconds < 90:
        return turn.t("note-waits-seconds", ahead=ahead, seconds=rounded_up(seconds))
    return turn.t("note-waits-minutes", ahead=ahead, minutes=math.ceil(seconds / 60))


def queue_quietly(turn: Turn, task: Payload | Signal) -> None:
    _queue(turn, task, HEARING)


def queue_hearing(turn: Turn, task: Payload | Signal) -> None:
    if told := word_on_the_wait(turn):
        turn.say(told, expects_text=not turn.event.place)
    queue_quietly(turn, task)


def queue_check(turn: Turn, studied: StudyCard | None, check: Payload) -> None:
    """A step of its own, so that a bad file is refused without waiting behind other people's notes."""
    check_note_limits(turn, studied)
    _queue(turn, check, "check-note")


def check_then_hear(turn: Turn, studied: StudyCard | None, task: Payload | Signal) -> None:
    queue_check(turn, studied, CheckNote(Signal(str(task))))


async def check_file(services: Services, event: Incoming) -> None:
    content = await services.fetch(event)
    async with services.decoding:
        await in_thread(check_note, content)


@routes.task(CheckNote)
async def check(services: Services, learner: Learner, event: Incoming, asked: CheckNote) -> Handler:
    await check_file(services, event)
    return lambda turn: queue_hearing(turn, asked.then)


async def hear_prompt(services: Services, event: Incoming, card: Card, prompt: Prompt) -> Hearing:
    _check_listener(services, card)
    return await services.hear(event, prompt.language, prompt.spoken_forms)


async def hear_card(services: Services, learner: Learner, event: Incoming, card_id: int, ask: Ask) -> Hearing:
    studied = await services.db.run(study_card, learner.id, card_id)
    return await hear_prompt(services, event, studied.card, prompts.build(studied, ask))


def heard_line(turn: Turn, heard: Hearing, marked: str = "") -> Text:
    """If what was marked has a slip that the transcript mended, it shows that."""
    slips = [sounding.slipped_to for sounding in heard.soundings if sounding.slipped_to]
    text = next((slip for slip in slips if slip in marked), heard.transcript)
    return italic(turn.t("heard", text=shorten(text, 500))) if text else ""


def _queue_screening(turn: Turn) -> None:
    listener = turn.services.listener
    note = turn.event.file
    if listener and not listener.is_online and note and note.seconds <= LONGEST_NOTE:
        check_size(note.size)
        queue_quietly(turn, SCREEN_NOTE)


@routes.on(hooks.AFTERWARDS)
def screen_unheard_note(turn: Turn) -> None:
    """A note that answered nothing may still ask for help. It goes to no outside service for that."""
    if turn.event.kind == Kind.VOICE and not turn.has_task:
        turn.if_possible(_queue_screening)


@routes.task(SCREEN_NOTE)
async def screen_note(services: Services, learner: Learner, event: Incoming) -> Handler:
    try:
        await services.hear(event)
    except InDanger:
        raise
    except Refusal:
        pass  # They have had their reply.
    return say_nothing
