"""Which tool sequences and ways of explaining have worked for a learner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from core.agent.store import Outcome, Trace, steps_of, traces
from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.language.verdicts import Verdict
from core.review import rules
from core.review.store import card_log
from core.teaching.builtin import BUILT_IN

TOOLS_USED = "tools"
STYLE = "style"
PLAIN_STYLE = "0"
_ENOUGH_TRIALS = 4
_FAILING = 0.3
_WORKING = 0.6
_ANSWERED_WITHIN = 14 * 86400


@dataclass(frozen=True)
class Procedure:
    id: int
    learner_id: int
    specialist: str
    sort: str
    way: str  # Tool names in order, or a teaching skill's id.
    worked: int = 0
    failed: int = 0
    retired: bool = False
    replacement: str | None = None
    proposed: bool = False

    @property
    def rate(self) -> float:
        return self.worked / max(1, self.worked + self.failed)


procedures = Records(
    Procedure,
    "procedures",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=Archived(same_if=("specialist", "sort", "way")),
)


_THEIRS = procedures.prepare(procedures.c.learner_id == sa.bindparam("me"))


def of(tx: Tx, learner_id: int, specialist: str = "") -> list[Procedure]:
    """The best first."""
    found = procedures.fetch(tx, _THEIRS, me=learner_id)
    return sorted(
        (p for p in found if specialist in ("", p.specialist)), key=lambda p: (p.retired, -p.rate, -p.worked)
    )


def best(known: Sequence[Procedure], sort: str) -> Procedure | None:
    return next(
        (p for p in known if p.sort == sort and not p.retired and p.worked >= 2 and p.rate >= _WORKING), None
    )


def _replacement(known: Sequence[Procedure], failing: Procedure) -> str:
    if better := best([p for p in known if p.id != failing.id], failing.sort):
        return better.way
    spent = {p.way for p in known if p.sort == STYLE and p.retired} | {failing.way}
    untried = (str(skill.id) for skill in reversed(BUILT_IN) if str(skill.id) not in spent)
    return next(untried, PLAIN_STYLE) if failing.sort == STYLE else ""


def score(tx: Tx, trace: Trace, worked: bool) -> None:
    called = dict.fromkeys(
        s.name for s in steps_of(tx, trace.id) if s.kind == "tool" and not s.detail["failed"]
    )
    ways = {STYLE: str(trace.style), TOOLS_USED: " → ".join(called)}
    known = of(tx, trace.learner_id, trace.specialist)
    for sort, way in ways.items():
        if way:
            old = next(
                (p for p in known if (p.sort, p.way) == (sort, way)),
                Procedure(0, trace.learner_id, trace.specialist, sort, way),
            )
            new = replace(old, worked=old.worked + worked, failed=old.failed + (not worked))
            retired = new.worked + new.failed >= _ENOUGH_TRIALS and new.rate < _FAILING
            procedures.put(
                tx, replace(new, retired=retired, replacement=_replacement(known, new) if retired else None)
            )


def score_by_later_answers(tx: Tx, learner_id: int) -> None:
    """An explanation worked if the card was answered rightly the next time that it came up."""
    recent = (
        traces.c.learner_id == learner_id,
        traces.c.at > tx.now - _ANSWERED_WITHIN,
        traces.c.card_id > 0,
    )
    for trace in traces.where(tx, *recent, traces.c.outcome == Outcome.DONE, traces.c.replay_of.is_(None)):
        log = rules.standing(card_log(tx, learner_id, trace.card_id))
        if later := next((r for r in log if r.at > trace.at and r.verdict != Verdict.UNSURE), None):
            score(tx, trace, later.verdict == Verdict.CORRECT)
            traces.change(tx, trace, card_id=0)


def unlearn(tx: Tx, learner_id: int, procedure_id: int) -> None:
    procedures.remove_where(tx, procedures.c.id == procedure_id, procedures.c.learner_id == learner_id)
