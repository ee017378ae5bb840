"""/homework, and telling a pupil that some has been set."""

from bot.features.classes.sitting import go_on
from bot.features.links import StartSceneHomework
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.classroom import sittings, teaching
from core.classroom.store import Assignment, Homework
from core.errors import Refusal
from scheduler import pushes

routes = Routes()

_MOST_LISTED = 5


class StartHomework(Payload, name="homework.start"):
    homework_id: int


def _offer(turn: Turn, assignment: Assignment, homework: Homework) -> None:
    if homework.scene:
        told = turn.t("homework-scene", title=homework.title, day=turn.t.day(homework.due_day))
        turn.say(told, [turn.button("start", StartSceneHomework(homework.id))])
        return
    told = turn.t(
        "homework-set", title=homework.title, count=len(assignment.items), day=turn.t.day(homework.due_day)
    )
    turn.say(told, [turn.button("start", StartHomework(homework.id))])


@routes.command("homework")
def list_homework(turn: Turn) -> None:
    waiting = teaching.open_homework(turn.tx, turn.learner.id)
    if not waiting:
        raise Refusal("no-homework")
    for assignment, homework in waiting[:_MOST_LISTED]:
        _offer(turn, assignment, homework)


def _push(turn: Turn, *, reminds: bool) -> None:
    for assignment, homework in pushes.take_homework_to_push(turn.tx, turn.learner, reminds=reminds):
        _offer(turn, assignment, homework)


@routes.job("homework")
def deliver(turn: Turn) -> None:
    _push(turn, reminds=False)


@routes.job("noon", backs_off=True)
def remind(turn: Turn) -> None:
    _push(turn, reminds=True)


@routes.button(StartHomework)
def start(turn: Turn, tap: StartHomework) -> None:
    if not any(
        homework.id == tap.homework_id and not homework.scene
        for _, homework in teaching.open_homework(turn.tx, turn.learner.id)
    ):
        raise Refusal("no-homework")
    go_on(
        turn, sittings.begin_sitting(turn.tx, turn.learner.id, sittings.HOMEWORK, homework_id=tap.homework_id)
    )
