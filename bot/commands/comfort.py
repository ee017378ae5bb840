"""When a message shows distress."""

from dataclasses import replace
from datetime import date
from typing import Any

from cryptography.exceptions import InvalidTag

from bot import door
from bot.registry import job
from bot.services import Services
from bot.settings import Settings
from bot.turn import Row, Turn, compose
from bot.wording import wording
from core.agent.intents import intent_of, parts_of
from core.care.distress import Distress, InDanger, distress_in, fears_for_another, is_danger
from core.chat import Button, Incoming, Outgoing, Text, paragraphs
from core.classroom import items, sittings
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import rounds
from core.learners import preferences, pushes
from core.learners.quiet import waking_time
from core.learners.store import find
from core.queues import inbox, outbox, pending
from core.quiz import flow
from core.quiz.store import Phase, quizzes
from core.review.store import find_card

_FALSE_ALARM = "only-studying"
_CHECKED_IN = "checked-in"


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


def _say_surely(turn: Turn, text: Text, *rows: Row) -> None:
    """Someone who wrote in a group may have no private chat, and must still get the numbers."""
    event, told = turn.event, compose(text, rows)
    if event.place and not event.token:
        discreet = paragraphs(turn.t("comfort-in-group"), resources(turn))
        fallback = Outgoing(event.place.group, compose(discreet))
        outbox.queue(turn.tx, Outgoing(event.chat, told, fallback=fallback), turn.learner.id)
    else:
        turn.say(text, *rows)


def respond(turn: Turn, found: Distress, false_alarm: Button | None = None) -> None:
    make_room(turn)
    resume = [turn.button("resume-reminders", "unpause")]
    if found == Distress.LOW:
        turn.say(paragraphs(turn.t("comfort-low"), turn.t("comfort-paused")), resume)
        return
    told = paragraphs(turn.t("comfort-self-harm"), resources(turn), turn.t("comfort-paused"))
    _say_surely(turn, told, resume, [false_alarm])


def respond_to_danger(turn: Turn, set_aside: Incoming | None = None) -> None:
    """The message is kept for a day, sealed, in case it was only something to study."""
    learner = turn.learner
    quiz, sitting = flow.current(turn.tx, learner, turn.tx.now), sittings.waiting(turn.tx, learner)
    held = pending.hold(
        turn.tx,
        learner.id,
        _FALSE_ALARM,
        event=inbox.seal(turn.tx, set_aside).hex() if set_aside else "",
        awaiting=learner.awaiting,
        paused_until=learner.paused_until and learner.paused_until.isoformat(),
        quiz=quiz and [quiz.step, quiz.phase],
        sitting=sitting and [sitting.step, sitting.outbox_id],
    )
    respond(turn, Distress.SELF_HARM, turn.button(_FALSE_ALARM, _FALSE_ALARM, held.id))


def _take_up_again(turn: Turn, before: dict[str, Any]) -> None:
    """The quiz or test that the alarm put down, unless the learner has gone on with it since."""
    quiz = flow.current(turn.tx, turn.learner, turn.tx.now)
    if quiz and before["quiz"] and (quiz.step, quiz.phase) == (before["quiz"][0] + 1, Phase.PAUSED):
        quizzes.put(turn.tx, replace(quiz, step=quiz.step - 1, phase=Phase(before["quiz"][1])))
    sitting = sittings.sittings.get(turn.tx, turn.learner.id)
    if sitting and before["sitting"] and sitting.step == before["sitting"][0]:
        sittings.sittings.change(turn.tx, sitting, outbox_id=before["sitting"][1])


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
    _take_up_again(turn, held.details)
    turn.say(turn.t("glad-you-are-well"))
    try:
        return inbox.unseal(turn.tx, bytes.fromhex(held.details["event"])) if held.details["event"] else None
    except InvalidTag:  # The master key has been changed since.
        raise Refusal("stale-button") from None


def _is_at_work(turn: Turn) -> bool:
    tx, learner = turn.tx, turn.learner
    quiz = flow.current(tx, learner, tx.now)
    in_quiz = quiz is not None and flow.is_under_way(tx, quiz)
    return bool(
        learner.awaiting or in_quiz or sittings.waiting(tx, learner) or rounds.round_for(tx, learner.id)
    )


def stays_with_them(turn: Turn) -> bool:
    """After an alarm or its check-in, talk gets neither a list of features nor news of a paused quiz."""
    tx, learner, rows = turn.tx, turn.learner, pending.pending
    if learner.paused_until != date.max or turn.is_reassured:
        return False
    theirs = (rows.c.learner_id == learner.id, rows.c.purpose.in_((_FALSE_ALARM, _CHECKED_IN)))
    alarm = rows.first(tx, *theirs, order=[rows.c.id.desc()])
    if alarm is None or _is_at_work(turn) or any(map(intent_of, parts_of(turn.event.text))):
        return False
    turn.say(
        paragraphs(turn.t("comfort-still-here"), resources(turn), turn.t("comfort-when-ready")),
        [turn.button("resume-reminders", "unpause")],
        [turn.button(_FALSE_ALARM, _FALSE_ALARM, alarm.id) if alarm.purpose == _FALSE_ALARM else None],
    )
    return True


def advises_on_another(turn: Turn) -> bool:
    if not fears_for_another(turn.event.text):
        return False
    turn.say(paragraphs(turn.t("comfort-for-another"), resources(turn)))
    return True


def at_the_door(tx: Tx, event: Incoming, services: Services, *, again: bool = False) -> None:
    """For someone who has not been let in, or is writing too fast."""
    if learner := find(tx, event.who):
        respond_to_danger(Turn(tx, learner, event, services))
        return
    language = door.language_of_sender(tx, event)
    opening = wording(language)("comfort-still-here" if again else "comfort-self-harm")
    door.say(tx, event, paragraphs(opening, _resources(services.settings, language)))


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
        pending.hold(turn.tx, turn.learner.id, _CHECKED_IN)
        turn.push = None  # The one message that the pause lets through.
        turn.say(turn.t("check-in"), [turn.button("resume-reminders", "unpause")])
