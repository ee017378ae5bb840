"""What a finished turn leaves in memory, and what the learner's rating of it changes."""

from collections.abc import Sequence

from core.agent.store import Trace, traces
from core.chat import shorten
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.memory import distilling, history, procedures
from core.memory.procedures import Procedure
from core.teaching import skills

_LONGEST_MATERIAL = 1500
_WEIGHTY = 0.5


def remember_turn(tx: Tx, learner: Learner, trace: Trace, reply: str, receipts: Sequence[str]) -> None:
    if trace.group or trace.replay_of:
        return
    makes_claims = bool(distilling.claims_in(trace.request, learner.day(tx.now)))
    if not (reply or receipts or makes_claims):
        return
    is_spoken = trace.source == "transcript"
    request = trace.request or "(a photo)"
    if trace.material and not is_spoken:
        request = f"{trace.request}\n<material>{trace.material[:_LONGEST_MATERIAL]}</material>"
    typed = "" if is_spoken or trace.again_of else trace.request
    is_telling = bool(typed) and (makes_claims or distilling.is_notable(typed))
    exchange = history.Exchange(
        0,
        learner.id,
        tx.now,
        request,
        reply or "\n".join(receipts) or "…",
        trace.tainted,
        _WEIGHTY if receipts or is_telling else 0.0,
        typed=typed,
        trace_id=trace.id,
    )
    history.exchanges.add(tx, exchange)
    history.roll(tx, learner)


def rate(tx: Tx, learner: Learner, trace: Trace, *, helped: bool) -> None:
    if not trace.specialist:
        raise Refusal("stale-button")
    if trace.helped is not None:
        raise Refusal("already-marked")
    procedures.score(tx, traces.change(tx, trace, helped=helped), helped)
    if helped and not trace.tainted:
        exchanges = history.exchanges
        exchanges.set_where(
            tx, exchanges.c.learner_id == learner.id, exchanges.c.trace_id == trace.id, importance=1.0
        )
        distilling.note_episode(tx, learner, f"👍 {shorten(trace.request, 120)} → {trace.reply}", trace.at)


def take_failing_styles(tx: Tx, learner_id: int) -> list[Procedure]:
    """Each is given once, so that its replacement is proposed once."""
    failing = [
        tried
        for tried in procedures.of(tx, learner_id)
        if tried.retired and not tried.proposed and tried.sort == procedures.STYLE
    ]
    return [procedures.procedures.change(tx, tried, proposed=True) for tried in failing]


def replace_style(tx: Tx, learner_id: int, procedure_id: int) -> Procedure:
    failing = procedures.procedures.get(tx, procedure_id)
    if failing is None or failing.learner_id != learner_id or failing.replacement is None:
        raise Refusal("stale-button")
    shelf = skills.shelf_of(tx, learner_id=learner_id)
    attached = skills.attached_to(tx, shelf, failing.specialist)
    kept = [skill for skill in attached if str(skills.place_of_skill(skill)) != failing.way]
    if place := int(failing.replacement):
        kept.insert(0, skills.skill_on(tx, shelf, place))
    skills.attach(tx, shelf, failing.specialist, kept)
    return failing
