"""Why a group's chat does not take the bot's posts, and whether that is news."""

from core.db.engine import Tx
from core.groups.store import TOPIC_GONE, Group, groups
from core.queues import outbox

QUIET_SECONDS = 3600
# By the platforms' own words, since Telegram gives all of these the same code.
CAUSES = {
    "topic-closed": ("topic_closed",),
    TOPIC_GONE: ("thread not found", "topic_deleted", "topic_id_invalid"),
    "no-rights": ("rights", "write_forbidden", "chat_restricted", "missing permissions", "missing access"),
    "removed": ("kicked", "not a member", "chat not found", "was deleted", "unknown channel"),
}


def cause_of(reason: str) -> str:
    said = reason.lower()
    return next((cause for cause, signs in CAUSES.items() if any(sign in said for sign in signs)), "other")


def is_news(tx: Tx, group: Group, reason: str) -> bool:
    """Posts that get through between refused ones, as in a round, do not make each refusal news."""
    if group.refusal != cause_of(reason):
        return True
    if tx.now - group.refused_at <= QUIET_SECONDS:
        return False
    sent = outbox.messages.c
    since = (sent.chat == group.chat, sent.state == outbox.State.SENT, sent.tried_at >= group.refused_at)
    return bool(outbox.messages.count(tx, *since))


def note_told(tx: Tx, group: Group, reason: str) -> None:
    groups.change(tx, group, refusal=cause_of(reason), refused_at=tx.now)
