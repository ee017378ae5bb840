"""Things that happen at a set instant, with no learner behind them: a round's deadline, a group's push."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass

from core.chat import Incoming, Kind, platform_of
from core.db.engine import Tx
from core.db.records import Records


@dataclass(frozen=True)
class Timer:
    action: str
    chat: str
    platform: str
    at: float


timers = Records(Timer, "timers", key=("action",), indexes=[("at",)])


def set_timer(tx: Tx, action: str, chat: str, at: float) -> None:
    """Replaces the timer with the same action, if there is one."""
    timers.put(tx, Timer(action, chat, platform_of(chat), at))


def take_due(tx: Tx, platforms: Collection[str], most: int) -> list[Incoming]:
    due = timers.where(tx, timers.c.at <= tx.now, timers.c.platform.in_(list(platforms)), limit=most)
    due = [
        timer
        for timer in due
        if timers.remove_where(tx, timers.c.action == timer.action, timers.c.at == timer.at)
    ]
    return [
        Incoming(f"timer:{uuid.uuid4().hex}", Kind.TIMER, t.chat, t.chat, t.at, action=t.action) for t in due
    ]
