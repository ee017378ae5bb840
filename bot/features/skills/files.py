"""/skills, and importing and exporting skills in chat."""

from collections.abc import Sequence
from functools import partial

from adapters.decks.cells import decode
from bot.features.skills.payloads import ExportSkills, PasteSkills, ReadSkillFile, SettleClash
from bot.features.skills.shelf import shelf_for, show_shelf
from bot.routing import forms, hooks, router
from bot.routing.declarations import Action, Manner
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Attachment, Incoming, Kind, shorten
from core.errors import Refusal
from core.groups import membership
from core.learners.model import Learner
from core.queues import pending
from core.queues.pending import Pending
from core.teaching import exchange, skills
from core.teaching.builtin import BUILT_IN, Skill
from core.teaching.exchange import OnClash

routes = Routes()

_PENDING = "skills"


@routes.command("skills", option="skill-file", for_groups=True)
def show(turn: Turn) -> None:
    place = turn.event.place
    group_id = 0
    if place and place.can_manage:
        group_id = membership.start_managing(turn.tx, turn.learner, turn.event.who, place).id
    if turn.argument:
        take_in(turn, turn.argument, PasteSkills(group_id))
    else:
        show_shelf(turn, shelf_for(turn, group_id))


@routes.form(PasteSkills, "ask-skill-file", manner=Manner(takes_material=True))
def take_in(turn: Turn, text: str, form: PasteSkills) -> None:
    exchange.read_skills(text)
    storable = text.encode(errors="ignore").decode()
    _go_on(
        turn, pending.hold(turn.tx, turn.learner.id, _PENDING, text=storable, scope=form.group_id, choices={})
    )


def receive(turn: Turn, group_id: int) -> None:
    assert turn.event.file
    exchange.check_skill_file(turn.event.file.name, turn.event.file.size)
    turn.later(ReadSkillFile(group_id))


@routes.accepts(PasteSkills, Kind.FILE)
def take_file(turn: Turn, form: PasteSkills) -> None:
    receive(turn, form.group_id)


@routes.on(hooks.CLAIM)
def claim_skill_file(turn: Turn) -> Action | None:
    event = turn.event
    is_named_so = event.kind == Kind.FILE and event.file and event.file.name.endswith(exchange.ENDING)
    return Action(partial(receive, group_id=0)) if is_named_so and not event.mentioned else None


def is_skill_text(text: str) -> bool:
    return text.lstrip("`json \n").startswith("{") and '"openmaic.' in text


@routes.on(hooks.SCREEN)
def notice_skill_text(turn: Turn) -> bool:
    if not is_skill_text(turn.event.text) or forms.is_last_opened(turn, PasteSkills):
        return False
    router.act(turn, Action(lambda turn: take_in(turn, turn.event.text, PasteSkills(0))))
    return True


def import_of(content: bytes, event: Incoming, group_id: int = 0) -> Handler:
    exchange.check_skill_file(event.file.name if event.file else "", len(content))
    text = decode(content)
    return lambda turn: take_in(turn, text, PasteSkills(group_id))


@routes.task(ReadSkillFile)
async def read_file(services: Services, learner: Learner, event: Incoming, asked: ReadSkillFile) -> Handler:
    return import_of(await services.fetch(event), event, asked.group_id)


def _ask_about(turn: Turn, undecided: Sequence[Skill], pending_id: int, settled: int) -> None:
    first = undecided[0]
    for_one = [turn.button(f"clash-{way}", SettleClash(pending_id, settled, way)) for way in OnClash]
    for_all = [
        turn.button(f"clash-all-{way}", SettleClash(pending_id, settled, way, "all")) for way in OnClash
    ]
    turn.show(
        turn.t("skill-clash", name=shorten(first.name, 60), id=shorten(first.key, 60), count=len(undecided)),
        for_one,
        for_all if len(undecided) > 1 else [],
    )


def _go_on(turn: Turn, held: Pending, tap: SettleClash | None = None) -> None:
    """Nothing is written until every clash has its answer."""
    shelf = shelf_for(turn, held.details["scope"])
    arriving = exchange.read_skills(held.details["text"])
    choices = dict(held.details["choices"])
    undecided = [skill for skill in exchange.clashes(turn.tx, shelf, arriving) if skill.key not in choices]
    if tap:
        decided = len(undecided) if tap.reach == "all" else 1
        choices |= {skill.key: tap.choice for skill in undecided[:decided]}
        undecided = undecided[decided:]
    if undecided:
        pending.amend(turn.tx, held, choices=choices)
        _ask_about(turn, undecided, held.id, len(choices))
    else:
        done = exchange.bring_in(turn.tx, shelf, arriving, choices)
        pending.release(turn.tx, held)
        show_shelf(turn, shelf, turn.t("skills-imported", **done))


@routes.button(SettleClash)
def decide(turn: Turn, tap: SettleClash) -> None:
    held = pending.held(turn.tx, turn.learner.id, _PENDING, tap.pending_id)
    if tap.settled != len(held.details["choices"]):
        raise Refusal("stale-button")
    _go_on(turn, held, tap)


@routes.button(ExportSkills)
def export(turn: Turn, tap: ExportSkills) -> None:
    shelf = shelf_for(turn, tap.group_id)
    if tap.skill_id:
        chosen = [skills.skill_on(turn.tx, shelf, tap.skill_id)]
    else:
        chosen = skills.own_skills(turn.tx, shelf) or list(BUILT_IN)
    file = Attachment(f"skills{exchange.ENDING}", exchange.write_skills(chosen, turn.tx.now).encode())
    turn.say(turn.t("skills-exported", count=len(chosen)), attachment=file)
