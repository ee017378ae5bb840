"""/focus: a pomodoro, shared when it is started in a group."""

import math
from typing import Annotated

from pydantic import Field

from bot.routing.payloads import Payload, Signal, button
from bot.routing.routes import Routes
from bot.routing.turn import Turn, compose
from bot.wording import wording
from core import focus
from core.agent.tools import Done, Role
from core.chat import Incoming, Outgoing, is_group
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.membership import group_at
from core.learners.preferences import whole_number
from core.queues import outbox
from scheduler import pushes

routes = Routes()

JOIN_FOCUS = Signal("focus.join")
LEAVE_FOCUS = Signal("focus.leave")


class Bell(Payload, name="focus"):
    pomodoro_id: int


def _chat(turn: Turn) -> str:
    return turn.event.place.group if turn.event.place else turn.event.chat


def _join(turn: Turn, pomodoro: focus.Pomodoro | None) -> None:
    seconds_left = focus.join(turn.tx, turn.learner, pomodoro).ends_at - turn.tx.now
    turn.say(
        turn.t("focus-joined", minutes=math.ceil(seconds_left / 60)), [turn.button("focus-stop", LEAVE_FOCUS)]
    )


def _begin(turn: Turn, chat: str) -> focus.Pomodoro:
    minutes = whole_number(turn.argument, *focus.MINUTES_RANGE) if turn.argument else focus.USUAL_MINUTES
    t = wording((group_at(turn.tx, chat) or turn.learner).language)
    if is_group(chat):
        invitation = compose(t("focus-together", minutes=minutes), [[button(t("join"), JOIN_FOCUS)]])
        outbox.queue(turn.tx, Outgoing(chat, invitation))
    return focus.begin(turn.tx, chat, t.language, minutes)


@routes.command("focus", option="minutes", for_groups=True)
def start(turn: Turn) -> None:
    chat = _chat(turn)
    _join(turn, focus.running_in(turn.tx, chat) or _begin(turn, chat))


@routes.button(JOIN_FOCUS)
def join(turn: Turn) -> None:
    _join(turn, focus.running_in(turn.tx, _chat(turn)))


@routes.button(LEAVE_FOCUS)
def leave(turn: Turn) -> None:
    if not focus.leave(turn.tx, turn.learner):
        raise Refusal("focus-over")
    if alone := focus.running_in(turn.tx, turn.event.chat):
        focus.end_now(turn.tx, alone)
    turn.say(turn.t("focus-left"))


@routes.timer(Bell)
def ring(tx: Tx, event: Incoming, timer: Bell) -> None:
    pomodoro = focus.with_id(tx, timer.pomodoro_id)
    if pomodoro is None or not pushes.bell_is_wanted(event, tx.now):
        return
    if stayed := focus.count_stayed(tx, pomodoro, event.sent_at):
        outbox.queue(
            tx, Outgoing(pomodoro.chat, compose(wording(pomodoro.language)("focus-done", people=stayed)))
        )


@routes.tool(writes=True, specialists=(Role.PATH,))
def start_focus(turn: Turn, minutes: Annotated[int, Field(ge=1, le=180)] = 25) -> Done:
    """Start a pomodoro timer for focused study."""
    if focus.running_in(turn.tx, turn.event.chat):
        raise Refusal("focus-under-way")
    pomodoro = focus.begin(turn.tx, turn.event.chat, turn.learner.language, minutes)
    focus.join(turn.tx, turn.learner, pomodoro)
    return Done(turn.t("focus-joined", minutes=minutes), {"pomodoro_id": pomodoro.id})


@routes.undoes(start_focus)
def drop_focus(turn: Turn, pomodoro_id: int) -> None:
    focus.take_back(turn.tx, turn.learner.id, pomodoro_id)
