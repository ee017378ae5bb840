"""What the workers hand over: people's events, pushes, tasks, and messages about to leave."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot import door, refused_posts, routing
from bot.commands import comfort, quiz, voice
from bot.registry import JOBS, TASKS, TIMERS
from bot.routing import FORM_SECONDS as FORM_SECONDS
from bot.services import Services
from bot.turn import Handler, Turn
from core.care import nudges
from core.chat import Incoming, Kind, Outgoing
from core.classroom.sittings import WRITING_SECONDS as WRITING_SECONDS
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.learners import pushes
from core.learners.model import Learner
from core.learners.store import find, learners
from core.queues import outbox
from core.queues.outbox import Message, Push
from core.queues.tasks import Task


class Conversation:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._door = door.Door(services.settings)

    async def examine(self, event: Incoming) -> Incoming:
        """Reading for meaning is too slow for a transaction, so it comes first."""
        return replace(event, alarming=await self._services.screen.is_alarming(routing.words_in(event)))

    def handle(self, tx: Tx, event: Incoming) -> None:
        if event.kind == Kind.JOB:
            self._push(tx, event)
        elif event.kind == Kind.TIMER:
            TIMERS[event.action.partition(":")[0]](tx, event)
        elif event.place and routing.is_chatter(tx, event, event.place):
            return
        else:
            self._receive(tx, event)

    def _receive(self, tx: Tx, event: Incoming) -> None:
        """Someone in danger is not turned away with a word about invitations."""
        shows_danger = comfort.shows_danger(event, routing.words_in(event))
        is_worrying = shows_danger or self._door.has_just_comforted(event)
        within_limit = self._door.within_limit(tx, event)
        if within_limit and (learner := self._door.admit(tx, event, quietly=is_worrying)):
            self._converse(tx, learner, event)
            return
        needs_comfort = shows_danger or (is_worrying and not find(tx, event.who))
        if needs_comfort and self._door.makes_exception(event):
            comfort.at_the_door(tx, event, self._services, again=not shows_danger)

    def _converse(self, tx: Tx, learner: Learner, event: Incoming) -> None:
        turn = Turn(tx, learner, event, self._services)
        if learner.unreachable and event.place and event.token and learner.home == event.who:
            turn.say(turn.t("cannot-dm", name=event.name))
        heeded = tx.now - learner.nudged_at < nudges.ANSWERED_WITHIN
        turn.change(
            unreachable=learner.unreachable and bool(event.place) and not event.token,
            ignored_pushes=0,
            seen_day=turn.today,
            ignored_nudges=0 if heeded else learner.ignored_nudges,
        )
        turn.politely(routing.screen_and_route)
        if event.kind == Kind.VOICE and not turn.has_task:
            turn.if_possible(voice.screen_unheard_note)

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
        report: Handler
        try:
            report = await TASKS[task.kind](self._services, learner, event)
        except Refusal as refusal:
            report = (
                (lambda turn: None) if event.kind == Kind.JOB else partial(comfort.explain, refusal=refusal)
            )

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

    def refused(self, tx: Tx, message: Outgoing, reason: str) -> None:
        refused_posts.report(tx, message.chat, reason)

    def unreachable(self, tx: Tx, message: Outgoing, reason: str = "") -> None:
        if message.fallback:
            outbox.queue(tx, message.fallback)
        if (group := membership.group_at(tx, message.chat)) and group.is_open:
            refused_posts.give_up(tx, group, reason)
        # Where a fallback has just told them by a token, the next command need not say it again.
        elif (learner := find(tx, message.chat)) and learner.home == message.chat:
            learners.change(tx, learner, unreachable=not (message.fallback and message.fallback.token))
