"""/focus: a pomodoro, shared when it is started in a group."""

import math
import re
from typing import Annotated

from pydantic import Field

from bot.features.plan.day import name_of, work_in
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, compose
from bot.wording import wording
from core import focus
from core.agent.tools import Done, Role
from core.chat import Incoming, Outgoing, is_group, lines
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.membership import group_at
from core.language.durations import lengths_in
from core.language.normalise import fold
from core.learners.preferences import whole_number
from core.learners.store import learner_with_id
from core.plan import day as planning
from core.plan import subjects
from core.plan.goal import subject_names
from core.queues import outbox
from scheduler import pushes

routes = Routes()

JOIN_FOCUS = Signal("focus.join")
LEAVE_FOCUS = Signal("focus.leave")


class Bell(Payload, name="focus"):
    pomodoro_id: int


def _chat(turn: Turn) -> str:
    return turn.event.place.group if turn.event.place else turn.event.chat


def _counts_towards(turn: Turn, subject: str = "") -> str:
    block = planning.time_next(turn.tx, turn.learner, subject)
    return (
        turn.t(
            "focus-counts-towards",
            block=" · ".join(filter(None, (name_of(turn.t, block), work_in(turn.t, block)))),
        )
        if block
        else ""
    )


def _join(turn: Turn, pomodoro: focus.Pomodoro | None, subject: str = "") -> None:
    towards = _counts_towards(turn, subject)
    seconds_left = focus.join(turn.tx, turn.learner, pomodoro).ends_at - turn.tx.now
    turn.say(
        lines(turn.t("focus-joined", minutes=math.ceil(seconds_left / 60)), towards),
        [turn.button("focus-stop", LEAVE_FOCUS)],
    )


def _subject_and_length(turn: Turn) -> tuple[str, str]:
    """From `/focus maths 45`."""
    listed = subject_names(turn.tx, turn.learner.id)
    subject = subjects.named_in(turn.argument, listed)
    length = turn.argument
    if subject:
        rest = fold(turn.argument).replace(fold(subject), "")
        length = rest if lengths_in(rest) else " ".join(re.findall(r"-?[\d.]+", rest))
    return subject, str(next(iter(lengths_in(length)), length))


def _begin(turn: Turn, chat: str, length: str) -> focus.Pomodoro:
    minutes = whole_number(length, *focus.MINUTES_RANGE) if length else focus.USUAL_MINUTES
    t = wording((group_at(turn.tx, chat) or turn.learner).language)
    if is_group(chat):
        invitation = compose(t("focus-together", minutes=minutes), [[button(t("join"), JOIN_FOCUS)]])
        outbox.queue(turn.tx, Outgoing(chat, invitation))
    return focus.begin(turn.tx, chat, t.language, minutes)


@routes.command("focus", option="minutes", for_groups=True)
def start(turn: Turn) -> None:
    chat = _chat(turn)
    subject, length = _subject_and_length(turn)
    _join(turn, focus.running_in(turn.tx, chat) or _begin(turn, chat, length), subject)


@routes.button(JOIN_FOCUS)
def join(turn: Turn) -> None:
    _join(turn, focus.running_in(turn.tx, _chat(turn)))


@routes.button(LEAVE_FOCUS)
def leave(turn: Turn) -> None:
    if not focus.leave(turn.tx, turn.learner):
        raise Refusal("focus-over")
    if alone := focus.running_in(turn.tx, turn.event.chat):
        focus.end_now(turn.tx, alone)
    plan = planning.brought_up_to_date(turn.tx, turn.learner)
    turn.say(turn.t("focus-left"), [turn.button("todays-plan", command("plan")) if plan else None])


@routes.timer(Bell)
def ring(tx: Tx, event: Incoming, timer: Bell) -> None:
    pomodoro = focus.with_id(tx, timer.pomodoro_id)
    if pomodoro is None or not pushes.bell_is_wanted(event, tx.now):
        return
    stayed = focus.who_stayed(tx, pomodoro, event.sent_at)
    plans = [planning.brought_up_to_date(tx, learner_with_id(tx, learner_id)) for learner_id in stayed]
    if not stayed:
        return
    t = wording(pomodoro.language)
    plan = None if is_group(pomodoro.chat) else plans[0]
    told = lines(
        t("focus-done", people=len(stayed)),
        t("plan-title", done=plan.done, budget=plan.budget) if plan else "",
    )
    outbox.queue(
        tx,
        Outgoing(
            pomodoro.chat, compose(told, [[button(t("todays-plan"), command("plan")) if plan else None]])
        ),
    )


@routes.tool(writes=True, specialists=(Role.PATH,))
def start_focus(turn: Turn, minutes: Annotated[int, Field(ge=1, le=180)] = 25) -> Done:
    """Start a pomodoro timer for focused study."""
    if focus.running_in(turn.tx, turn.event.chat):
        raise Refusal("focus-under-way")
    pomodoro = focus.begin(turn.tx, turn.event.chat, turn.learner.language, minutes)
    towards = _counts_towards(turn)
    focus.join(turn.tx, turn.learner, pomodoro)
    return Done(
        turn.t.sentences(turn.t("focus-joined", minutes=minutes), towards), {"pomodoro_id": pomodoro.id}
    )


@routes.undoes(start_focus)
def drop_focus(turn: Turn, pomodoro_id: int) -> None:
    focus.take_back(turn.tx, turn.learner.id, pomodoro_id)
