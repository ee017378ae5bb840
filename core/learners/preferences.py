"""Changing what a learner has chosen."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from core.db.engine import Tx
from core.errors import Refusal
from core.learners import agenda
from core.learners.model import SIZE_RANGES, Learner
from core.learners.store import addresses, learners

LONGEST_PAUSE = 365


def whole_number(text: str, low: int, high: int) -> int:
    text = text.strip()
    if not (text.isdecimal() and len(text) < 10 and low <= int(text) <= high):
        raise Refusal("bad-number", value=text[:40], low=low, high=high)
    return int(text)


def set_zone(tx: Tx, learner: Learner, zone: str) -> Learner:
    learner = learners.change(tx, learner, zone=zone)
    agenda.reschedule(tx, learner)
    return learner


def choose(tx: Tx, learner: Learner, **choices: Any) -> Learner:
    changed = learners.change(tx, learner, preferences=replace(learner.preferences, **choices))
    if agenda.job_times(changed) != agenda.job_times(learner):
        agenda.reschedule(tx, changed)
    return changed


def set_size(tx: Tx, learner: Learner, name: str, value: str) -> Learner:
    size = whole_number(value, *SIZE_RANGES[name])
    sizes = replace(learner.preferences.sizes, **{name: size})
    # The morning must have room for its new cards; the size that was not asked for gives way.
    if sizes.new > sizes.cards:
        sizes = replace(sizes, new=size, cards=size)
    return choose(tx, learner, sizes=sizes)


def set_pace(tx: Tx, learner: Learner, new_cards: str) -> Learner:
    """More new cards need a longer quiz and review too, or they would only pile up."""
    new = whole_number(new_cards, *SIZE_RANGES["new"])
    old = learner.preferences.sizes
    wanted = {"cards": new + 3, "quiz": 3 * new, "review": 3 * new, "backlog": 10 * new}
    grown = {name: min(SIZE_RANGES[name][1], max(getattr(old, name), size)) for name, size in wanted.items()}
    return choose(tx, learner, sizes=replace(old, new=new, **grown))


def pause(tx: Tx, learner: Learner, days: int | None) -> Learner:
    until = learner.day(tx.now) + timedelta(days) if days else date.max
    return learners.change(tx, learner, paused_until=until)


def unpause(tx: Tx, learner: Learner) -> Learner:
    return learners.change(tx, learner, paused_until=learner.day(tx.now))


def quieten(tx: Tx, learner: Learner, hours: int) -> Learner:
    return learners.change(tx, learner, quiet_until=tx.now + 3600 * hours)


def set_home(tx: Tx, learner: Learner, address: str) -> Learner:
    if address not in addresses(tx, learner.id):
        raise Refusal("stale-button")
    learner = learners.change(tx, learner, home=address, unreachable=False)
    agenda.reschedule(tx, learner)
    return learner
