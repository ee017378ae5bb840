"""Danger comes before every state: no form, quiz or command gets such a message first."""

from dataclasses import replace

from bot.features.care import comfort
from bot.features.models.keys import take_down
from bot.features.study import quiz
from bot.routing import admission, forms, hooks, router
from bot.routing.hooks import Hook, Taker
from bot.routing.routes import Routes, announce, offer
from bot.routing.turn import Turn
from bot.services import Services
from bot.wording import wording
from core.agent import screening
from core.care import alarms
from core.care.distress import Distress, InDanger
from core.chat import Incoming, paragraphs
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.store import find
from core.quiz.store import Phase

routes = Routes()

# A false alarm has been called off, and there is no message to pass on. Ask again what was being asked.
CARRY_ON = Hook[Taker]("carry on")


def _respond(turn: Turn, set_aside: Incoming | None = None) -> None:
    number = alarms.note_state(turn.tx, turn.learner, set_aside)
    comfort.respond(turn, Distress.SELF_HARM, turn.button("only-studying", comfort.FalseAlarm(number)))


@routes.on(hooks.FIRST_LOOK)
def look_for_danger(turn: Turn) -> bool:
    words = router.words_in(turn.event)
    if not comfort.is_in_danger(turn, words):
        return False
    if screening.holds_key(turn.event.text):
        take_down(turn)
    keep = router.keeper_of(turn)
    if keep:
        turn.if_possible(lambda turn: keep(turn, words))
    if forms.waiting(turn) is None:
        turn.change(awaiting="")  # A false alarm must not bring an expired form back.
    _respond(turn, set_aside=None if keep else turn.event)
    return True


@routes.on(hooks.REFUSED)
def answer_spoken_danger(turn: Turn, refusal: Refusal) -> bool:
    if not isinstance(refusal, InDanger):
        return False
    _respond(turn)
    return True


@routes.on(hooks.SHUT_OUT_IN_DANGER)
def answer_outsider(tx: Tx, event: Incoming, services: Services, again: bool) -> None:
    """For someone who has not been let in, or is writing too fast."""
    if learner := find(tx, event.who):
        _respond(Turn(tx, learner, event, services))
        return
    language = admission.language_of_sender(tx, event)
    opening = wording(language)("comfort-still-here" if again else "comfort-self-harm")
    admission.say(tx, event, paragraphs(opening, comfort.resources_in(services.settings, language)))


def _pass_on(turn: Turn, set_aside: Incoming) -> None:
    tap = turn.event
    turn.event = replace(set_aside, id=tap.id, sent_at=tap.sent_at, token=tap.token, alarming=False)
    turn.is_reassured = True
    announce(hooks.INTERRUPTED, turn)
    turn.politely(router.route)
    forms.remind_of(turn, turn.learner.awaiting)


@routes.button(comfort.FalseAlarm)
def carry_on(turn: Turn, tap: comfort.FalseAlarm) -> None:
    """A false alarm costs one tap: all is as it was, and the message goes where it was going."""
    turn.learner, set_aside = alarms.stand_down(turn.tx, turn.learner, tap.number)
    turn.say(turn.t("glad-you-are-well"))
    if set_aside:
        _pass_on(turn, set_aside)
    elif not offer(CARRY_ON, turn):
        current = quiz.open_quiz(turn)
        if current and current.phase == Phase.ASKING:
            quiz.go_on(turn, current)
