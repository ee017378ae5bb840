"""/class, /console and /homework."""

from bot.commands import tests
from bot.commands.group_setup import place_of
from bot.registry import button, command, job, task
from bot.services import Services
from bot.stage import Stage
from bot.turn import Handler, Turn
from core.chat import Incoming, bold, lines, paragraphs, shorten
from core.classroom import access, sittings, teaching
from core.classroom.store import Assignment, Homework, assignments, classes, places_of
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.learners import codes
from core.learners.model import Learner


@command("class")
def open_class(turn: Turn) -> None:
    place = place_of(turn)
    group = membership.start_managing(turn.tx, turn.learner, turn.event.who, place)
    if not group.is_open:
        raise Refusal("no-group-here")
    teaching.open_class(turn.tx, group, turn.learner)
    stage = Stage(turn.tx, group)
    stage.say(
        paragraphs(bold(stage.t("class-opened", name=shorten(turn.event.name, 40))), stage.t("class-terms")),
        [stage.button("join-class", "group join")],
    )
    turn.say(turn.t("you-teach", title=group.title))


def console_link(tx: Tx, services: Services, learner: Learner) -> str:
    code = codes.issue(tx, codes.Purpose.CONSOLE, learner.id, access.LINK_SECONDS)
    return f"{services.console_url}/admin/enter?code={code}"


@command("console")
def console(turn: Turn) -> None:
    if turn.event.place:
        raise Refusal("console-in-private")
    if not (
        access.is_operator(turn.tx, turn.learner)
        or classes.count(turn.tx, classes.c.teacher_id == turn.learner.id)
    ):
        raise Refusal("console-is-for-teachers")
    if not turn.services.settings.console:
        raise Refusal("console-is-off")
    turn.say(
        lines(
            turn.t("console-link", minutes=access.LINK_SECONDS // 60),
            console_link(turn.tx, turn.services, turn.learner),
        )
    )


def _offer(turn: Turn, assignment: Assignment, homework: Homework) -> None:
    told = turn.t(
        "homework-set", title=homework.title, count=len(assignment.items), day=turn.t.day(homework.due_day)
    )
    turn.say(told, [turn.button("start", "homework.start", homework.id)])


@command("homework")
def list_homework(turn: Turn) -> None:
    if not (waiting := teaching.open_homework(turn.tx, turn.learner.id)):
        raise Refusal("no-homework")
    for assignment, homework in waiting[:5]:
        _offer(turn, assignment, homework)


@job("homework")
def deliver(turn: Turn) -> None:
    for assignment, homework in teaching.open_homework(turn.tx, turn.learner.id):
        if not assignment.told:
            _offer(turn, assignments.change(turn.tx, assignment, told=True), homework)


@job("noon", backs_off=True)
def remind(turn: Turn) -> None:
    for assignment, homework in teaching.open_homework(turn.tx, turn.learner.id):
        if homework.due_day == turn.today or not assignment.told:
            _offer(turn, assignments.change(turn.tx, assignment, told=True), homework)


@button("homework.start")
def start(turn: Turn) -> None:
    if not any(
        homework.id == turn.number() for _, homework in teaching.open_homework(turn.tx, turn.learner.id)
    ):
        raise Refusal("no-homework")
    tests.go_on(
        turn, sittings.begin_sitting(turn.tx, turn.learner.id, sittings.HOMEWORK, homework_id=turn.number())
    )


@job("night")
def refit_classes(turn: Turn) -> None:
    if classes.count(turn.tx, classes.c.teacher_id == turn.learner.id):
        turn.later("refit")


@task("refit")
async def refit(services: Services, learner: Learner, event: Incoming) -> Handler:
    for class_ in await services.db.run(classes.where, classes.c.teacher_id == learner.id):
        await teaching.refit(services.db, class_.group_id)
    return lambda turn: None


@job("ordered-step")
def offer_ordered_step(turn: Turn) -> None:
    if any(pupil.ordered_step for pupil in places_of(turn.tx, turn.learner.id)):
        turn.say(turn.t("chosen-by-teacher"), [turn.button("next-step", "path.next")])
