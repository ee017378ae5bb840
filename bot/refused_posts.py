"""Telling whoever looks after a group that its chat does not take the bot's posts."""

import logging

from bot.turn import compose
from bot.wording import wording
from core.chat import Outgoing, lines, shorten
from core.classroom.store import classes
from core.db.engine import Tx
from core.groups import membership
from core.groups.store import TOPIC_GONE, Group, groups
from core.learners.model import Learner
from core.learners.store import find, find_owner, learners
from core.queues import outbox

log = logging.getLogger(__name__)

QUIET_SECONDS = 3600
# By the platforms' own words, since Telegram gives all of these the same code.
_CAUSES = {
    "topic-closed": ("topic_closed",),
    TOPIC_GONE: ("thread not found", "topic_deleted", "topic_id_invalid"),
    "no-rights": ("rights", "write_forbidden", "chat_restricted", "missing permissions", "missing access"),
    "removed": ("kicked", "not a member", "chat not found", "was deleted", "unknown channel"),
}


def cause_of(reason: str) -> str:
    said = reason.lower()
    return next((cause for cause, signs in _CAUSES.items() if any(sign in said for sign in signs)), "other")


def _keeper_of(tx: Tx, group: Group) -> Learner | None:
    """A manager who has been forgotten leaves it to the teacher, or else to the owner."""
    if manager := find(tx, group.manager):
        return manager
    if class_ := classes.get(tx, group.id):
        return learners.get(tx, class_.teacher_id)
    return find_owner(tx)


def _tell(tx: Tx, group: Group, news: str, reason: str) -> None:
    groups.change(tx, group, refusal=cause_of(reason), refused_at=tx.now)
    if keeper := _keeper_of(tx, group):
        t = wording(keeper.language)
        why = t(f"refused-{cause_of(reason)}", reason=shorten(reason, 200)) if reason else ""
        outbox.queue(tx, Outgoing(keeper.home, compose(lines(t(news, title=group.title), why))), keeper.id)


def _has_recovered(tx: Tx, group: Group) -> bool:
    """Posts that get through between refused ones, as in a round, do not make each refusal news."""
    sent = outbox.messages.c
    return tx.now - group.refused_at > QUIET_SECONDS and bool(
        outbox.messages.count(
            tx, sent.chat == group.chat, sent.state == outbox.State.SENT, sent.tried_at >= group.refused_at
        )
    )


def report(tx: Tx, chat: str, reason: str) -> None:
    """The group stays open, since a muted bot or a closed topic is often so only for a while."""
    group = membership.group_at(tx, chat)
    if group and (group.refusal != cause_of(reason) or _has_recovered(tx, group)):
        _tell(tx, group, "post-refused", reason)


def give_up(tx: Tx, group: Group, reason: str) -> None:
    log.warning("Cannot write in %s any more, so its group is closed", group.chat)
    _tell(tx, membership.close(tx, group), "group-lost", reason)
