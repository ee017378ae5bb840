"""The buttons under a tutor's reply: whether it helped, Show answer, and Again as…"""

from dataclasses import replace

from bot.commands import ask
from bot.commands.trace import own_trace
from bot.names import skill_name
from bot.registry import button
from bot.turn import Turn, grid
from core.agent.store import Trace, traces
from core.chat import Button, shorten
from core.errors import Refusal
from core.memory import distilling, procedures
from core.memory.history import exchanges
from core.teaching import skills


def way_name(turn: Turn, sort: str, way: str) -> str:
    if sort == procedures.TOOLS_USED:
        return way or turn.t("way-other-tools")
    held = skills.on_shelf(turn.tx, skills.shelf_of(turn.tx, learner_id=turn.learner.id))
    return next(
        (skill_name(turn.t, s) for s in held if str(skills.place_of_skill(s)) == way), turn.t("way-plain")
    )


def propose_replacements(turn: Turn) -> None:
    for failing in procedures.of(turn.tx, turn.learner.id):
        if failing.retired and not failing.proposed and failing.sort == procedures.STYLE:
            procedures.procedures.change(turn.tx, failing, proposed=True)
            old, new = (way_name(turn, failing.sort, way) for way in (failing.way, failing.replacement or ""))
            turn.say(
                turn.t("try-another-way", old=old, new=new),
                [turn.button("switch-way", "way.switch", failing.id), turn.button("no-thanks", "cancel")],
            )


@button("way.switch")
def switch(turn: Turn) -> None:
    failing = procedures.procedures.get(turn.tx, turn.number())
    if failing is None or failing.learner_id != turn.learner.id or failing.replacement is None:
        raise Refusal("stale-button")
    shelf, place = skills.shelf_of(turn.tx, learner_id=turn.learner.id), int(failing.replacement)
    kept = [
        s
        for s in skills.attached_to(turn.tx, shelf, failing.specialist)
        if str(skills.place_of_skill(s)) != failing.way
    ]
    skills.attach(
        turn.tx, shelf, failing.specialist, [skills.skill_on(turn.tx, shelf, place), *kept] if place else kept
    )
    turn.show(turn.t("way-switched", way=way_name(turn, failing.sort, failing.replacement)))


@button("helped")
def rate(turn: Turn) -> None:
    trace, helped = own_trace(turn), turn.part(1) == "yes"
    if not trace.specialist:
        raise Refusal("stale-button")
    if trace.helped is not None:
        raise Refusal("already-marked")
    procedures.score(turn.tx, traces.change(turn.tx, trace, helped=helped), helped)
    if helped and not trace.tainted:
        exchanges.set_where(
            turn.tx,
            exchanges.c.learner_id == turn.learner.id,
            exchanges.c.trace_id == trace.id,
            importance=1.0,
        )
        distilling.note_episode(
            turn.tx, turn.learner, f"👍 {shorten(trace.request, 120)} → {trace.reply}", trace.at
        )
    turn.say(
        turn.t("glad-it-helped" if helped else "sorry-it-did-not"),
        [None if helped else turn.button("again-as", "again", trace.id)],
    )
    propose_replacements(turn)


def _rerun(turn: Turn, trace: Trace, *, style: int = 0, reveals: bool = False) -> None:
    if not turn.services.models.serves(turn.tx, turn.learner):
        raise Refusal("connect-a-model")
    # A photo is not kept, so the earlier reply stands in for what a vision model saw.
    material = trace.material or (trace.reply if trace.source else "")
    again = Trace(
        0,
        turn.event.id,
        turn.learner.id,
        turn.tx.now,
        trace.request,
        trace.source,
        material,
        trace.group,
        tainted=bool(trace.source),
    )
    traces.change(turn.tx, trace, card_id=0)  # A later answer speaks for the last explanation alone.
    ask.begin(turn, replace(again, again_of=trace.again_of or trace.id, style=style, reveals=reveals))


@button("reveal")
def reveal(turn: Turn) -> None:
    _rerun(turn, own_trace(turn), reveals=True)


@button("again")
def offer_styles(turn: Turn) -> None:
    trace, shelf = own_trace(turn), skills.shelf_of(turn.tx, learner_id=turn.learner.id)
    offered = [
        s
        for s in skills.on_shelf(turn.tx, shelf)
        if skills.place_of_skill(s) not in (*shelf.hidden, trace.style)
    ]
    turn.say(
        turn.t("ask-again-as"),
        *grid(
            (
                Button(skill_name(turn.t, s), f"again.as:{trace.id}:{skills.place_of_skill(s)}")
                for s in offered[:20]
            ),
            2,
        ),
    )


@button("again.as")
def again_as(turn: Turn) -> None:
    shelf = skills.shelf_of(turn.tx, learner_id=turn.learner.id)
    _rerun(
        turn,
        own_trace(turn),
        style=skills.place_of_skill(skills.skill_on(turn.tx, shelf, turn.number(1, signed=True))),
    )
