"""A scene as homework. Each goal is an item, and the teacher sees the words that met it."""

from dataclasses import replace

from core.classroom import teaching
from core.classroom.store import Homework, Response, assignments, pupils_in, responses
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.scenes.script import Scene
from core.scenes.store import Part, Rehearsal

_COPIED = 0.5


def set_scene(tx: Tx, draft: Homework, scene: Scene) -> Homework:
    goals = {pupil.learner_id: tuple(scene.goals) for pupil in pupils_in(tx, draft.group_id)}
    if not goals:
        raise Refusal("class-is-empty")
    return teaching.hand_out(tx, replace(draft, scene=scene.key), goals)


def awaiting(tx: Tx, learner_id: int, scene: str) -> Homework | None:
    return next((given for _, given in teaching.open_homework(tx, learner_id) if given.scene == scene), None)


def hand_in(tx: Tx, learner: Learner, rehearsal: Rehearsal) -> float | None:
    """The score, or None if this was no homework or was not played to its end."""
    homework = awaiting(tx, learner.id, rehearsal.scene) if rehearsal.part == Part.HOMEWORK else None
    if homework is None or not rehearsal.is_whole:
        return None
    total = 0.0
    for goal, text in rehearsal.brief.goals.items():
        met = rehearsal.met.get(goal)
        score = 0.0 if met is None else _COPIED if met.is_copied else 1.0
        total += score
        item = f"s:{rehearsal.scene}:{goal}"
        question = f"🎭 {rehearsal.brief.title} · {text}"
        marked = Response(
            0,
            learner.id,
            homework.group_id,
            item,
            (),
            tx.now,
            question,
            met.quote if met else "—",
            score,
            0.0,
        )
        responses.add(tx, replace(marked, homework_id=homework.id))
    assignments.set(tx, homework.id, learner.id, done_day=learner.day(tx.now))
    return total
