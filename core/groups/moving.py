"""A chat that gets a new address, as a Telegram group does when it becomes a supergroup."""

from core.db.engine import Tx
from core.focus import pomodoros
from core.groups import membership
from core.groups.store import Server, groups, servers
from core.queues import outbox
from core.queues.timers import timers


def _move_group(tx: Tx, old: str, new: str) -> None:
    group = groups.first(tx, groups.c.chat == old)
    successor = groups.first(tx, groups.c.chat == new)
    if group is None or (successor and successor.former_chat == old):
        return
    if successor and successor.is_open:  # Set up afresh before the move was known. Two would post twice.
        membership.close(tx, group)
        return
    if successor:
        groups.change(tx, successor, chat=old)
    groups.change(tx, group, chat=new, former_chat=old)


def move_chat(tx: Tx, old: str, new: str) -> None:
    """News of a move comes several times, and in any order."""
    _move_group(tx, old, new)
    if servers.get(tx, old):  # It stays admitted too, for what was sent there and is not handled yet.
        servers.put(tx, Server(new))
    timers.set_where(tx, timers.c.chat == old, chat=new)
    pomodoros.set_where(tx, pomodoros.c.chat == old, chat=new)
    outbox.readdress(tx, old, new)
