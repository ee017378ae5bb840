"""/plan, and its place in the morning push."""

import json
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.names import concept_name
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.wording import Wording
from core.agent.replies import json_in
from core.agent.tools import Done, Role
from core.chat import Button, Incoming, Kind, bold, italic, lines, paragraphs, shorten
from core.classroom.beliefs import GAP
from core.errors import Refusal
from core.focus import MINUTES_RANGE
from core.learners.model import Learner
from core.plan import day as planning
from core.plan import rules
from core.plan.day import CARDS, Block, Plan, Tick
from core.plan.goal import goal_set_by
from core.plan.track import track_of
from scheduler import pushes

routes = Routes()

_MARKS = {Tick.OPEN: "⬜", Tick.DONE: "✅", Tick.SKIPPED: "⏭", Tick.MOVED: "➡️"}
_WITH_BUTTONS = 4
_ARRANGE = (
    "Order these study blocks well, and give each a note of under ten words, in {language}, on what to do in "
    "it. Keep each subject's name and total minutes exactly. Reply only with JSON: "
    '{{"blocks": [{{"subject": ..., "minutes": ..., "note": ...}}]}}'
)

ARRANGE = Signal("arrange")


class TickBlock(Payload, name="plan.tick"):
    day: date
    position: int
    tick: Tick


class ReopenBlock(Payload, name="plan.reopen"):
    day: date


def name_of(t: Wording, block: Block) -> str:
    return {rules.REVIEW: t("block-review"), CARDS: t("todays-cards")}.get(block.subject, block.subject)


def _row(turn: Turn, plan: Plan, position: int) -> list[Button]:
    name = shorten(name_of(turn.t, plan.blocks[position]), 12)
    return [
        button(f"✅ {position + 1}. {name}", TickBlock(plan.day, position, Tick.DONE)),
        turn.button("block-skipped", TickBlock(plan.day, position, Tick.SKIPPED)),
        turn.button("block-moved", TickBlock(plan.day, position, Tick.MOVED)),
    ]


def _widest_gap(turn: Turn) -> str:
    tested = track_of(turn.tx, turn.learner.id).tested
    gaps = [name for name, belief in tested.items() if belief < GAP]
    return turn.t("plan-focus", name=concept_name(turn.t, min(gaps, key=tested.__getitem__))) if gaps else ""


def _show(turn: Turn, plan: Plan) -> None:
    t = turn.t
    listed = (
        lines(f"{_MARKS[b.tick]} {n}. {t('block', name=name_of(t, b), minutes=b.minutes)}", italic(b.note))
        for n, b in enumerate(plan.blocks, 1)
    )
    still_open = [position for position, block in enumerate(plan.blocks) if block.tick == Tick.OPEN]
    controls = []
    if still_open:
        _, longest = MINUTES_RANGE
        controls.append(
            turn.button("start-focus", command("focus", min(longest, plan.blocks[still_open[0]].minutes)))
        )
    if len(still_open) < len(plan.blocks):
        controls.append(turn.button("reopen", ReopenBlock(plan.day)))
    turn.show(
        paragraphs(
            bold(t("plan-title", done=plan.minutes(Tick.DONE), budget=plan.budget)),
            lines(*listed) or t("rest-day"),
            _widest_gap(turn),
            italic(t(f"plan-by-{plan.author}")),
        ),
        *(_row(turn, plan, position) for position in still_open[:_WITH_BUTTONS]),
        [*controls, turn.button("set-goal", command("goal"))],
    )


def _wants_a_model(turn: Turn) -> bool:
    return planning.is_worth_arranging(turn.tx, turn.learner) and turn.has_model


@routes.command("plan")
def show_plan(turn: Turn) -> None:
    if _wants_a_model(turn):
        turn.consult(ARRANGE)
    else:
        _show(turn, planning.settle(turn.tx, turn.learner))


