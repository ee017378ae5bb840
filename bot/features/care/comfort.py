"""What is said to someone in distress, then and afterwards."""

from bot.features.links import UNPAUSE
from bot.routing import forms, hooks
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Row, Turn, compose
from bot.settings import Settings
from bot.wording import wording
from core.agent.intents import is_a_known_request
from core.agent.tools import Done
from core.care import alarms
from core.care.distress import Distress, distress_in, fears_for_another, is_danger
from core.chat import Button, Kind, Outgoing, Text, paragraphs
from core.learners import preferences
from core.queues import outbox

routes = Routes()


class FalseAlarm(Payload, name=alarms.FALSE_ALARM):
    number: int


def make_room(turn: Turn) -> None:
    turn.learner = alarms.make_room(turn.tx, turn.learner)


def resources_in(settings: Settings, language: str) -> str:
    t = wording(language)
    return t.own(settings.crisis_en if language == "en" else settings.crisis_zh) or t("crisis-resources")


def resources(turn: Turn) -> str:
    return resources_in(turn.services.settings, turn.learner.language)


def _resume_row(turn: Turn) -> Row:
    return [turn.button("resume-reminders", UNPAUSE)]


def _say_surely(turn: Turn, text: Text, *rows: Row) -> None:
    """Someone who wrote in a group may have no private chat, and must still get the numbers."""
    event = turn.event
    if event.place and not event.token:
        discreet = paragraphs(turn.t("comfort-in-group"), resources(turn))
        fallback = Outgoing(event.place.group, compose(discreet))
        outbox.queue(turn.tx, Outgoing(event.chat, compose(text, rows), fallback=fallback), turn.learner.id)
    else:
        turn.say(text, *rows)


def respond(turn: Turn, found: Distress, false_alarm: Button | None = None) -> None:
    make_room(turn)
    if found == Distress.LOW:
        turn.say(paragraphs(turn.t("comfort-low"), turn.t("comfort-paused")), _resume_row(turn))
    else:
        told = paragraphs(turn.t("comfort-self-harm"), resources(turn), turn.t("comfort-paused"))
        _say_surely(turn, told, _resume_row(turn), [false_alarm])


def is_in_danger(turn: Turn, words: str) -> bool:
    alarming = turn.event.alarming
    if not is_danger(words, alarming=alarming):  # Nearly always, and then no card is read.
        return False
    asked_for = alarms.wordings_asked_for(turn.tx, turn.learner, turn.event.sent_at)
    return is_danger(words, alarming=alarming, asked_for=asked_for)


def takes_over(turn: Turn, message: str, *, could_answer: bool = False) -> bool:
    """Whether the message shows distress, which has then been answered."""
    found = None if turn.is_reassured else distress_in(message)
    if found is None:
        return False
    if found == Distress.SELF_HARM and not is_in_danger(turn, message):
        return False
    # In a quiz, people type low sentences that they do not mean.
    if (
        found == Distress.LOW
        and could_answer
        and alarms.is_being_asked(turn.tx, turn.learner, turn.event.sent_at)
    ):
        return False
    respond(turn, found)
    return True


@routes.on(hooks.SCREEN)
def notice_distress(turn: Turn) -> bool:
    return not forms.manner_of(turn).takes_material and takes_over(turn, turn.event.text, could_answer=True)


@routes.on(hooks.SCREEN)
def stay_with_them(turn: Turn) -> bool:
    """After an alarm or its check-in, talk gets neither a list of features nor news of a paused quiz."""
    alarm = None if turn.is_reassured else alarms.latest_alarm(turn.tx, turn.learner)
    if alarm is None or alarms.is_at_work(turn.tx, turn.learner) or is_a_known_request(turn.event.text):
        return False
    turn.say(
        paragraphs(turn.t("comfort-still-here"), resources(turn), turn.t("comfort-when-ready")),
        _resume_row(turn),
        [turn.button("only-studying", FalseAlarm(alarm.id)) if alarm.purpose == alarms.FALSE_ALARM else None],
    )
    return True


@routes.on(hooks.UNCLAIMED)
def advise_on_another(turn: Turn) -> bool:
    if turn.event.kind != Kind.TEXT or not fears_for_another(turn.event.text):
        return False
    turn.say(paragraphs(turn.t("comfort-for-another"), resources(turn)))
    return True


@routes.job("check-in")
def check_in(turn: Turn) -> None:
    if alarms.is_resting(turn.learner) and not turn.learner.unreachable:
        alarms.note_check_in(turn.tx, turn.learner)
        turn.push = None  # The one message that the pause lets through.
        turn.say(turn.t("check-in"), _resume_row(turn))


@routes.tool(writes=True, always_shown=True)
def pause_for_distress(turn: Turn, self_harm: bool = False) -> Done:
    """When the learner is in real distress: pause all reminders, and with self_harm show crisis resources."""
    make_room(turn)
    receipt = turn.t("comfort-paused")
    if self_harm:
        receipt += f"\n\n{resources(turn)}"
    return Done(receipt, {"paused": True})


@routes.undoes(pause_for_distress)
def end_pause(turn: Turn, paused: bool) -> None:
    turn.learner = preferences.unpause(turn.tx, turn.learner)
