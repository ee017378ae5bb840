"""What the workers hand over: people's events, jobs, tasks, and messages about to leave."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.routing import admission, hooks, router
from bot.routing.routes import CATALOGUE, announce, explain
from bot.routing.turn import Handler, Turn, say_nothing
from bot.services import Services
from core.care import presence
from core.care.distress import is_danger
from core.chat import Incoming, Kind, Outgoing
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.learners.store import find, learner_with_id
from core.queues import outbox
from core.queues.outbox import Message
from core.queues.tasks import Task
from scheduler import pushes


class Conversation:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._admission = admission.Admission(services.settings)

    async def examine(self, event: Incoming) -> Incoming:
        """Reading for meaning is too slow for a transaction, so it comes first."""
        return replace(event, alarming=await self._services.screen.is_alarming(router.words_in(event)))

    def handle(self, tx: Tx, event: Incoming) -> None:
        if event.kind == Kind.JOB:
            self._run_jobs(tx, event)
        elif event.kind == Kind.TIMER:
            CATALOGUE.timers[event.action.partition(":")[0]](tx, event)
        elif not (event.place and router.is_chatter(tx, event, event.place)):
            self._receive(tx, event)

    def _receive(self, tx: Tx, event: Incoming) -> None:
        """Someone in danger is not turned away with a word about invitations."""
        shows_danger = is_danger(router.words_in(event), alarming=event.alarming)
        is_worrying = shows_danger or self._admission.has_just_comforted(event)
        within_limit = self._admission.within_limit(tx, event)
        if within_limit and (learner := self._admission.admit(tx, event, quietly=is_worrying)):
            self._converse(tx, learner, event)
            return
        needs_comfort = shows_danger or (is_worrying and not find(tx, event.who))
        if needs_comfort and self._admission.makes_exception(event):
            for comfort in CATALOGUE.at(hooks.SHUT_OUT_IN_DANGER):
                comfort(tx, event, self._services, not shows_danger)

    def _converse(self, tx: Tx, learner: Learner, event: Incoming) -> None:
        turn = Turn(tx, presence.note_arrival(tx, learner, event), event, self._services)
        if learner.unreachable and event.place and event.token and learner.home == event.who:
            turn.say(turn.t("cannot-dm", name=event.name))
        turn.politely(router.receive)
        announce(hooks.AFTERWARDS, turn)

    def _run_jobs(self, tx: Tx, event: Incoming) -> None:
        learner = find(tx, event.who)
        push = pushes.push_for(event, tx.now)
        if learner is None or push is None:
            return
        wants_reminders = pushes.wants_reminders(learner, event, tx.now)
        for handle, backs_off in CATALOGUE.jobs[event.action]:
            if wants_reminders or not backs_off:
                turn = Turn(tx, learner, replace(event, chat=learner.home), self._services, push=push)
                turn.if_possible(handle)  # Nothing to study is no reason to interrupt someone.

    async def _work_on(self, task: Task, learner: Learner, event: Incoming) -> Handler:
        if read := CATALOGUE.readings.get(task.kind):
            return await self._services.db.read(
                lambda tx: read(Turn(tx, learner, event, self._services, event.action))
            )
        return await CATALOGUE.tasks[task.kind](self._services, learner, event)

    async def perform(self, task: Task, event: Incoming) -> Callable[[Tx], None]:
        learner = await self._services.db.run(learner_with_id, task.learner_id)
        try:
            report = await self._work_on(task, learner, event)
        except Refusal as refusal:
            report = say_nothing if event.kind == Kind.JOB else partial(explain, refusal=refusal)

        def finish(tx: Tx) -> None:
            turn = Turn(tx, find(tx, event.who) or learner, event, self._services, event.action)
            turn.politely(report)

        return finish

    def apologise(self, tx: Tx, event: Incoming) -> None:
        if event.kind not in (Kind.JOB, Kind.TIMER):
            admission.tell(tx, event, "failed")

    def still_wanted(self, tx: Tx, message: Message) -> bool:
        return pushes.still_wanted(tx, message)

    def refused(self, tx: Tx, message: Outgoing, reason: str) -> None:
        for report in CATALOGUE.at(hooks.POST_REFUSED):
            report(tx, message.chat, reason)

    def unreachable(self, tx: Tx, message: Outgoing, reason: str = "") -> None:
        if message.fallback:
            outbox.queue(tx, message.fallback)
        presence.note_closed_chat(tx, message)
        for report in CATALOGUE.at(hooks.CHAT_CLOSED):
            report(tx, message.chat, reason)
