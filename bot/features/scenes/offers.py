"""Scenes that others bring up: the evening push, a teacher and the tutor."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.features.links import StartScene, StartSceneHomework
from bot.features.scenes import opening, playing
from bot.features.study import moments
from bot.routing.payloads import button
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import Done
from core.chat import Button, italic, shorten
from core.classroom import assigning
from core.errors import Refusal
from core.scenes import choosing, play, store
from core.scenes.store import Part, Stage

routes = Routes()


@routes.on(moments.EVENING)
def offer_a_scene(turn: Turn) -> tuple[str, Button] | None:
    choice = choosing.for_the_evening(turn.tx, turn.learner, turn.services.scenes.all())
    if choice is None:
        return None
    title = choice.scene.title.read_in(turn.learner.language)
    return turn.t("scene-offer"), button(f"🎭 {shorten(title, 50)}", StartScene(choice.scene.key))


@routes.button(StartSceneHomework)
def start_homework(turn: Turn, tap: StartSceneHomework) -> None:
    """Always by the script, so that every pupil meets the same scene and the same judge."""
    waiting = [
        given for _, given in assigning.open_homework(turn.tx, turn.learner.id) if given.id == tap.homework_id
    ]
    if not waiting:
        raise Refusal("no-homework")
    scene = turn.services.scenes.require(waiting[0].scene)
    left = store.unfinished(turn.tx, turn.learner.id)
    if left and (left.part, left.scene) == (Part.HOMEWORK, scene.key):
        playing.say_line(turn, left)
        return
    rehearsal = play.opening(turn.learner, turn.tx.now, scene, Part.HOMEWORK)
    opening.begin(turn, rehearsal, italic(turn.t("scene-homework-terms")))


@routes.tool(writes=True)
def start_rehearsal(turn: Turn, situation: Annotated[str, Field(max_length=1500)] = "") -> Done:
    """Start a role-play, such as a stand-up or an interview. Give the situation in the learner's words."""
    opening.find(turn, situation)
    return Done(turn.t("scene-starting"), {"started": True})


@routes.undoes(start_rehearsal)
def drop_rehearsal(turn: Turn, started: bool) -> None:
    if rehearsal := playing.alone_in(turn):
        store.save(turn.tx, replace(rehearsal, stage=Stage.DROPPED))
