"""Who teaches a group, and who is a pupil there."""

from core.classroom.store import Class, Pupil, classes, pupils
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group, members
from core.learners.model import Learner
from core.learners.store import find, find_owner, learners


def classes_taught_by(tx: Tx, learner_id: int) -> list[Class]:
    return classes.where(tx, classes.c.teacher_id == learner_id)


def enrol(tx: Tx, group: Group, learner: Learner) -> bool:
    """Whether they are now a pupil: the group is a class, and not their own."""
    class_ = classes.get(tx, group.id)
    if class_ is None or class_.teacher_id == learner.id:
        return False
    if not pupils.get(tx, group.id, learner.id):
        pupils.add(tx, Pupil(group.id, learner.id, tx.now))
    return True


def leave(tx: Tx, group: Group, learner: Learner) -> None:
    if not members.remove(tx, group.id, learner.id):
        raise Refusal("not-a-member")
    pupils.remove(tx, group.id, learner.id)


def keeper_of(tx: Tx, group: Group) -> Learner | None:
    """A manager who has been forgotten leaves it to the teacher, or else to the owner."""
    if manager := find(tx, group.manager):
        return manager
    if class_ := classes.get(tx, group.id):
        return learners.get(tx, class_.teacher_id)
    return find_owner(tx)