@routes.job("night")
def prepare(turn: Turn) -> None:
    """Before the morning, so that the push never waits on a model."""
    if planning.is_likely_to_study(turn.learner, turn.today) and _wants_a_model(turn):
        turn.consult(ARRANGE)


@routes.job("morning", backs_off=True)
def join_the_push(turn: Turn) -> None:
    if goal_set_by(turn.tx, turn.learner.id) is None:
        return
    plan = planning.settle(turn.tx, turn.learner)
    if plan.minutes(Tick.OPEN):
        turn.push = turn.push and pushes.uncounted(turn.push, "plan")
        _show(turn, plan)


@routes.task(ARRANGE)
async def arrange(services: Services, learner: Learner, event: Incoming) -> Handler:
    drafted = await services.db.read(planning.draft, learner)
    subjects = [asdict(piece) for piece in drafted if piece.subject != rules.REVIEW]
    proposed = None
    if subjects and not await services.db.read(planning.current, learner):
        instructions = _ARRANGE.format(language=learner.language_name)
        said = await services.models.ask(
            learner, instructions, json.dumps(subjects, ensure_ascii=False), 20, as_json=True
        )
        proposed = json_in(said).get("blocks")

    def report(turn: Turn) -> None:
        # Against the plan as the rules would make it now: the goal or the day may have changed meanwhile.
        if arranged := rules.accepted(planning.draft(turn.tx, turn.learner), proposed):
            plan = planning.settle(turn.tx, turn.learner, arranged, "model")
        else:
            plan = planning.settle(turn.tx, turn.learner, None, "discarded" if subjects else "rules")
        if event.kind != Kind.JOB:
            _show(turn, plan)

    return report


def _todays(turn: Turn, day: date) -> Plan:
    plan = planning.current(turn.tx, turn.learner)
    if plan is None or plan.day != day:
        raise Refusal("stale-button")
    return plan


@routes.button(TickBlock)
def tick(turn: Turn, tap: TickBlock) -> None:
    _show(turn, planning.tick(turn.tx, _todays(turn, tap.day), tap.position, tap.tick))


@routes.button(ReopenBlock)
def reopen(turn: Turn, tap: ReopenBlock) -> None:
    _show(turn, planning.reopen_last(turn.tx, _todays(turn, tap.day)))


@routes.tool(specialists=(Role.SUPPORT, Role.PATH))
def todays_plan(turn: Turn) -> Any:
    """Today's study plan, block by block, and the learner's exam goal."""
    if plan := planning.current(turn.tx, turn.learner):
        blocks = list(plan.blocks)
    else:
        blocks = [Block(piece.subject, piece.minutes) for piece in planning.draft(turn.tx, turn.learner)]
    listed = [
        {"block": n, "subject": name_of(turn.t, b), "minutes": b.minutes, "state": b.tick}
        for n, b in enumerate(blocks, 1)
    ]
    goal = goal_set_by(turn.tx, turn.learner.id)
    return {"blocks": listed, "goal": goal and asdict(goal) | {"learner_id": None}}


@routes.tool(writes=True, specialists=(Role.PATH,))
def mark_block(
    turn: Turn, block: Annotated[int, Field(ge=1)], state: Literal["done", "skipped", "moved"]
) -> Done:
    """Tick a block of today's plan off, skip it, or move it to tomorrow."""
    position = block - 1
    before = planning.settle(turn.tx, turn.learner)
    planning.tick(turn.tx, before, position, Tick(state))
    marked = before.blocks[position]
    receipt = turn.t("labelled", label=name_of(turn.t, marked), value=turn.t(f"block-{state}"))
    return Done(receipt, {"day": str(before.day), "position": position, "old": marked.tick})


@routes.undoes(mark_block)
def restore_block(turn: Turn, day: str, position: int, old: str) -> None:
    planning.tick(
        turn.tx, planning.of_day(turn.tx, turn.learner.id, date.fromisoformat(day)), position, Tick(old)
    )
