"""/homework, and telling a pupil that some has been set."""

from bot.features.classes import marks
from bot.features.classes.own_work import StartWork
from bot.features.classes.sitting import go_on
from bot.features.links import StartSceneHomework
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.chat import bold, lines, paragraphs
from core.classroom import assigning, sittings
from core.classroom.homework import Work, latest_done
from core.classroom.store import Assignment, Homework, Medium
from core.errors import Refusal
from scheduler import pushes

routes = Routes()

_MOST_LISTED = 5


class StartHomework(Payload, name="homework.start"):
    homework_id: int


class ListHomework(Payload, name="homework.list"):
    skip: int


def _offer(turn: Turn, assignment: Assignment, homework: Homework) -> None:
    about = {"title": homework.title, "day": turn.t.day(homework.due_day)}
    start: Payload
    if homework.scene:
        told = turn.t("homework-scene", **about)
        start = StartSceneHomework(homework.id)
    elif homework.medium == Medium.ITEMS:
        told = turn.t("homework-set", count=len(assignment.items), **about)
        start = StartHomework(homework.id)
    else:
        told = turn.t(f"homework-is-{homework.medium}", **about)
        start = StartWork(homework.id)
    overdue = turn.t("homework-overdue") if homework.due_day < turn.today else ""
    turn.say(lines(told, overdue), [turn.button("start", start)])


def _offer_some(turn: Turn, waiting: list[tuple[Assignment, Homework]], skip: int = 0) -> None:
    end = skip + _MOST_LISTED
    for assignment, homework in waiting[skip:end]:
        _offer(turn, assignment, homework)
    if more := len(waiting[end:]):
        turn.say(turn.t("more-homework", count=more), [turn.button("next-page", ListHomework(end))])


@routes.button(ListHomework)
def list_more(turn: Turn, tap: ListHomework) -> None:
    waiting = assigning.open_homework(turn.tx, turn.learner.id)
    if not waiting:
        raise Refusal("no-homework")
    _offer_some(turn, waiting, tap.skip if tap.skip < len(waiting) else 0)


def _result(turn: Turn, work: Work) -> str:
    earned = ["{:g}/{:g}".format(*work.earned)] if work.earned else []
    waiting = [turn.t("still-to-be-marked")] if work.marks.waiting else []
    return " · ".join([f"• {work.homework.title}", *earned, *waiting])


@routes.command("homework")
def list_homework(turn: Turn) -> None:
    if news := marks.take_news(turn.tx, turn.t, turn.learner.id):
        turn.say(news)
    results = [_result(turn, work) for work in latest_done(turn.tx, turn.learner.id, _MOST_LISTED)]
    done = lines(bold(turn.t("homework-handed-in")), *results) if results else ""
    waiting = assigning.open_homework(turn.tx, turn.learner.id)
    if told := paragraphs(done, "" if waiting else turn.t("no-homework")):
        turn.say(told)
    _offer_some(turn, waiting)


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
        homework.id == tap.homework_id and not (homework.scene or homework.task)
        for _, homework in assigning.open_homework(turn.tx, turn.learner.id)
    ):
        raise Refusal("no-homework")
    go_on(
        turn, sittings.begin_sitting(turn.tx, turn.learner.id, sittings.HOMEWORK, homework_id=tap.homework_id)
    )
