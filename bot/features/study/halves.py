"""An answer that is sent in two messages."""

from dataclasses import replace

from bot.features.study import verdicts
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.queues import tasks, timers
from core.quiz import answers, flow
from core.quiz.answers import Arrival
from core.quiz.store import Phase, Quiz

routes = Routes()

SECONDS_FOR_THE_REST = 20


class ThatsAll(Payload, name="half.all"):
    step: int


class RestIsLate(Payload, name="half.late"):
    learner_id: int
    step: int


def wait_for_the_rest(turn: Turn, quiz: Quiz) -> None:
    flow.keep_half(turn.tx, quiz, turn.event.text)
    late = RestIsLate(turn.learner.id, quiz.step)
    timers.set_timer(turn.tx, str(late), turn.event.chat, turn.tx.now + SECONDS_FOR_THE_REST)
    turn.say(turn.t("go-on"), [turn.button("thats-all", ThatsAll(quiz.step))], expects_text=True)


def _mark_the_half(turn: Turn, step: int) -> bool:
    quiz = flow.unfinished(turn.tx, turn.learner, turn.tx.now)
    if quiz is None or quiz.step != step or quiz.phase != Phase.ASKING or not quiz.item.half:
        return False
    studied = turn.card(quiz.item.card_id)
    arrival = Arrival(turn.tx.now)
    verdicts.report_answer(
        turn, *answers.take_typed(turn.tx, turn.learner, quiz, studied, quiz.item.half, arrival)
    )
    return True


@routes.button(ThatsAll, in_quiz=True)
def mark_on_tap(turn: Turn, tap: ThatsAll) -> None:
    if not _mark_the_half(turn, tap.step):
        raise Refusal("stale-button")


@routes.timer(RestIsLate)
def stop_waiting(tx: Tx, event: Incoming, timer: RestIsLate) -> None:
    """A timer has no learner, so a task takes it from here."""
    if flow.has_half(tx, timer.learner_id, timer.step):
        task = replace(event, action=str(timer.step))
        tasks.queue(
            tx, ThatsAll.name, f"half:for-{timer.learner_id}", timer.learner_id, task, tasks.MOST_IN_A_LANE
        )


@routes.task(ThatsAll)
async def mark_when_late(services: Services, learner: Learner, event: Incoming, asked: ThatsAll) -> Handler:
    return lambda turn: _mark_the_half(turn, asked.step)
