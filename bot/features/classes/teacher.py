"""/class and /console, and the nightly fitting of a class's questions."""

from bot.features.groups.channel import JOIN, place_of
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Signal
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, say_nothing
from bot.services import Services
from core.chat import Incoming, bold, lines, paragraphs, shorten
from core.classroom import access, belonging, teaching
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.learners import codes
from core.learners.model import Learner

routes = Routes()

REFIT = Signal("refit")


@routes.command("class", for_groups=True)
def open_class(turn: Turn) -> None:
    group = membership.start_managing(turn.tx, turn.learner, turn.event.who, place_of(turn))
    if not group.is_open:
        raise Refusal("no-group-here")
    teaching.open_class(turn.tx, group, turn.learner)
    chat = GroupChat(turn.tx, group)
    chat.say(
        paragraphs(bold(chat.t("class-opened", name=shorten(turn.event.name, 40))), chat.t("class-terms")),
        [chat.button("join-class", JOIN)],
    )
    turn.say(turn.t("you-teach", title=group.title))


def console_link(tx: Tx, services: Services, learner: Learner) -> str:
    code = codes.issue(tx, codes.Purpose.CONSOLE, learner.id, access.LINK_SECONDS)
    return f"{services.console_url}/admin/enter?code={code}"


@routes.command("console")
def console(turn: Turn) -> None:
    if turn.event.place:
        raise Refusal("console-in-private")
    if not (
        access.is_operator(turn.tx, turn.learner) or belonging.classes_taught_by(turn.tx, turn.learner.id)
    ):
        raise Refusal("console-is-for-teachers")
    if not turn.services.settings.console:
        raise Refusal("console-is-off")
    link = console_link(turn.tx, turn.services, turn.learner)
    turn.say(lines(turn.t("console-link", minutes=access.LINK_SECONDS // 60), link))


@routes.job("night")
def refit_classes(turn: Turn) -> None:
    if belonging.classes_taught_by(turn.tx, turn.learner.id):
        turn.later(REFIT)


@routes.task(REFIT)
async def refit(services: Services, learner: Learner, event: Incoming) -> Handler:
    for class_ in await services.db.run(belonging.classes_taught_by, learner.id):
        await teaching.refit(services.db, class_.group_id)
    return say_nothing
