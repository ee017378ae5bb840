"""Whether a nudge may be sent: asked when it is raised, when it is decided, and as it leaves."""

import re
from dataclasses import dataclass
from enum import StrEnum

from core.care.signals import READERS, Concern, Signal, signals
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import Learner
from core.learners.quiet import is_quiet, may_push
from core.learners.store import addresses, learners
from core.queues import inbox
from core.queues.inbox import entries
from core.quiz import flow

MOST_A_DAY = 2
APART = 3600
ANSWERED_WITHIN = 3 * 3600
MOST_FEWER = 3  # Asked this often, the kind is off.
COOLDOWN_HOURS = {
    Concern.MOOD: 72,
    Concern.SITTING: 4,
    Concern.NIGHT: 72,
    Concern.ABSENCE: 168,
    Concern.BEHIND: 48,
    Concern.STREAK: 24,
    Concern.LEARNT: 24,
}
_PRESSURE = re.compile(
    r"\b(?:lazy|disappoint\w*|ashamed|shame|guilt\w*|failure|excuses?|should(?:'ve| have)|you must|don't "
    r"(?:break|lose)"
    r"|(?:lose|break|losing|breaking) (?:your|the|that) \w* ?streak)\b|懒|失望|惭愧|羞|借口|必须|别断|断签"
    r"|前功尽弃|https?:",
    re.I,
)


class Fate(StrEnum):
    DECIDING = "deciding"
    SILENT = "silent"
    QUEUED = "queued"
    SENT = "sent"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Nudge:
    id: int
    learner_id: int
    concern: Concern
    occasion: str
    evidence: dict[str, int]
    at: float
    fate: Fate = Fate.DECIDING
    decided_by: str = ""
    trace_id: int = 0


nudges = Records(
    Nudge,
    "nudges",
    parents={"learner_id": "learners"},
    indexes=[("learner_id",), ("at",)],
    archive=LeftOut("Only paces later nudges"),
)


def in_quiz(tx: Tx, learner: Learner) -> bool:
    quiz = flow.current(tx, learner, tx.now)
    return quiz is not None and flow.is_under_way(tx, quiz)


def is_welcome(tx: Tx, learner: Learner) -> bool:
    return learner.preferences.nudges and may_push(learner, tx.now) and not is_quiet(learner, tx.now)


def _has_room(tx: Tx, learner: Learner, concern: Concern, others: list[Nudge]) -> bool:
    sent = [nudge for nudge in others if nudge.fate == Fate.SENT]
    fewer = learner.preferences.fewer.count(concern)
    cooldown = 3600 * COOLDOWN_HOURS[concern] * 2**fewer * min(4, max(1, learner.ignored_nudges))
    between = 86400 * (learner.ignored_nudges - 2) if learner.ignored_nudges > 2 else APART
    return (
        fewer < MOST_FEWER
        and sum(learner.day(nudge.at) == learner.day(tx.now) for nudge in sent) < MOST_A_DAY
        and not any(
            tx.now - nudge.at < (max(cooldown, between) if nudge.concern == concern else between)
            for nudge in sent
        )
    )


def _of(tx: Tx, learner: Learner) -> list[Nudge]:
    return nudges.where(tx, nudges.c.learner_id == learner.id)


def raise_one(tx: Tx, learner: Learner) -> Nudge | None:
    """The most pressing situation that has not been weighed before."""
    earlier = _of(tx, learner)
    for signal in signals(tx, learner):
        weighed = any(
            (n.concern, n.occasion) == (signal.concern, signal.occasion) and n.fate != Fate.WITHDRAWN
            for n in earlier
        )
        if not weighed and _has_room(tx, learner, signal.concern, earlier):
            return nudges.add(
                tx, Nudge(0, learner.id, signal.concern, signal.occasion, signal.evidence, tx.now)
            )
    return None


def still_holds(tx: Tx, learner: Learner, nudge: Nudge) -> bool:
    now: Signal | None = READERS[nudge.concern](tx, learner)
    # A sitting only gets longer; any other figure must be what the message says.
    same = (
        now
        and now.occasion == nudge.occasion
        and (now.evidence == nudge.evidence or now.concern == Concern.SITTING)
    )
    others = [other for other in _of(tx, learner) if other.id != nudge.id]
    return (
        bool(same)
        and is_welcome(tx, learner)
        and not in_quiz(tx, learner)
        and _has_room(tx, learner, nudge.concern, others)
    )


def release(tx: Tx, learner: Learner, nudge_id: int) -> bool:
    """The last check, as the message is taken to be sent."""
    if (nudge := nudges.get(tx, nudge_id)) is None:
        return False
    # What they have just sent may be the very thing that makes it untrue.
    unread = (
        entries.c.state == inbox.State.WAITING,
        entries.c.is_job.is_(False),
        entries.c.lane.in_(addresses(tx, learner.id)),
    )
    if entries.count(tx, *unread) or not still_holds(tx, learner, nudge):
        if nudge.fate != Fate.SENT:
            nudges.change(tx, nudge, fate=Fate.WITHDRAWN)
        return False
    if nudge.fate != Fate.SENT:
        learners.change(tx, learner, nudged_at=tx.now, ignored_nudges=learner.ignored_nudges + 1)
    nudges.change(tx, nudge, fate=Fate.SENT, at=tx.now)
    return True


def is_fit_to_send(message: str, evidence: dict[str, int]) -> bool:
    """A model's wording: short, with no pressure, and with no figure but the evidence's."""
    figures = {int(digits) for digits in re.findall(r"\d{1,9}", message)}
    return 0 < len(message) <= 400 and figures <= set(evidence.values()) and not _PRESSURE.search(message)


def own_nudge(tx: Tx, learner_id: int, nudge_id: int) -> Nudge:
    nudge = nudges.get(tx, nudge_id)
    if nudge is None or nudge.learner_id != learner_id:
        raise Refusal("stale-button")
    return nudge


def is_turned_off(learner: Learner, concern: Concern) -> bool:
    return learner.preferences.fewer.count(concern) >= MOST_FEWER


def ask_for_fewer(tx: Tx, learner: Learner, concern: Concern) -> Learner:
    if is_turned_off(learner, concern):
        return learner
    return preferences.choose(tx, learner, fewer=(*learner.preferences.fewer, concern))
