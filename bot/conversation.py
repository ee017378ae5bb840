"""Routes each event to its handler."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot import door
from bot.commands import quiz, start, transfer, voice
from bot.registry import BUTTONS, COMMANDS, FORMS, JOBS, TASKS, Action
from bot.services import Services
from bot.turn import Handler, Turn
from core.chat import Incoming, Kind, is_group
from core.db.engine import Tx
from core.errors import Refusal
from core.learners import pushes
from core.learners.store import find, learners
from core.queues.outbox import Message, Push
from core.queues.tasks import Task
from core.quiz import flow

FORM_SECONDS = 600
_COMMAND = re.compile(r"[/／]([A-Za-z]+)(?:\s+(.*))?", re.DOTALL)


class Conversation:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._door = door.Door(services.settings)

    def handle(self, tx: Tx, event: Incoming) -> None:
        if event.kind == Kind.JOB:
            self._push(tx, event)
        elif is_group(event.chat):
            return
        elif self._door.within_limit(tx, event) and (learner := self._door.admit(tx, event)):
            turn = Turn(tx, learner, event, self._services)
            turn.change(unreachable=False, ignored_pushes=0)
            _politely(turn, _route)

    def _push(self, tx: Tx, event: Incoming) -> None:
        learner, expires_at = find(tx, event.who), event.sent_at + pushes.STALE_AFTER
        if learner is None or tx.now > expires_at:
            return
        day = learner.day(event.sent_at)
        if (
            day != learner.day(tx.now)
            or not pushes.may_push(learner, day)
            or pushes.backing_off(learner, day)
        ):
            return
        turn = Turn(tx, learner, replace(event, chat=learner.home), self._services)
        turn.push = Push(event.action, expires_at)
        with suppress(Refusal):  # Nothing to study is no reason to interrupt someone.
            JOBS[event.action](turn)

    async def perform(self, task: Task, event: Incoming) -> Callable[[Tx], None]:
        learner = await self._services.db.run(learners.require, task.learner_id)
        try:
            report = await TASKS[task.kind](self._services, learner, event)
        except Refusal as refusal:
            report = _refusing(refusal)

        def finish(tx: Tx) -> None:
            _politely(Turn(tx, learners.require(tx, learner.id), event, self._services, event.action), report)

        return finish

    def apologise(self, tx: Tx, event: Incoming) -> None:
        if event.kind != Kind.JOB:
            door.tell(tx, event, "failed")

    def still_wanted(self, tx: Tx, message: Message) -> bool:
        if message.push is None or message.learner_id is None:
            return True
        learner = learners.require(tx, message.learner_id)
        day = learner.day(tx.now)
        if tx.now > message.push.expires_at or day != learner.day(message.queued_at):
            return False
        wanted = pushes.may_push(learner, day)
        if wanted and message.push.job == "evening":
            wanted = quiz.evening_is_wanted(tx, learner)
        if wanted and not message.failures:
            learners.change(tx, learner, ignored_pushes=learner.ignored_pushes + 1, last_push_day=day)
        return wanted

    def unreachable(self, tx: Tx, message: Message) -> None:
        if (learner := find(tx, message.chat)) and learner.home == message.chat:
            learners.change(tx, learner, unreachable=True)


def _refusing(refusal: Refusal) -> Handler:
    def explain(turn: Turn) -> None:
        turn.say(turn.t.refusal(refusal), expects_text=bool(turn.learner.awaiting))

    return explain


def _politely(turn: Turn, handle: Handler) -> None:
    """Use cases refuse before they write, so a refusal needs only its explanation."""
    try:
        handle(turn)
    except Refusal as refusal:
        _refusing(refusal)(turn)


def _act(turn: Turn, action: Action | None, unknown: str, argument: str) -> None:
    if action is None:
        raise Refusal(unknown)
    if turn.learner.awaiting:
        turn.change(awaiting="")
    if not action.in_quiz:
        flow.interrupt(turn.tx, turn.learner)
    turn.argument = argument.strip()
    action.handle(turn)


def _fill_form(turn: Turn) -> bool:
    form = turn.learner.awaiting
    name, _, turn.argument = form.partition(":")
    if name not in FORMS or turn.event.sent_at - turn.learner.awaiting_since > FORM_SECONDS:
        return False
    turn.change(awaiting="")
    try:
        FORMS[name].handle(turn, turn.event.text)
    except Refusal as refusal:
        turn.ask(form, turn.t.refusal(refusal), [turn.button("cancel", "cancel")])
    return True


def _route(turn: Turn) -> None:
    event = turn.event
    if event.kind == Kind.TAP:
        name, _, argument = event.action.partition(":")
        _act(turn, BUTTONS.get(name), "stale-button", argument)
    elif event.kind == Kind.FILE:
        _act(turn, Action(transfer.receive_file), "", "")
    elif event.kind == Kind.VOICE:
        voice.take_note(turn)
    elif event.kind == Kind.LOCATION:
        _act(turn, Action(start.look_up_zone), "", "")
    elif event.kind != Kind.TEXT:
        raise Refusal("cannot-use-that")
    elif found := _COMMAND.fullmatch(event.text.strip()):
        _act(turn, COMMANDS.get(found[1].lower()), "unknown-command", found[2] or "")
    elif not (_fill_form(turn) or quiz.take_text(turn)):
        start.unprompted_text(turn)
