"""Putting everything down for a learner in distress, and taking it up again after a false alarm."""

from datetime import date
from typing import Any

from cryptography.exceptions import InvalidTag

from core.chat import Incoming
from core.classroom import items, sittings
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import rounds
from core.learners import agenda, preferences
from core.learners.model import Learner
from core.learners.quiet import waking_time
from core.learners.store import learners
from core.queues import inbox, pending
from core.queues.pending import Pending
from core.quiz import flow
from core.quiz.store import Phase
from core.review.store import find_card

FALSE_ALARM = "only-studying"
_CHECKED_IN = "checked-in"
_CHECK_IN_AFTER = 86400


def is_resting(learner: Learner) -> bool:
    return learner.paused_until == date.max


def make_room(tx: Tx, learner: Learner) -> Learner:
    """Pause every push, form, test and quiz, and ask once, after a day and at a waking hour."""
    if not is_resting(learner):
        learner = preferences.pause(tx, learner, None)
    agenda.once(tx, learner, "check-in", waking_time(learner, tx.now + _CHECK_IN_AFTER))
    sittings.detach(tx, learner.id)
    if quiz := flow.unfinished(tx, learner, tx.now):
        flow.pause(tx, quiz)
    return learners.change(tx, learner, awaiting="")


def note_state(tx: Tx, learner: Learner, set_aside: Incoming | None) -> int:
    """Returns the number for `stand_down`. The message is kept for a day, sealed."""
    quiz = flow.current(tx, learner, tx.now)
    sitting = sittings.waiting(tx, learner)
    held = pending.hold(
        tx,
        learner.id,
        FALSE_ALARM,
        event=inbox.seal(tx, set_aside).hex() if set_aside else "",
        awaiting=learner.awaiting,
        paused_until=learner.paused_until and learner.paused_until.isoformat(),
        quiz=quiz and [quiz.step, quiz.phase],
        sitting=sitting and [sitting.step, sitting.outbox_id],
    )
    return held.id


def _take_up_again(tx: Tx, learner: Learner, before: dict[str, Any]) -> None:
    """The quiz or test that the alarm put down, unless the learner has gone on with it since."""
    quiz = flow.current(tx, learner, tx.now)
    if quiz and before["quiz"]:
        step, phase = before["quiz"]
        flow.take_back_pause(tx, quiz, step, Phase(phase))
    if before["sitting"]:
        step, outbox_id = before["sitting"]
        sittings.reattach(tx, learner.id, step, outbox_id)


def stand_down(tx: Tx, learner: Learner, number: int) -> tuple[Learner, Incoming | None]:
    """Undo `make_room`. Returns the message that was set aside, too."""
    before = pending.take(tx, learner.id, FALSE_ALARM, number).details
    agenda.call_off(tx, learner, "check-in")
    learner = learners.change(
        tx,
        learner,
        paused_until=before["paused_until"] and date.fromisoformat(before["paused_until"]),
        awaiting=before["awaiting"],
        awaiting_since=tx.now,
    )
    _take_up_again(tx, learner, before)
    if not before["event"]:
        return learner, None
    try:
        return learner, inbox.unseal(tx, bytes.fromhex(before["event"]))
    except InvalidTag:  # The master key has been changed since.
        raise Refusal("stale-button") from None


def note_check_in(tx: Tx, learner: Learner) -> None:
    pending.hold(tx, learner.id, _CHECKED_IN)


def latest_alarm(tx: Tx, learner: Learner) -> Pending | None:
    """The alarm or check-in of the past day, while its pause lasts."""
    if not is_resting(learner):
        return None
    return pending.latest(tx, learner.id, FALSE_ALARM, _CHECKED_IN)


def is_at_work(tx: Tx, learner: Learner) -> bool:
    if learner.awaiting or flow.is_being_taken(tx, learner):
        return True
    return bool(sittings.waiting(tx, learner) or rounds.round_for(tx, learner.id))


def is_being_asked(tx: Tx, learner: Learner, at: float) -> bool:
    quiz = flow.current(tx, learner, at)
    return quiz is not None and quiz.phase == Phase.ASKING and flow.is_under_way(tx, quiz)


def wordings_asked_for(tx: Tx, learner: Learner, at: float) -> list[str]:
    """Of whatever card or question the learner may be answering."""
    wordings: list[str] = []
    quiz = flow.unfinished(tx, learner, at)
    if quiz and (studied := find_card(tx, learner.id, quiz.item.card_id)):
        wordings += studied.texts + studied.meanings
    sitting = sittings.unfinished(tx, learner.id)
    if sitting and (item := items.item_at(tx, sitting.asked[-1])):
        wordings += (item.question.text, *item.question.answers)
    round_ = rounds.round_for(tx, learner.id)
    if round_ and (card := rounds.card_at(tx, round_, round_.position)):
        wordings += (card.text, *card.alternatives, *card.meanings)
    return wordings
