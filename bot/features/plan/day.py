"""/plan, and its place in the morning push."""

import json
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.features.plan.syllabus import outlook
from bot.names import concept_name
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.wording import Wording
from core.agent.replies import json_in
from core.agent.tools import Done, Role
from core.chat import Button, Incoming, Kind, Text, bold, italic, lines, paragraphs, shorten
from core.classroom.beliefs import GAP
from core.errors import Refusal
from core.focus import MINUTES_RANGE
from core.learners.model import Learner
from core.learners.purposes import Purpose
from core.plan import day as planning
from core.plan import rules, syllabus
from core.plan.blocks import Block, Tick, next_to_time
from core.plan.day import CARDS, Plan
from core.plan.forecast import forecasts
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
    return {rules.REVIEW: t("block-review"), rules.WORDS: t("block-words"), CARDS: t("todays-cards")}.get(
        block.subject, block.subject
    )


def work_in(t: Wording, block: Block) -> str:
    return t.listed(
        t("work-finishes", title=work.title) if work.finishes else work.title for work in block.work
    )


def _listed(turn: Turn, plan: Plan) -> list[Text]:
    t = turn.t
    carried = planning.carried_over(turn.tx, plan)
    with_a_syllabus = {task.subject for task in syllabus.of_learner(turn.tx, turn.learner.id)}
    listed: list[Text] = []
    for number, block in enumerate(plan.blocks, 1):
        titles = {(block.subject, work.title) for work in block.work}
        is_begun = block.tick == Tick.OPEN and block.focused
        length = t(
            "block",
            name=name_of(t, block),
            minutes=f"{block.focused}/{block.minutes}" if is_begun else block.minutes,
        )
        work = work_in(t, block) or (t("work-revise") if block.subject in with_a_syllabus else "")
        work = t("work-carried", work=work) if titles & carried else work
        carried -= titles
        listed.append(
            lines(
                f"{_MARKS[block.tick]} {number}. {length}",
                f"      {work}" if work else "",
                italic(block.note),
            )
        )
    return listed


def _row(turn: Turn, plan: Plan, position: int) -> list[Button]:
    name = shorten(name_of(turn.t, plan.blocks[position]), 12)
    return [
        button(
            turn.t("block-is-done", number=position + 1, name=name), TickBlock(plan.day, position, Tick.DONE)
        ),
        turn.button("block-skipped", TickBlock(plan.day, position, Tick.SKIPPED)),
        turn.button("block-moved", TickBlock(plan.day, position, Tick.MOVED)),
    ]


def _widest_gap(turn: Turn) -> str:
    tested = track_of(turn.tx, turn.learner.id).tested
    gaps = [name for name, belief in tested.items() if belief < GAP]
    return turn.t("plan-focus", name=concept_name(turn.t, min(gaps, key=tested.__getitem__))) if gaps else ""


def _show(turn: Turn, plan: Plan) -> None:
    t = turn.t
    still_open = [position for position, block in enumerate(plan.blocks) if block.tick == Tick.OPEN]
    outlooks = [outlook(turn, each) for each in forecasts(turn.tx, turn.learner)]
    is_for_an_exam = goal_set_by(turn.tx, turn.learner.id) or turn.learner.preferences.purpose == Purpose.EXAM
    controls = []
    if (timed := next_to_time(plan.blocks, "")) is not None:
        block = plan.blocks[timed]
        minutes = min(MINUTES_RANGE[1], block.minutes - block.focused)
        controls.append(button(f"{t('start-focus')} {timed + 1}", command("focus", minutes)))
    if any(plan.blocks[position].subject == rules.WORDS for position in still_open):
        controls.append(turn.button("study-words", command("words")))
    if len(still_open) < len(plan.blocks):
        controls.append(turn.button("reopen", ReopenBlock(plan.day)))
    turn.show(
        paragraphs(
            bold(t("plan-title", done=plan.done, budget=plan.budget)),
            lines(*_listed(turn, plan)) or t("rest-day"),
            lines(*outlooks) or (t("plan-has-no-chapters") if is_for_an_exam else ""),
            _widest_gap(turn),
            italic(t(f"plan-by-{plan.author}")),
        ),
        *(_row(turn, plan, position) for position in still_open[:_WITH_BUTTONS]),
        controls,
        [turn.button("chapters", command("syllabus")), turn.button("set-goal", command("goal"))],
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
    subjects = [asdict(piece) for piece in drafted if piece.subject not in rules.FIXED]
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
    plan = planning.brought_up_to_date(turn.tx, turn.learner)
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
        drafted = planning.blocks_of(planning.draft(turn.tx, turn.learner))
        blocks = list(planning.with_work(turn.tx, turn.learner.id, drafted))
    listed = [
        {"block": n, "subject": name_of(turn.t, b), "minutes": b.minutes, "state": b.tick}
        | ({"work": work_in(turn.t, b)} if b.work else {})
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
