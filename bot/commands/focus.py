"""/focus: a pomodoro, shared when it is started in a group."""

import math

from bot.registry import button, command, timer
from bot.turn import Turn, compose
from bot.wording import wording
from core import focus
from core.chat import Button, Incoming, Outgoing, is_group
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.membership import group_at
from core.learners.preferences import whole_number
from core.queues import outbox


def _chat(turn: Turn) -> str:
    return turn.event.place.group if turn.event.place else turn.event.chat


def _join(turn: Turn, pomodoro: focus.Pomodoro | None) -> None:
    minutes = math.ceil((focus.join(turn.tx, turn.learner, pomodoro).ends_at - turn.tx.now) / 60)
    turn.say(turn.t("focus-joined", minutes=minutes), [turn.button("focus-stop", "focus.leave")])


@command("focus", option="minutes")
def start(turn: Turn) -> None:
    chat = _chat(turn)
    if (pomodoro := focus.running_in(turn.tx, chat)) is None:
        minutes = whole_number(turn.argument, *focus.MINUTES_RANGE) if turn.argument else focus.USUAL_MINUTES
        t = wording((group_at(turn.tx, chat) or turn.learner).language)
        pomodoro = focus.begin(turn.tx, chat, t.language, minutes)
        if is_group(chat):
            invitation = compose(t("focus-together", minutes=minutes), [[Button(t("join"), "focus.join")]])
            outbox.queue(turn.tx, Outgoing(chat, invitation))
    _join(turn, pomodoro)


@button("focus.join")
def join(turn: Turn) -> None:
    _join(turn, focus.running_in(turn.tx, _chat(turn)))


@button("focus.leave")
def leave(turn: Turn) -> None:
    if not focus.leave(turn.tx, turn.learner):
        raise Refusal("focus-over")
    if alone := focus.running_in(turn.tx, turn.event.chat):
        focus.pomodoros.change(turn.tx, alone, ends_at=turn.tx.now)
    turn.say(turn.t("focus-left"))


@timer("focus")
def ring(tx: Tx, event: Incoming) -> None:
    if (pomodoro := focus.pomodoros.get(tx, int(event.action.partition(":")[2]))) is None:
        return
    stayed = focus.stints.count(
        tx, focus.stints.c.pomodoro_id == pomodoro.id, focus.stints.c.ends_at >= event.sent_at
    )
    if stayed and tx.now - event.sent_at < 600:
        outbox.queue(
            tx, Outgoing(pomodoro.chat, compose(wording(pomodoro.language)("focus-done", people=stayed)))
        )
