"""Timed study, alone or in a group."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from core.db.archiving import Archived
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.learners import agenda
from core.learners.model import Learner
from core.queues.timers import set_timer

USUAL_MINUTES = 25
MINUTES_RANGE = (1, 180)


@dataclass(frozen=True)
class Pomodoro:
    id: int
    chat: str
    language: str
    ends_at: float


@dataclass(frozen=True)
class Stint:
    """One learner's part in a pomodoro."""

    pomodoro_id: int
    learner_id: int
    day: date
    began_at: float
    ends_at: float


pomodoros = Records(Pomodoro, "pomodoros", indexes=[("chat",)])
stints = Records(
    Stint,
    "stints",
    key=("pomodoro_id", "learner_id"),
    parents={"pomodoro_id": "pomodoros", "learner_id": "learners"},
    indexes=[("learner_id", "day")],
    archive=Archived(same_if=("began_at",)),
)


def running_in(tx: Tx, chat: str) -> Pomodoro | None:
    return pomodoros.first(tx, pomodoros.c.chat == chat, pomodoros.c.ends_at > tx.now)


def begin(tx: Tx, chat: str, language: str, minutes: int) -> Pomodoro:
    pomodoro = pomodoros.add(tx, Pomodoro(0, chat, language, tx.now + 60 * minutes))
    set_timer(tx, f"focus:{pomodoro.id}", chat, pomodoro.ends_at)
    return pomodoro


def leave(tx: Tx, learner: Learner) -> bool:
    """The minutes so far are kept."""
    return bool(
        stints.set_where(tx, stints.c.learner_id == learner.id, stints.c.ends_at > tx.now, ends_at=tx.now)
    )


def join(tx: Tx, learner: Learner, pomodoro: Pomodoro | None) -> Pomodoro:
    if pomodoro is None or pomodoro.ends_at <= tx.now:
        raise Refusal("focus-over")
    leave(tx, learner)  # No minute counts twice.
    earlier = stints.get(tx, pomodoro.id, learner.id)
    already = earlier.ends_at - earlier.began_at if earlier else 0
    stints.put(tx, Stint(pomodoro.id, learner.id, learner.day(tx.now), tx.now - already, pomodoro.ends_at))
    agenda.once(tx, learner, "care", pomodoro.ends_at + 60)
    return pomodoro


def _seconds_so_far(tx: Tx) -> sa.ColumnElement[float]:
    until = sa.case((stints.c.ends_at < tx.now, stints.c.ends_at), else_=tx.now)
    return sa.func.sum(until - stints.c.began_at)


def minutes_since(tx: Tx, learner_id: int, day: date) -> int:
    query = sa.select(_seconds_so_far(tx)).where(stints.c.learner_id == learner_id, stints.c.day >= day)
    return round((tx.execute(query).scalar() or 0) / 60)


def topics_used(tx: Tx, chat: str) -> list[str]:
    """Those of a forum that have had a pomodoro."""
    query = sa.select(pomodoros.c.chat).where(pomodoros.c.chat.startswith(f"{chat}/")).distinct()
    return list(tx.execute(query).scalars())


def minutes_in(tx: Tx, chats: Sequence[str], start: float, end: float) -> dict[int, int]:
    """By learner, of the stints that began in these chats between two instants."""
    query = (
        sa.select(stints.c.learner_id, _seconds_so_far(tx))
        .join(pomodoros.table)
        .where(pomodoros.c.chat.in_(chats), stints.c.began_at >= start, stints.c.began_at < end)
        .group_by(stints.c.learner_id)
    )
    return {learner_id: round(seconds / 60) for learner_id, seconds in tx.execute(query)}


def end_now(tx: Tx, pomodoro: Pomodoro) -> None:
    pomodoros.change(tx, pomodoro, ends_at=tx.now)


def take_back(tx: Tx, learner_id: int, pomodoro_id: int) -> None:
    stints.remove(tx, pomodoro_id, learner_id)
    pomodoros.set(tx, pomodoro_id, ends_at=tx.now)


def with_id(tx: Tx, pomodoro_id: int) -> Pomodoro | None:
    return pomodoros.get(tx, pomodoro_id)


def who_stayed(tx: Tx, pomodoro: Pomodoro, until: float) -> list[int]:
    stayed = stints.where(tx, stints.c.pomodoro_id == pomodoro.id, stints.c.ends_at >= until)
    return sorted(stint.learner_id for stint in stayed)
