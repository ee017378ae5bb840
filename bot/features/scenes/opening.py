"""/rehearse: choosing a scene, or making one from the learner's own situation."""

import asyncio
import math
from dataclasses import replace

from bot import suggestions
from bot.features.groups.channel import take_part
from bot.features.links import StartScene
from bot.features.models.usage import introduce_shared_model
from bot.features.scenes import channel, playing, view
from bot.features.scenes.counterpart import ask_model
from bot.features.scenes.payloads import BROWSE, DESCRIBE, ListScenes
from bot.names import kind_names
from bot.routing import hooks, router
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from core.agent.screening import without_keys
from core.chat import Incoming, Kind, Text, italic, lines, paragraphs, shorten
from core.errors import Refusal
from core.groups import membership
from core.groups.store import Group
from core.learners.model import Learner
from core.requests.understanding import asks_to_rehearse
from core.scenes import choosing, duets, improvising, play, store
from core.scenes.script import KINDS, Scene
from core.scenes.store import Part, Rehearsal

routes = Routes()

_MOST_LISTED = 20


class FindScene(Payload, name="scene-find"):
    is_their_own: bool  # They have asked for no ready-made scene.
    request: str


def begin(turn: Turn, rehearsal: Rehearsal, *notices: Text, has_briefing: bool = True) -> None:
    router.interrupt(turn)
    earlier = store.latest(turn.tx, turn.learner.id, 1)
    rehearsal = store.begin(turn.tx, rehearsal)
    shared = introduce_shared_model(turn) if rehearsal.improvises else ""
    how = "" if earlier else turn.t("scene-how")
    is_a_choice = has_briefing and rehearsal.part == Part.SOLO and not rehearsal.is_harder
    if text := paragraphs(
        view.briefing(turn.t, rehearsal.brief) if has_briefing else "",
        lines(*notices, italic(how), italic(shared)),
    ):
        turn.say(text, [turn.button("scene-others", BROWSE) if is_a_choice else None], expects_text=True)
    playing.say_line(turn, rehearsal)


def _group_here(turn: Turn) -> Group | None:
    group = membership.group_at(turn.tx, turn.event.place.group) if turn.event.place else None
    return group if group and group.is_open else None


def _start(turn: Turn, scenes: list[Scene], notice: str = "") -> None:
    choice = choosing.for_cards(turn.tx, turn.learner, scenes)
    rehearsal = play.opening(turn.learner, turn.tx.now, choice.scene, Part.SOLO)
    cards = turn.t("scene-cards", count=len(choice.cards)) if choice.cards else ""
    begin(turn, replace(rehearsal, improvises=turn.has_model), cards, italic(notice))


def _start_here(turn: Turn, scenes: list[Scene], notice: str = "") -> None:
    """In a study channel, it is an invitation to another member."""
    group = _group_here(turn)
    if group is None:
        _start(turn, scenes, notice)
        return
    take_part(turn, group)
    scene = choosing.for_cards(turn.tx, turn.learner, scenes).scene
    channel.post_invitation(turn, duets.invite(turn.tx, group, turn.learner, scene), scene)
    turn.confirm(turn.t("duet-invited"))


def find(turn: Turn, request: str, *, is_their_own: bool = False) -> None:
    if len(request) > improvising.LONGEST_SITUATION:
        raise Refusal("too-long", limit=improvising.LONGEST_SITUATION)
    turn.consult(FindScene(is_their_own, without_keys(request)))


@routes.command("rehearse", option="scene", suggest=suggestions.scenes)
def rehearse(turn: Turn) -> None:
    left = playing.alone_in(turn, within=math.inf)
    if turn.argument:
        find(turn, turn.argument)
    elif left and left.exchanges and not _group_here(turn):
        told = paragraphs(view.briefing(turn.t, left.brief), italic(turn.t("scene-resumed")))
        turn.say(told, [turn.button("scene-others", BROWSE)], expects_text=True)
        playing.say_line(turn, left)
    else:
        _start_here(turn, turn.services.scenes.all())


@routes.on(hooks.UNCLAIMED)
def take_request(turn: Turn) -> bool:
    """Ahead of the tutor, which would only talk about rehearsing."""
    if turn.event.kind != Kind.TEXT or not asks_to_rehearse(turn.event.text):
        return False
    find(turn, turn.event.text)
    return True


async def _invented(services: Services, learner: Learner, situation: str) -> Rehearsal | None:
    level = await services.db.run(lambda tx: choosing.level_of(tx, learner.id, is_harder=False))
    instructions = improvising.SETTING_UP.format(level=level, language=learner.language_name)
    said = await ask_model(services, learner, instructions, situation)
    return improvising.set_up(said, learner, services.db.clock.now(), level)


@routes.task(FindScene)
async def find_scene(services: Services, learner: Learner, event: Incoming, asked: FindScene) -> Handler:
    scenes = services.scenes.all()
    likeness = await asyncio.to_thread(services.text_models.likeness_at_hand)
    fitting = await asyncio.to_thread(choosing.fitting, asked.request, scenes, kind_names, likeness)
    is_their_own = asked.is_their_own or not fitting.is_exact
    has_model = await services.db.run(services.models.serves, learner)
    if (
        is_their_own
        and has_model
        and not event.place
        and (own := await _invented(services, learner, asked.request))
    ):
        return lambda turn: begin(turn, own)

    def start(turn: Turn) -> None:
        nearest = turn.t("scene-nearest" if fitting.scenes else "scene-none-like-it")
        why = turn.t("scene-model-failed" if has_model else "scene-needs-model")
        _start_here(turn, fitting.scenes or scenes, f"{nearest} {why}" if is_their_own else "")

    return start


@routes.button(StartScene)
def start_chosen(turn: Turn, tap: StartScene) -> None:
    _start(turn, [turn.services.scenes.require(tap.key)])


@routes.button(BROWSE)
def browse(turn: Turn) -> None:
    offered = {scene.kind for scene in turn.services.scenes.all()}
    kinds = [button(turn.t(f"scene-kind-{kind}"), ListScenes(kind)) for kind in KINDS if kind in offered]
    turn.say(turn.t("scene-which"), *grid(kinds, 3), [turn.button("scene-own", DESCRIBE)])


@routes.button(ListScenes)
def list_scenes(turn: Turn, tap: ListScenes) -> None:
    played = {
        rehearsal.scene for rehearsal in store.latest(turn.tx, turn.learner.id, 100) if rehearsal.is_whole
    }
    buttons = [
        button(
            "✓ " * (scene.key in played) + shorten(scene.title.read_in(turn.learner.language), 60),
            StartScene(scene.key),
        )
        for scene in turn.services.scenes.all()
        if scene.kind == tap.kind
    ][-_MOST_LISTED:]
    turn.show(turn.t(f"scene-kind-{tap.kind}"), *grid(buttons, 1), [turn.button("previous-page", BROWSE)])


@routes.form(DESCRIBE, "scene-describe", manner=Manner(takes_material=True))
def describe(turn: Turn, text: str) -> None:
    find(turn, text, is_their_own=True)
