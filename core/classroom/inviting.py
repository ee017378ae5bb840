"""A class that needs no group, and the links that bring pupils and co-teachers into any class."""

import secrets
from typing import NamedTuple

from core.cards import starter
from core.cards.model import checked_side
from core.classroom import access, belonging, teaching
from core.classroom.store import Class, CoTeacher, classes, co_teachers
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.groups.store import Group, groups
from core.learners import preferences
from core.learners.codes import INVITE_DAYS
from core.learners.model import Learner

PREFIX = "class_"
MOST_CLASSES = 30
_NO_CHAT = "class:#"


class Invitation(NamedTuple):
    class_: Class
    group: Group
    is_to_teach: bool


def _new_code() -> str:
    return PREFIX + secrets.token_hex(10)


def checked_title(title: str) -> str:
    return checked_side(title, "class-needs-name")[:60]


def has_chat(group: Group) -> bool:
    return not group.chat.startswith(_NO_CHAT)


def renew_link(tx: Tx, group_id: int, teacher: Learner) -> Class:
    """The old one stops working."""
    class_ = teaching.taught_by(tx, teacher.id, group_id)
    admits = class_.admits or access.is_operator(tx, teacher)
    return classes.change(tx, class_, pupil_code=_new_code(), admits=admits)


def found_class(tx: Tx, teacher: Learner, title: str) -> Group:
    """Asked for twice, it is the same class."""
    title = checked_title(title)
    if not teacher.zone:
        raise Refusal("class-needs-zone")
    taught = teaching.groups_taught_by(tx, teacher.id)
    if same := next((group for group in taught if group.title == title and not has_chat(group)), None):
        return same
    if len(taught) >= MOST_CLASSES:
        raise Refusal("too-many-classes", limit=MOST_CLASSES)
    chat = _NO_CHAT + secrets.token_hex(8)
    group = groups.add(
        tx, Group(0, chat, title, teacher.language, teacher.zone, starter.install(tx).id, "", 0)
    )
    teaching.open_class(tx, group, teacher)
    renew_link(tx, group.id, teacher)
    return group


def invite_co_teacher(tx: Tx, group_id: int, teacher: Learner) -> Class:
    class_ = teaching.led_by(tx, teacher.id, group_id)
    return classes.change(
        tx,
        class_,
        teacher_code=_new_code(),
        teacher_code_until=tx.now + INVITE_DAYS * 86400,
        admits=class_.admits or access.is_operator(tx, teacher),
    )


def dismiss_co_teacher(tx: Tx, group_id: int, teacher: Learner, co_teacher_id: int) -> None:
    """A co-teacher may only dismiss themself."""
    if co_teacher_id != teacher.id:
        teaching.led_by(tx, teacher.id, group_id)
    co_teachers.remove(tx, group_id, co_teacher_id)


def invitation_with(tx: Tx, code: str) -> Invitation | None:
    if not code.startswith(PREFIX):
        return None
    to_teach = (classes.c.teacher_code == code) & (classes.c.teacher_code_until >= tx.now)
    class_ = classes.first(tx, (classes.c.pupil_code == code) | to_teach)
    if class_ is None:
        return None
    return Invitation(class_, groups.require(tx, class_.group_id), code != class_.pupil_code)


def require_invitation(tx: Tx, code: str) -> Invitation:
    if invitation := invitation_with(tx, code):
        return invitation
    raise Refusal("bad-class-link")


def join_as_pupil(tx: Tx, group: Group, learner: Learner, name: str, full_name: str) -> Learner:
    """Unlike joining a channel, this is asking for the day's cards in private."""
    if not learner.zone:
        learner = preferences.set_zone(tx, learner, group.zone)
    learner = membership.join(tx, group, learner, name)
    belonging.enrol(tx, group, learner, full_name)
    return learner


def join_as_teacher(tx: Tx, invitation: Invitation, learner: Learner) -> Learner:
    group = invitation.group
    classes.change(tx, invitation.class_, teacher_code="")
    belonging.unenrol(tx, group.id, learner.id)
    co_teachers.put(tx, CoTeacher(group.id, learner.id))
    access.record_change(tx, learner.id, group.id, "co-teacher-joined", "")
    return teaching.in_zone_of(tx, group, learner)


def linked_classes(tx: Tx) -> list[tuple[Class, Group]]:
    """For the operator, who chooses whose links admit newcomers."""
    linked = classes.where(tx, (classes.c.pupil_code != "") | (classes.c.teacher_code != ""))
    return [(class_, groups.require(tx, class_.group_id)) for class_ in linked]


def rename_class(tx: Tx, group: Group, title: str) -> Group:
    return groups.change(tx, groups.require(tx, group.id), title=checked_title(title))
