"""Setting a group up, joining it, and its daily times."""

from dataclasses import replace
from typing import Any

from core.cards import sharing, starter
from core.cards.store import decks
from core.chat import Incoming, Place, topic_of, whole_chat
from core.days import next_occurrence
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import (
    TOPIC_GONE,
    Group,
    Member,
    QuestionKind,
    Server,
    groups,
    members,
    rounds,
    servers,
)
from core.groups.timetable import time_of
from core.learners import preferences
from core.learners.model import Learner
from core.queues.timers import set_timer, timers

MANAGING_SECONDS = 900
LENGTH_RANGE = (1, 20)
SECONDS_RANGE = (15, 180)


def group_at(tx: Tx, chat: str) -> Group | None:
    """A topic with no group of its own belongs to that of the whole chat."""
    group = groups.first(tx, groups.c.chat == chat)
    if group is None and topic_of(chat):
        group = groups.first(tx, groups.c.chat == whole_chat(chat))
    return group or groups.first(tx, groups.c.former_chat == chat, groups.c.former_chat != "")


def bring_here(tx: Tx, place: Place) -> bool:
    """Move the whole chat's group, or one whose topic was deleted, to a topic that has none."""
    if not place.can_manage or groups.first(tx, groups.c.chat == place.group):
        return False
    chat = whole_chat(place.group)
    is_stranded = groups.c.chat.startswith(f"{chat}/") & (groups.c.refusal == TOPIC_GONE)
    group = groups.first(tx, is_stranded) or groups.first(tx, groups.c.chat == chat)
    if group is None:
        return False
    timers.set_where(tx, timers.c.chat == group.chat, ~timers.c.action.startswith("focus:"), chat=place.group)
    groups.change(tx, group, chat=place.group)
    return True


def start_managing(tx: Tx, learner: Learner, who: str, place: Place) -> Group:
    if not place.can_manage:
        raise Refusal("managers-only")
    if group := group_at(tx, place.group):
        return groups.change(tx, group, manager=who, managed_at=tx.now, title=place.title)
    deck = starter.install(tx)
    return groups.add(
        tx, Group(0, place.group, place.title, learner.language, learner.zone, deck.id, who, tx.now)
    )


def managed_by(tx: Tx, who: str, group_id: int) -> Group:
    """The set-up panel may be in a private chat, so the right to use it is remembered for a short while."""
    group = groups.get(tx, group_id)
    if group is None or group.manager != who or tx.now - group.managed_at > MANAGING_SECONDS:
        raise Refusal("setup-expired")
    return group


def schedule(tx: Tx, group: Group, job: str) -> None:
    at = time_of(group, job)
    action = f"group.{job}:{group.id}"
    if group.is_open and at is not None:
        set_timer(tx, action, group.chat, next_occurrence(tx.now, at, group.zone)[1])
    else:
        timers.remove(tx, action)


def keep_reminder_set(tx: Tx, group: Group) -> None:
    """A group that was opened before there were reminders has no timer for them."""
    if not timers.get(tx, f"group.reminder:{group.id}"):
        schedule(tx, group, "reminder")


def configure(tx: Tx, group: Group, **changes: Any) -> Group:
    if changes.get("is_open") and not group.zone:
        raise Refusal("group-needs-zone")
    group = groups.change(tx, group, **changes)
    for job in ("morning", "evening", "reminder"):
        schedule(tx, group, job)
    return group


def toggle_kind(tx: Tx, group: Group, kind: QuestionKind) -> Group:
    if group.kinds == [kind]:
        raise Refusal("round-needs-a-kind")
    return groups.change(tx, group, kinds_off=tuple(sorted({*group.kinds_off} ^ {kind})))


def set_deck(tx: Tx, group: Group, learner: Learner, deck_id: int) -> Group:
    deck = decks.get(tx, deck_id)
    if deck is None or not (deck.kind == "starter" or deck.owner_id == learner.id):
        raise Refusal("not-your-deck")
    for member in members.where(tx, members.c.group_id == group.id):
        sharing.follow(tx, member.learner_id, deck)
    return groups.change(tx, group, deck_id=deck.id)


def close(tx: Tx, group: Group) -> Group:
    rounds.set_where(tx, rounds.c.group_id == group.id, is_over=True)
    return configure(tx, group, is_open=False)


def join(tx: Tx, group: Group, learner: Learner, name: str) -> Learner:
    if member := members.get(tx, group.id, learner.id):
        members.put(tx, replace(member, name=name or member.name))
        return learner
    members.add(tx, Member(group.id, learner.id, name))
    if deck := decks.get(tx, group.deck_id):
        sharing.follow(tx, learner.id, deck)
    if learner.zone:
        return learner
    # Their days are the group's days, but joining a channel is not asking for private reminders.
    return preferences.set_zone(tx, preferences.choose(tx, learner, morning=None, evening=None), group.zone)


def with_id(tx: Tx, group_id: int) -> Group:
    return groups.require(tx, group_id)


def is_admitted(tx: Tx, server: str) -> bool:
    return bool(server and servers.get(tx, server))


def admit(tx: Tx, server: str) -> None:
    servers.put(tx, Server(server))


def set_up(tx: Tx, learner: Learner, event: Incoming, place: Place) -> Group:
    group = start_managing(tx, learner, event.who, place)
    if learner.is_owner:
        admit(tx, event.server)  # Setting a channel up is the owner's word too.
    return groups.change(tx, group, refusal="")  # Whatever is refused after this is news again.


def member_of(tx: Tx, group_id: int, learner_id: int) -> Member | None:
    return members.get(tx, group_id, learner_id)


def require_member(tx: Tx, group_id: int, learner_id: int) -> Member:
    if member := member_of(tx, group_id, learner_id):
        return member
    raise Refusal("not-a-member")


def toggle_on_board(tx: Tx, group_id: int, learner_id: int) -> Member:
    member = require_member(tx, group_id, learner_id)
    return members.change(tx, member, on_board=not member.on_board)
