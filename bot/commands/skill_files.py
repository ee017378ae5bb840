"""Importing and exporting teaching skills in chat."""

from adapters.decks.cells import decode
from bot.commands.skills import shelf_for, show_shelf, tapped_skill
from bot.registry import button, form, task
from bot.services import Services
from bot.turn import Handler, Turn
from core.chat import Attachment, Incoming, shorten
from core.errors import Refusal
from core.learners.model import Learner
from core.queues import pending
from core.queues.pending import Pending
from core.teaching import exchange, skills
from core.teaching.builtin import BUILT_IN
from core.teaching.exchange import OnClash


def is_skill_text(text: str) -> bool:
    return text.lstrip("`json \n").startswith("{") and '"openmaic.' in text


def receive(turn: Turn, group_id: int) -> None:
    assert turn.event.file
    exchange.check_skill_file(turn.event.file.name, turn.event.file.size)
    turn.later("import-skills", str(group_id))


@task("import-skills")
async def read_file(services: Services, learner: Learner, event: Incoming) -> Handler:
    content = await services.fetch(event)
    exchange.check_skill_file(event.file.name if event.file else "", len(content))
    text = decode(content)

    def report(turn: Turn) -> None:
        turn.argument = turn.argument or "0"
        take_in(turn, text)

    return report


@form("skill.paste", lambda turn: turn.t("ask-skill-file"))
def take_in(turn: Turn, text: str) -> None:
    exchange.read_skills(text)
    _go_on(
        turn,
        pending.hold(
            turn.tx,
            turn.learner.id,
            "skills",
            text=text.encode(errors="ignore").decode(),
            scope=turn.number(),
            choices={},
        ),
    )


def _go_on(turn: Turn, held: Pending, choice: str = "", for_all: bool = False) -> None:
    """Nothing is written until every clash has its answer."""
    shelf, arriving = shelf_for(turn, held.details["scope"]), exchange.read_skills(held.details["text"])
    choices = dict(held.details["choices"])
    undecided = [skill for skill in exchange.clashes(turn.tx, shelf, arriving) if skill.key not in choices]
    if choice:
        decided = len(undecided) if for_all else 1
        choices, undecided = (
            choices | {skill.key: choice for skill in undecided[:decided]},
            undecided[decided:],
        )
    if not undecided:
        done = exchange.bring_in(turn.tx, shelf, arriving, choices)
        pending.pending.remove(turn.tx, held.id)
        show_shelf(turn, shelf, turn.t("skills-imported", **done))
        return
    pending.pending.change(turn.tx, held, details=held.details | {"choices": choices})
    step = (held.id, len(choices))
    turn.show(
        turn.t(
            "skill-clash",
            name=shorten(undecided[0].name, 60),
            id=shorten(undecided[0].key, 60),
            count=len(undecided),
        ),
        [turn.button(f"clash-{way}", "skill.clash", *step, way) for way in OnClash],
        [
            turn.button(f"clash-all-{way}", "skill.clash", *step, way, "all")
            for way in OnClash
            if len(undecided) > 1
        ],
    )


@button("skill.clash")
def decide(turn: Turn) -> None:
    held = pending.held(turn.tx, turn.learner.id, "skills", turn.number())
    if turn.number(1) != len(held.details["choices"]) or turn.part(2) not in list(OnClash):
        raise Refusal("stale-button")
    _go_on(turn, held, turn.part(2), turn.part(3) == "all")


@button("skill.export")
def export(turn: Turn) -> None:
    shelf = shelf_for(turn, turn.number())
    chosen = (
        [tapped_skill(turn)[1]]
        if turn.number(1, signed=True)
        else skills.own_skills(turn.tx, shelf) or list(BUILT_IN)
    )
    file = Attachment(f"skills{exchange.ENDING}", exchange.write_skills(chosen, turn.tx.now).encode())
    turn.say(turn.t("skills-exported", count=len(chosen)), attachment=file)
