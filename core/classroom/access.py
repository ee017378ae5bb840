"""Signing in to the console, and the record of what was changed there."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from core.chat import shorten
from core.classroom.store import Class
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.learners import codes
from core.learners.model import Learner
from core.learners.store import addresses, learners

LINK_SECONDS = 600
SIGN_IN_SECONDS = 8 * 3600
# Their details begin with the pupil's number, as `#12`.
ABOUT_A_PUPIL = ("pupil", "mark", "pupil-renamed", "pupil-removed")


@dataclass(frozen=True)
class SignIn:
    digest: str
    learner_id: int
    expires_at: float
    form_token: str


@dataclass(frozen=True)
class Visitor:
    learner: Learner
    form_token: str
    is_operator: bool


@dataclass(frozen=True)
class AuditEntry:
    id: int
    at: float
    learner_id: int  # Not a foreign key: the record outlives an account.
    group_id: int
    action: str
    detail: str


sign_ins = Records(
    SignIn,
    "sign_ins",
    key=("digest",),
    parents={"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("A secret"),
)
audit = Records(AuditEntry, "audit", indexes=[("group_id",)], archive=LeftOut("The operator's record"))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def sign_in(tx: Tx, code: str) -> str | None:
    """The cookie's secret, if the link is good."""
    if not (redeemed := codes.redeem(tx, code, codes.Purpose.CONSOLE)) or not redeemed.learner_id:
        return None
    sign_ins.remove_where(tx, sign_ins.c.expires_at < tx.now)
    secret = secrets.token_urlsafe(32)
    sign_ins.add(
        tx, SignIn(_digest(secret), redeemed.learner_id, tx.now + SIGN_IN_SECONDS, secrets.token_urlsafe(16))
    )
    record_change(tx, redeemed.learner_id, 0, "sign-in", "")
    return secret


def signed_in(tx: Tx, secret: str) -> SignIn | None:
    found = sign_ins.get(tx, _digest(secret))
    return found if found and found.expires_at > tx.now else None


def visitor_with(tx: Tx, secret: str) -> Visitor | None:
    if (found := signed_in(tx, secret)) is None:
        return None
    learner = learners.require(tx, found.learner_id)
    return Visitor(learner, found.form_token, is_operator(tx, learner))


def sign_out_everywhere(tx: Tx, learner_id: int) -> int:
    """Returns how many browsers were signed in."""
    return sign_ins.remove_where(tx, sign_ins.c.learner_id == learner_id)


def record_change(tx: Tx, learner_id: int, group_id: int, action: str, detail: str) -> None:
    """`group_id` is 0 for what concerns no class."""
    audit.add(tx, AuditEntry(0, tx.now, learner_id, group_id, action, shorten(detail, 200)))


def latest_changes(tx: Tx, most: int) -> list[AuditEntry]:
    return audit.where(tx, order=[audit.c.id.desc()], limit=most)


def last_entry_id(tx: Tx) -> int:
    return tx.execute(sa.select(sa.func.max(audit.c.id))).scalar() or 0


def changes_in(tx: Tx, class_: Class, *, skip: int, most: int) -> tuple[list[AuditEntry], int]:
    """The newest first, and how many there are."""
    theirs = (audit.c.group_id == class_.group_id, audit.c.id > class_.audit_after)
    query = sa.select(audit.table).where(*theirs).order_by(audit.c.id.desc())
    return audit.load(tx, query.offset(skip).limit(most)), audit.count(tx, *theirs)


def latest_detail(tx: Tx, class_: Class, actions: Iterable[str]) -> str:
    theirs = (
        audit.c.group_id == class_.group_id,
        audit.c.id > class_.audit_after,
        audit.c.action.in_(actions),
    )
    entry = audit.first(tx, *theirs, order=[audit.c.id.desc()])
    return entry.detail if entry else ""


def names_of(tx: Tx, learner_ids: Iterable[int]) -> dict[int, str]:
    query = sa.select(learners.c.id, learners.c.name).where(learners.c.id.in_(set(learner_ids)))
    return {number: name or f"#{number}" for number, name in tx.execute(query)}


def forget_former_pupils(tx: Tx) -> None:
    """That a teacher changed something stays on record. What it said of a pupil goes with their account."""
    remaining = {f"#{number}" for number in tx.execute(sa.select(learners.c.id)).scalars()}
    for entry in audit.where(tx, audit.c.action.in_(ABOUT_A_PUPIL), audit.c.detail != ""):
        if entry.detail.partition(" ")[0] not in remaining:
            audit.change(tx, entry, detail="")


def is_operator(tx: Tx, learner: Learner) -> bool:
    """Whoever has the terminal has the machine."""
    return learner.is_owner or "terminal:local" in addresses(tx, learner.id)
