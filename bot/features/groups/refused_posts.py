"""Telling whoever looks after a group that its chat does not take the bot's posts."""

import logging

from bot.features.groups.round import go_on_without_sound
from bot.routing import hooks
from bot.routing.routes import Routes
from bot.routing.turn import compose
from bot.wording import wording
from core.chat import Outgoing, lines, shorten
from core.classroom import belonging
from core.db.engine import Tx
from core.groups import membership, refusals
from core.groups.store import Group
from core.queues import outbox

routes = Routes()
log = logging.getLogger(__name__)


def _tell(tx: Tx, group: Group, news: str, reason: str) -> None:
    refusals.note_told(tx, group, reason)
    if keeper := belonging.keeper_of(tx, group):
        t = wording(keeper.language)
        why = t(f"refused-{refusals.cause_of(reason)}", reason=shorten(reason, 200)) if reason else ""
        outbox.queue(tx, Outgoing(keeper.home, compose(lines(t(news, title=group.title), why))), keeper.id)


@routes.on(hooks.POST_REFUSED)
def report(tx: Tx, chat: str, reason: str) -> None:
    """The group stays open, since a muted bot or a closed topic is often so only for a while."""
    group = membership.group_at(tx, chat)
    if group and not go_on_without_sound(tx, group) and refusals.is_news(tx, group, reason):
        _tell(tx, group, "post-refused", reason)


@routes.on(hooks.CHAT_CLOSED)
def give_up(tx: Tx, chat: str, reason: str) -> None:
    group = membership.group_at(tx, chat)
    if group and group.is_open:
        log.warning("Cannot write in %s any more, so its group is closed", group.chat)
        _tell(tx, membership.close(tx, group), "group-lost", reason)
