"""Routes each event to its handler."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace

from bot import door
from bot.commands import ask, comfort, group_round, mistakes, model, quiz, skill_files, start, transfer, voice
from bot.registry import BUTTONS, COMMANDS, FORMS, JOBS, TASKS, TIMERS, Action
from bot.services import Services
from bot.turn import Handler, Turn, compose
from bot.wording import wording
from core.agent import screening
from core.care import nudges
from core.chat import Incoming, Kind, Outgoing, Place
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.learners import pushes
from core.learners.store import find, learners
from core.queues import outbox
from core.queues.outbox import Message, Push
from core.queues.tasks import Task
from core.quiz import flow
from core.quiz.store import quizzes
from core.teaching.exchange import ENDING

log = logging.getLogger(__name__)

FORM_SECONDS = 600
WRITING_SECONDS = 3 * 3600
# What is typed into these is material to study, or is checked for distress by the form itself.
_QUOTING_FORMS = ("add.", "card.", "mistake.", "slot", "round.", "note.", "skill.")
_COMMAND = re.compile(r"[/／]([A-Za-z]+)(?:\s+(.*))?", re.DOTALL)


class Conversation:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._door = door.Door(services.settings)

    def handle(self, tx: Tx, event: Incoming) -> None:
        if event.kind == Kind.JOB:
            self._push(tx, event)
        elif event.kind == Kind.TIMER:
            TIMERS[event.action.partition(":")[0]](tx, event)
        elif event.place and _is_chatter(tx, event, event.place):
            return
        elif self._door.within_limit(tx, event) and (learner := self._door.admit(tx, event)):
            turn = Turn(tx, learner, event, self._services)
            if learner.unreachable and event.place and event.token and learner.home == event.who:
                turn.say(turn.t("cannot-dm", name=event.name))
            turn.change(
                unreachable=learner.unreachable and bool(event.place) and not event.token, ignored_pushes=0
            )
            heeded = tx.now - learner.nudged_at < nudges.ANSWERED_WITHIN
            turn.change(seen_day=turn.today, ignored_nudges=0 if heeded else learner.ignored_nudges)
            turn.politely(_route)

    def _push(self, tx: Tx, event: Incoming) -> None:
        learner, expires_at = find(tx, event.who), event.sent_at + pushes.STALE_AFTER
        if learner is None or tx.now > expires_at:
            return
        day = learner.day(tx.now)
        wants_reminders = (
            day == learner.day(event.sent_at)
            and pushes.may_push(learner, tx.now)
            and not pushes.backing_off(learner, day)
        )
        for handle, backs_off in JOBS[event.action]:
            if wants_reminders or not backs_off:
                turn = Turn(tx, learner, replace(event, chat=learner.home), self._services)
                turn.push = Push(event.action, expires_at)
                turn.if_possible(handle)  # Nothing to study is no reason to interrupt someone.

    async def perform(self, task: Task, event: Incoming) -> Callable[[Tx], None]:
        learner = await self._services.db.run(learners.require, task.learner_id)
        try:
            report = await TASKS[task.kind](self._services, learner, event)
        except Refusal as refusal:
            report = (lambda turn: None) if event.kind == Kind.JOB else _refusing(refusal)

        def finish(tx: Tx) -> None:
            Turn(tx, find(tx, event.who) or learner, event, self._services, event.action).politely(report)

        return finish

    def apologise(self, tx: Tx, event: Incoming) -> None:
        if event.kind not in (Kind.JOB, Kind.TIMER):
            door.tell(tx, event, "failed")

    def still_wanted(self, tx: Tx, message: Message) -> bool:
        if message.push is None or message.learner_id is None:
            return message.push is None or tx.now <= message.push.expires_at
        learner = learners.require(tx, message.learner_id)
        day = learner.day(tx.now)
        if tx.now > message.push.expires_at or day != learner.day(message.queued_at):
            return False
        if message.push.job.startswith("nudge:"):
            return nudges.release(tx, learner, int(message.push.job.partition(":")[2]))
        wanted = pushes.may_push(learner, tx.now)
        if wanted and message.push.job == "evening":
            wanted = quiz.evening_is_wanted(tx, learner)
        if wanted and not message.failures and message.push.job in ("morning", "evening"):
            learners.change(tx, learner, ignored_pushes=learner.ignored_pushes + 1, last_push_day=day)
        return wanted

    def unreachable(self, tx: Tx, message: Outgoing) -> None:
        if message.fallback:
            outbox.queue(tx, message.fallback)
        if (group := membership.group_at(tx, message.chat)) and group.is_open:
            log.warning("Cannot write in %s any more, so its group is closed", group.chat)
            membership.close(tx, group)
            if manager := find(tx, group.manager):
                told = compose(wording(manager.language)("group-lost", title=group.title))
                outbox.queue(tx, Outgoing(manager.home, told), manager.id)
        # Where a fallback has just told them by a token, the next command need not say it again.
        elif (learner := find(tx, message.chat)) and learner.home == message.chat:
            learners.change(tx, learner, unreachable=not (message.fallback and message.fallback.token))


def _refusing(refusal: Refusal) -> Handler:
    return lambda turn: turn.explain(refusal)


def _act(turn: Turn, action: Action | None, unknown: str, argument: str) -> None:
    if action is None:
        raise Refusal(unknown)
    turn.insist(lambda turn: turn.change(awaiting=""))
    if not action.in_quiz:
        turn.insist(lambda turn: flow.interrupt(turn.tx, turn.learner))
    turn.argument = argument.strip()
    action.handle(turn)


def _fill_form(turn: Turn) -> bool:
    form = turn.learner.awaiting
    name, _, turn.argument = form.partition(":")
    patience = WRITING_SECONDS if name == "test.answer" else FORM_SECONDS
    if name not in FORMS or turn.event.sent_at - turn.learner.awaiting_since > patience:
        return False
    turn.change(awaiting="")
    try:
        with turn.all_or_nothing():
            FORMS[name].handle(turn, turn.event.text)
    except Refusal as refusal:
        turn.ask(form, turn.t.refusal(refusal), [turn.button("cancel", "cancel")])
    return True


def _command_in(text: str) -> tuple[Action | None, str] | None:
    """A command, of one word or two, and what follows it."""
    if not (found := _COMMAND.fullmatch(text.strip())):
        return None
    name, rest = found[1].lower(), found[2] or ""
    subcommand = COMMANDS.get(f"{name} {rest.lower()}")
    return (subcommand, "") if subcommand else (COMMANDS.get(name), rest)


def _is_chatter(tx: Tx, event: Incoming, place: Place) -> bool:
    if event.mentioned:
        return False
    if event.kind == Kind.VOICE:
        return not group_round.wants_note(tx, place.group)
    called = _command_in(event.text)
    return event.kind not in (Kind.TAP, Kind.FORM) and not (called and called[0])


def _answer(turn: Turn, to_quiz: Callable[[Turn], bool], to_round: Callable[[Turn], bool]) -> bool:
    """An answer goes to a quiz that the learner is in the middle of, and otherwise to their group's round."""
    if turn.event.place or turn.learner.awaiting.startswith("round."):
        turn.change(awaiting="")
        return to_round(turn)
    current = quizzes.get(turn.tx, turn.learner.id)
    own_first = turn.learner.awaiting or (current and flow.is_under_way(turn.tx, current))
    return to_quiz(turn) or to_round(turn) if own_first else to_round(turn) or to_quiz(turn)


