"""Coming into a class by its link, as a pupil or a co-teacher, and leaving it."""

from bot.features.models.usage import times_and_services
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.chat import bold, paragraphs, shorten
from core.classroom import belonging, inviting, teaching
from core.errors import Refusal
from core.groups import membership
from core.learners.store import learner_with_id
from scheduler import pushes

routes = Routes()


class JoinClass(Payload, name="class.join"):
    code: str


class AskToLeave(Payload, name="class.leaving"):
    group_id: int


class LeaveClass(Payload, name="class.leave"):
    group_id: int


def _invitation(turn: Turn, code: str) -> inviting.Invitation:
    invitation = inviting.require_invitation(turn.tx, code)
    if turn.learner.id in teaching.teacher_ids(turn.tx, invitation.group.id):
        raise Refusal("you-teach", title=invitation.group.title)
    return invitation


def offer(turn: Turn) -> None:
    """The class whose code follows the command. Nobody joins before they have read the terms."""
    invitation = _invitation(turn, turn.argument)
    teacher = learner_with_id(turn.tx, invitation.class_.teacher_id)
    about = {"title": invitation.group.title, "name": shorten(teacher.name, 40)}
    if invitation.is_to_teach:
        turn.say(turn.t("invited-to-teach", **about), [turn.button("teach-it", JoinClass(turn.argument))])
        return
    told = paragraphs(bold(turn.t("invited-to-class", **about)), turn.t("class-terms"))
    turn.say(told, [turn.button("join-class", JoinClass(turn.argument))])


@routes.button(JoinClass)
def join(turn: Turn, tap: JoinClass) -> None:
    invitation = _invitation(turn, tap.code)
    group = invitation.group
    t = turn.t
    if invitation.is_to_teach:
        turn.learner = inviting.join_as_teacher(turn.tx, invitation, turn.learner)
        turn.say(t("you-teach", title=group.title), [turn.button("open-console", command("console"))])
        return
    turn.learner = inviting.join_as_pupil(turn.tx, group, turn.learner, turn.event.name, turn.event.full_name)
    turn.say(
        paragraphs(bold(t("joined-class", title=group.title)), times_and_services(turn, with_zone=True)),
        [turn.button("todays-cards", command("learn")), turn.button("change-times", command("settings"))],
    )


@routes.button(AskToLeave)
def ask_to_leave(turn: Turn, tap: AskToLeave) -> None:
    membership.require_member(turn.tx, tap.group_id, turn.learner.id)
    title = membership.with_id(turn.tx, tap.group_id).title
    turn.show(
        turn.t("confirm-leave-class", title=title),
        [turn.button("leave-class", LeaveClass(tap.group_id)), turn.cancel_button()],
    )


@routes.button(LeaveClass)
def leave(turn: Turn, tap: LeaveClass) -> None:
    membership.require_member(turn.tx, tap.group_id, turn.learner.id)
    belonging.leave(turn.tx, membership.with_id(turn.tx, tap.group_id), turn.learner)
    turn.show(turn.t("left-class"))


@routes.job("noon")
def tell_new_terms(turn: Turn) -> None:
    if pushes.is_time_to_tell(turn.learner, turn.tx.now) and belonging.take_new_terms(
        turn.tx, turn.learner.id
    ):
        turn.push = None  # It must not be dropped on its way.
        turn.say(paragraphs(bold(turn.t("class-terms-changed")), turn.t("class-terms")))
