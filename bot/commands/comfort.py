"""When a message shows distress."""

from dataclasses import replace
from datetime import date

from cryptography.exceptions import InvalidTag

from bot import door
from bot.registry import job
from bot.services import Services
from bot.settings import Settings
from bot.turn import Turn
from bot.wording import wording
from core.care.distress import Distress, InDanger, distress_in, is_danger
from core.chat import Button, Incoming, Text, paragraphs
from core.classroom import items, sittings
from core.classroom.teaching import waking_time
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import rounds
from core.learners import preferences, pushes
from core.learners.store import find
from core.queues import inbox, pending
from core.quiz import flow
from core.quiz.store import Phase, quizzes
from core.review.store import find_card

_FALSE_ALARM = "only-studying"


def make_room(turn: Turn) -> None:
    """Pause every push, form, test and quiz, and ask once, after a day and at a waking hour."""
    if not turn.learner.paused_on(turn.today) or turn.learner.paused_until != date.max:
        turn.learner = preferences.pause(turn.tx, turn.learner, None)
    pushes.once(turn.tx, turn.learner, "check-in", waking_time(turn.learner, turn.tx.now + 86400))
    turn.change(awaiting="")
    sittings.detach(turn.tx, turn.learner.id)
    if (quiz := flow.current(turn.tx, turn.learner, turn.tx.now)) and quiz.phase != Phase.DONE:
        quizzes.put(turn.tx, replace(quiz, phase=Phase.PAUSED, step=quiz.step + 1))


def _resources(settings: Settings, language: str) -> str:
    return getattr(settings, f"crisis_{language}") or wording(language)("crisis-resources")


def resources(turn: Turn) -> str:
    return _resources(turn.services.settings, turn.learner.language)


def respond(turn: Turn, found: Distress, false_alarm: Button | None = None) -> None:
    make_room(turn)
    help_now: Text = resources(turn) if found == Distress.SELF_HARM else ""
    turn.say(
        paragraphs(turn.t(f"comfort-{found}"), help_now, turn.t("comfort-paused")),
        [turn.button("resume-reminders", "unpause")],
        [false_alarm],
    )


def respond_to_danger(turn: Turn, set_aside: Incoming | None = None) -> None:
    """The message is kept for a day, sealed, in case it was only something to study."""
    learner = turn.learner
    held = pending.hold(
        turn.tx,
        learner.id,
        _FALSE_ALARM,
        event=inbox.seal(turn.tx, set_aside).hex() if set_aside else "",
        awaiting=learner.awaiting,
        paused_until=learner.paused_until and learner.paused_until.isoformat(),
    )
    respond(turn, Distress.SELF_HARM, turn.button(_FALSE_ALARM, _FALSE_ALARM, held.id))


def stand_down(turn: Turn) -> Incoming | None:
    """Undo the response to danger. Returns the message that was set aside."""
    held = pending.held(turn.tx, turn.learner.id, _FALSE_ALARM, turn.number())
    pending.pending.remove(turn.tx, held.id)
    pushes.slots.remove(turn.tx, turn.learner.id, "check-in", True)
    paused_until = held.details["paused_until"]
    turn.change(
        paused_until=paused_until and date.fromisoformat(paused_until),
        awaiting=held.details["awaiting"],
        awaiting_since=turn.tx.now,
    )
    turn.say(turn.t("glad-you-are-well"))
    try:
        return inbox.unseal(turn.tx, bytes.fromhex(held.details["event"])) if held.details["event"] else None
    except InvalidTag:  # The master key has been changed since.
        raise Refusal("stale-button") from None


def at_the_door(tx: Tx, event: Incoming, services: Services) -> None:
    """For someone who has not been let in, or is writing too fast."""
    if learner := find(tx, event.who):
        respond_to_danger(Turn(tx, learner, event, services))
        return
    language = door.language_of_sender(tx, event)
    door.say(
        tx, event, paragraphs(wording(language)("comfort-self-harm"), _resources(services.settings, language))
    )


def explain(turn: Turn, refusal: Refusal) -> None:
    if isinstance(refusal, InDanger):
        respond_to_danger(turn)
    else:
        turn.explain(refusal)


def _asked_for(turn: Turn) -> list[str]:
    """The wordings of whatever card or question the learner may be answering."""
    tx, me, wordings = turn.tx, turn.learner.id, list[str]()
    quiz = flow.current(tx, turn.learner, turn.event.sent_at)
    if quiz and quiz.phase != Phase.DONE and (studied := find_card(tx, me, quiz.item.card_id)):
        wordings += studied.texts + studied.meanings
    sitting = sittings.sittings.get(tx, me)
    if sitting and sitting.is_open and (item := items.item_at(tx, sitting.asked[-1])):
        wordings += (item.question.text, *item.question.answers)
    if (round_ := rounds.round_for(tx, me)) and (card := rounds.card_at(tx, round_, round_.position)):
        wordings += (card.text, *card.alternatives, *card.meanings)
    return wordings


def shows_danger(event: Incoming, words: str) -> bool:
    return is_danger(words, alarming=event.alarming)


def is_in_danger(turn: Turn, words: str) -> bool:
    if not shows_danger(turn.event, words):  # Nearly always, and then no card is read.
        return False
    return is_danger(words, alarming=turn.event.alarming, asked_for=_asked_for(turn))


def _is_being_quizzed(turn: Turn) -> bool:
    quiz = flow.current(turn.tx, turn.learner, turn.event.sent_at)
    return bool(quiz and quiz.phase == Phase.ASKING and flow.is_under_way(turn.tx, quiz))


def takes_over(turn: Turn, message: str, *, could_answer: bool = False) -> bool:
    """In a quiz, people type low sentences that they do not mean."""
    found = None if turn.is_reassured else distress_in(message)
    if found == Distress.SELF_HARM and not is_in_danger(turn, message):
        return False
    if found is None or (found == Distress.LOW and could_answer and _is_being_quizzed(turn)):
        return False
    respond(turn, found)
    return True


@job("check-in")
def check_in(turn: Turn) -> None:
    if turn.learner.paused_until == date.max and not turn.learner.unreachable:
        turn.push = None  # The one message that the pause lets through.
        turn.say(turn.t("check-in"), [turn.button("resume-reminders", "unpause")])
