"""Single-use codes. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from enum import StrEnum

from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.learners.store import learners

INVITE_DAYS = 7
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


class Purpose(StrEnum):
    OWNER = "owner"
    INVITE = "invite"
    LINK = "link"
    CONSOLE = "console"


@dataclass(frozen=True)
class Code:
    digest: str
    purpose: Purpose
    learner_id: int | None
    expires_at: float


codes = Records(
    Code, "codes", key=("digest",), parents={"learner_id": "learners"}, archive=LeftOut("A secret")
)


def _digest(code: str) -> str:
    return hashlib.sha256(code.strip().upper().encode()).hexdigest()


def issue(tx: Tx, purpose: Purpose, learner_id: int | None, seconds: float = INVITE_DAYS * 86400) -> str:
    code = "".join(secrets.choice(_ALPHABET) for _ in range(12))
    codes.add(tx, Code(_digest(code), purpose, learner_id, tx.now + seconds))
    return code


def valid(tx: Tx, code: str, *purposes: Purpose) -> Code | None:
    found = codes.get(tx, _digest(code))
    return found if found and found.purpose in purposes and found.expires_at >= tx.now else None


def redeem(tx: Tx, code: str, *purposes: Purpose) -> Code | None:
    if (found := valid(tx, code, *purposes)) is None:
        return None
    codes.remove(tx, found.digest)
    if found.purpose == Purpose.OWNER:
        codes.remove_where(tx, codes.c.purpose == Purpose.OWNER)
    return found


def owner_code(tx: Tx) -> str | None:
    """A code that makes its user the owner, for as long as there is none."""
    return None if learners.count(tx, learners.c.is_owner) else issue(tx, Purpose.OWNER, None)
