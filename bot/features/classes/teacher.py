"""/class and /console, and the nightly fitting of a class's questions."""

from bot.features.classes.digest import ShowDigest
from bot.features.classes.joining import AskToLeave
from bot.features.groups.channel import JOIN, place_of
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid, say_nothing
from bot.services import Services
from core.chat import Incoming, bold, lines, paragraphs, platform_of, shorten
from core.classroom import access, belonging, fitting, inviting, teaching
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.learners import codes
from core.learners.model import Learner

routes = Routes()

_MOST_BUTTONS = 20

REFIT = Signal("refit")
NAME_CLASS = Signal("class.new")


def way_in(services: Services, platform: str, code: str) -> str:
    """A link where the platform has them, and otherwise what to send."""
    link_for = services.links.get(platform)
    return link_for(code) if link_for else f"/start {code}"


@routes.form(NAME_CLASS, "ask-class-name")
def found_class(turn: Turn, title: str) -> None:
    group = inviting.found_class(turn.tx, turn.learner, title)
    class_ = teaching.class_of(turn.tx, group.id)
    turn.say(
        paragraphs(
            turn.t("class-founded", title=group.title),
            way_in(turn.services, platform_of(turn.event.chat), class_.pupil_code),
            "" if class_.admits or turn.services.settings.access == "open" else turn.t("link-is-for-members"),
        ),
        [turn.button("open-console", command("console"))],
    )


def _list_classes(turn: Turn) -> None:
    t = turn.t
    taught = teaching.groups_taught_by(turn.tx, turn.learner.id)
    attended = belonging.groups_attended_by(turn.tx, turn.learner.id)
    leaving = (button(t("leave-named", title=shorten(g.title, 30)), AskToLeave(g.id)) for g in attended)
    digests = (button(t("digest-of", title=shorten(g.title, 30)), ShowDigest(g.id)) for g in taught)
    turn.say(
        lines(
            t.labelled("classes-taught", t.listed(group.title for group in taught)) if taught else "",
            t.labelled("classes-attended", t.listed(group.title for group in attended)) if attended else "",
        )
        or t("how-to-teach"),
        *grid([*leaving, *digests][:_MOST_BUTTONS], 2),
        [
            turn.button("open-console", command("console")) if taught else None,
            turn.button("new-class", NAME_CLASS),
        ],
    )


@routes.command("class", for_groups=True)
def open_class(turn: Turn) -> None:
    if turn.event.place:
        _teach_the_group(turn)
    elif turn.argument:
        found_class(turn, turn.argument)
    else:
        _list_classes(turn)


def _teach_the_group(turn: Turn) -> None:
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
    if not (access.is_operator(turn.tx, turn.learner) or teaching.groups_taught_by(turn.tx, turn.learner.id)):
        raise Refusal("console-is-for-teachers")
    if not turn.services.settings.console:
        raise Refusal("console-is-off")
    link = console_link(turn.tx, turn.services, turn.learner)
    turn.say(lines(turn.t("console-link", minutes=access.LINK_SECONDS // 60), link))


@routes.job("night")
def refit_classes(turn: Turn) -> None:
    if belonging.classes_led_by(turn.tx, turn.learner.id):
        turn.later(REFIT)


@routes.task(REFIT)
async def refit(services: Services, learner: Learner, event: Incoming) -> Handler:
    for class_ in await services.db.run(belonging.classes_led_by, learner.id):
        await fitting.refit(services.db, class_.group_id)
    return say_nothing
