"""/plan, and its place in the morning push."""

import json
from dataclasses import asdict, replace

from bot.names import concept_name
from bot.registry import button, command, job, task
from bot.services import Services
from bot.turn import Handler, Turn
from bot.wording import Wording
from core.agent.replies import json_in
from core.chat import Button, Incoming, Kind, bold, italic, lines, paragraphs, shorten
from core.classroom.beliefs import GAP
from core.errors import Refusal
from core.learners.model import Learner
from core.plan import day as planning
from core.plan import rules
from core.plan.day import CARDS, Block, Plan, Tick
from core.plan.goal import goals
from core.plan.track import track_of

_MARKS = {Tick.OPEN: "⬜", Tick.DONE: "✅", Tick.SKIPPED: "⏭", Tick.MOVED: "➡️"}
_WITH_BUTTONS = 4
_ARRANGE = (
    "Order these study blocks well, and give each a note of under ten words, in {language}, on what to do in "
    "it. "
    "Keep each subject's name and total minutes exactly. Reply only with JSON: "
    '{{"blocks": [{{"subject": ..., "minutes": ..., "note": ...}}]}}'
)


def name_of(t: Wording, block: Block) -> str:
    return {rules.REVIEW: t("block-review"), CARDS: t("todays-cards")}.get(block.subject, block.subject)


def _row(turn: Turn, plan: Plan, position: int) -> list[Button]:
    block = plan.blocks[position]
    done, skip, move = (
        turn.button(f"block-{tick}", "plan.tick", str(plan.day), position, tick) for tick in list(Tick)[1:]
    )
    done = replace(done, label=f"✅ {position + 1}. {shorten(name_of(turn.t, block), 12)}")
    return [done, skip, move]


def _show(turn: Turn, plan: Plan) -> None:
    t = turn.t
    listed = (
        lines(f"{_MARKS[b.tick]} {n}. {t('block', name=name_of(t, b), minutes=b.minutes)}", italic(b.note))
        for n, b in enumerate(plan.blocks, 1)
    )
    gaps = {
        name: belief for name, belief in track_of(turn.tx, turn.learner.id).tested.items() if belief < GAP
    }
    open_ones = [position for position, block in enumerate(plan.blocks) if block.tick == Tick.OPEN]
    turn.show(
        paragraphs(
            bold(t("plan-title", done=plan.minutes(Tick.DONE), budget=plan.budget)),
            lines(*listed) or t("rest-day"),
            t("plan-focus", name=concept_name(t, min(gaps, key=gaps.__getitem__))) if gaps else "",
            italic(t(f"plan-by-{plan.author}")),
        ),
        *(_row(turn, plan, position) for position in open_ones[:_WITH_BUTTONS]),
        [
            turn.button("start-focus", "focus", min(180, plan.blocks[open_ones[0]].minutes))
            if open_ones
            else None,
            turn.button("reopen", "plan.reopen", str(plan.day))
            if len(open_ones) < len(plan.blocks)
            else None,
            turn.button("set-goal", "goal"),
        ],
    )


def _wants_a_model(turn: Turn) -> bool:
    goal = goals.get(turn.tx, turn.learner.id)
    unplanned = goal and goal.subjects and not planning.current(turn.tx, turn.learner)
    return bool(unplanned) and turn.services.models.serves(turn.tx, turn.learner)


@command("plan")
def show_plan(turn: Turn) -> None:
    turn.consult("arrange") if _wants_a_model(turn) else _show(turn, planning.settle(turn.tx, turn.learner))


@job("night")
def prepare(turn: Turn) -> None:
    """Before the morning, so that the push never waits on a model."""
    seen = turn.learner.seen_day
    if (
        seen
        and (turn.today - seen).days <= 3
        and not turn.learner.paused_on(turn.today)
        and _wants_a_model(turn)
    ):
        turn.consult("arrange")


@job("morning", backs_off=True)
def join_the_push(turn: Turn) -> None:
    if goals.get(turn.tx, turn.learner.id) and (plan := planning.settle(turn.tx, turn.learner)).minutes(
        Tick.OPEN
    ):
        turn.push = turn.push and replace(turn.push, job="plan")
        _show(turn, plan)


@task("arrange")
async def arrange(services: Services, learner: Learner, event: Incoming) -> Handler:
    drafted, proposed = await services.db.run(planning.draft, learner), None
    subjects = [asdict(piece) for piece in drafted if piece.subject != rules.REVIEW]
    if subjects and not await services.db.run(planning.current, learner):
        asked, told = (
            json.dumps(subjects, ensure_ascii=False),
            _ARRANGE.format(language=learner.language_name),
        )
        proposed = json_in(await services.models.ask(learner, told, asked, 20, as_json=True)).get("blocks")

    def report(turn: Turn) -> None:
        # Against the plan as the rules would make it now: the goal or the day may have changed meanwhile.
        arranged = rules.accepted(planning.draft(turn.tx, turn.learner), proposed)
        plan = planning.settle(
            turn.tx, turn.learner, arranged, "model" if arranged else "discarded" if subjects else "rules"
        )
        if event.kind != Kind.JOB:
            _show(turn, plan)

    return report


def _tapped_plan(turn: Turn) -> Plan:
    plan = planning.current(turn.tx, turn.learner)
    if plan is None or turn.part() != str(plan.day):
        raise Refusal("stale-button")
    return plan


@button("plan.tick")
def tick(turn: Turn) -> None:
    if turn.part(2) not in list(Tick):
        raise Refusal("stale-button")
    _show(turn, planning.tick(turn.tx, _tapped_plan(turn), turn.number(1), Tick(turn.part(2))))


@button("plan.reopen")
def reopen(turn: Turn) -> None:
    plan = _tapped_plan(turn)
    for position in [n for n, block in enumerate(plan.blocks) if block.tick != Tick.OPEN][-1:]:
        plan = planning.tick(turn.tx, plan, position, Tick.OPEN)
    _show(turn, plan)