def _is_for_the_tutor(event: Incoming) -> bool:
    """Somebody else's words are never a command, nor the learner's answer."""
    forward = event.forwarded and event.kind == Kind.TEXT
    return forward or event.mentioned or event.kind == Kind.PHOTO or ask.is_question_about_file(event)


def _route(turn: Turn) -> None:
    event = turn.event
    if event.kind == Kind.TAP:
        name, _, argument = event.action.partition(":")
        _act(turn, BUTTONS.get(name), "stale-button", argument)
    elif event.kind == Kind.PHOTO and turn.learner.awaiting.startswith("mistake."):
        _act(turn, Action(mistakes.receive_photo), "", "")
    elif _is_for_the_tutor(event):
        _act(turn, Action(lambda turn: ask.ask(turn, event.text)), "", "")
    elif (
        event.kind == Kind.FILE
        and event.file
        and (event.file.name.endswith(ENDING) or turn.learner.awaiting.startswith("skill.paste:"))
    ):
        scope = turn.learner.awaiting.partition("skill.paste:")[2] or "0"
        _act(turn, Action(lambda turn: skill_files.receive(turn, turn.number())), "", scope)
    elif event.kind == Kind.FILE:
        _act(turn, Action(transfer.receive_file), "", "")
    elif event.kind == Kind.VOICE:
        if not _answer(turn, voice.take_note, group_round.take_note):
            ask.ask(turn, "")
    elif event.kind == Kind.FORM:
        name, _, argument = event.action.partition(":")
        filled = Action(lambda turn: FORMS[name].handle(turn, event.text)) if name in FORMS else None
        _act(turn, filled, "stale-button", argument)
    elif event.kind == Kind.LOCATION:
        _act(turn, Action(start.look_up_zone), "", "")
    elif event.kind != Kind.TEXT:
        raise Refusal("cannot-use-that")
    elif called := _command_in(event.text):
        _act(turn, called[0], "unknown-command", called[1])
    elif skill_files.is_skill_text(event.text) and not turn.learner.awaiting.startswith("skill.paste:"):
        _act(turn, Action(lambda turn: skill_files.take_in(turn, event.text)), "", "0")
    elif screening.holds_key(event.text) and not turn.learner.awaiting.startswith("model."):
        turn.insist(model.take_down)
        raise Refusal("key-out-of-place")
    elif not turn.learner.awaiting.startswith(_QUOTING_FORMS) and comfort.takes_over(
        turn, event.text, could_answer=True
    ):
        turn.change(awaiting="")
    elif not (_fill_form(turn) or _answer(turn, quiz.take_text, group_round.take_text)):
        start.unprompted_text(turn)
