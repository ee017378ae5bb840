"""Who teaches a group, and who is a pupil there."""

from dataclasses import replace

from core.classroom import access, assigning, standings, teaching
from core.classroom.store import Class, Pupil, classes, co_teachers, former_pupils, places_of, pupils
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group, groups, members
from core.learners.model import Learner
from core.learners.store import find, find_owner, learners


def classes_led_by(tx: Tx, learner_id: int) -> list[Class]:
    return classes.where(tx, classes.c.teacher_id == learner_id)


def hand_over(tx: Tx, learner_id: int) -> None:
    """Each class that they lead goes to a co-teacher, if it has one."""
    for class_ in classes_led_by(tx, learner_id):
        if heirs := teaching.teacher_ids(tx, class_.group_id)[1:]:
            co_teachers.remove(tx, class_.group_id, heirs[0])
            classes.change(tx, class_, teacher_id=heirs[0], teacher_code="")


def groups_attended_by(tx: Tx, learner_id: int) -> list[Group]:
    return [groups.glance(tx, pupil.group_id) for pupil in places_of(tx, learner_id)]


def enrol(tx: Tx, group: Group, learner: Learner, full_name: str = "") -> bool:
    """Whether they are now a pupil: the group is a class, and not their own. Coming back loses nothing."""
    teachers = teaching.teacher_ids(tx, group.id)
    if not teachers or learner.id in teachers:
        return False
    known = pupils.get(tx, group.id, learner.id) or former_pupils.get(tx, group.id, learner.id)
    pupil = known or Pupil(group.id, learner.id, tx.now)
    pupil = pupils.put(tx, replace(pupil, full_name=full_name or pupil.full_name, shows_quiz_words=True))
    former_pupils.remove(tx, group.id, learner.id)
    standings.recount(tx, group.id, learner.id)
    assigning.catch_up(tx, group, pupil)
    return True


def unenrol(tx: Tx, group_id: int, learner_id: int) -> None:
    if pupil := pupils.get(tx, group_id, learner_id):
        former_pupils.put(tx, pupil)
        pupils.remove(tx, group_id, learner_id)


def leave(tx: Tx, group: Group, learner: Learner) -> None:
    if not members.remove(tx, group.id, learner.id):
        raise Refusal("not-a-member")
    if pupils.get(tx, group.id, learner.id):
        access.record_change(tx, learner.id, group.id, "pupil-left", "")
    unenrol(tx, group.id, learner.id)


def take_new_terms(tx: Tx, learner_id: int) -> bool:
    """Whether they had still to be told that a teacher now reads their quiz answers."""
    untold = (pupils.c.learner_id == learner_id, ~pupils.c.shows_quiz_words)
    return bool(pupils.set_where(tx, *untold, shows_quiz_words=True))


def keeper_of(tx: Tx, group: Group) -> Learner | None:
    """A manager who has been forgotten leaves it to the teacher, or else to the owner."""
    if manager := find(tx, group.manager):
        return manager
    if class_ := classes.get(tx, group.id):
        return learners.get(tx, class_.teacher_id)
    return find_owner(tx)
