"""A scene as homework. Each goal is an item, and the teacher sees the words that met it."""

from dataclasses import replace

from core.classroom import assigning, markbook
from core.classroom.items import SCENE_GOAL
from core.classroom.store import Homework, Response, assignments
from core.db.engine import Tx
from core.learners.model import Learner
from core.scenes.script import Scene
from core.scenes.store import Exchange, Part, Rehearsal

_COPIED = 0.5


def set_scene(tx: Tx, draft: Homework, scene: Scene) -> Homework:
    return assigning.hand_out(tx, replace(draft, scene=scene.key, items=tuple(scene.goals)))


def _awaiting(tx: Tx, learner_id: int, scene: str) -> Homework | None:
    return next((given for _, given in assigning.open_homework(tx, learner_id) if given.scene == scene), None)


def _tries_for(goal: str, rehearsal: Rehearsal, scene: Scene | None) -> list[Exchange]:
    def offers_it(exchange: Exchange) -> bool:
        beat = scene.turns.get(exchange.beat) if scene else None
        return beat is not None and any(move.goal == goal for move in beat.moves)

    return list(filter(offers_it, rehearsal.exchanges))


def _response(tx: Tx, homework: Homework, rehearsal: Rehearsal, scene: Scene | None, goal: str) -> Response:
    """A goal may have been lost only because the script did not understand. The teacher decides those."""
    met = rehearsal.met.get(goal)
    tries = [] if goal in rehearsal.own_goals else _tries_for(goal, rehearsal, scene)
    said = [text for exchange in tries for text in (*exchange.missed, exchange.reply) if text]
    return Response(
        0,
        rehearsal.learner_id,
        homework.group_id,
        item=f"{SCENE_GOAL}{rehearsal.scene}:{goal}",
        concepts=(),
        at=tx.now,
        question=f"🎭 {rehearsal.brief.title} · {rehearsal.brief.goals[goal]}",
        answer=" / ".join(dict.fromkeys(said)) or (met.quote if met else "—"),
        auto_score=0.0 if met is None else _COPIED if met.is_copied else 1.0,
        guess=0.0,
        doubtful=any(exchange.missed for exchange in tries),
        homework_id=homework.id,
    )


def hand_in(tx: Tx, learner: Learner, rehearsal: Rehearsal, scene: Scene | None) -> list[Response]:
    """There are none if this was no homework, or was not played to its end."""
    homework = _awaiting(tx, learner.id, rehearsal.scene) if rehearsal.part == Part.HOMEWORK else None
    if homework is None or not rehearsal.is_whole:
        return []
    assignments.set(tx, homework.id, learner.id, done_day=learner.day(tx.now))
    return [
        markbook.enter(tx, _response(tx, homework, rehearsal, scene, goal)) for goal in rehearsal.brief.goals
    ]
