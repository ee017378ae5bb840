"""Someone who writes in a group's or a channel's name. A tap, unlike a message, shows who made it."""

from bot.routing.routes import CATALOGUE
from bot.routing.turn import compose
from bot.wording import wording
from core.chat import LONGEST_ACTION, SAY_AS_ME, Button, Incoming, Kind, Outgoing, Place
from core.db.engine import Tx
from core.groups.membership import group_at
from core.learners.store import find_owner
from core.queues import outbox


def group_commands() -> tuple[str, ...]:
    return tuple(f"/{name}" for name, action in CATALOGUE.commands.items() if action.for_groups)


def ask_who(tx: Tx, event: Incoming, place: Place) -> None:
    speaker = group_at(tx, place.group) or find_owner(tx)
    t = wording(speaker.language if speaker else "en")
    typed = " ".join(event.text.split())
    action = SAY_AS_ME + typed
    # Anyone can tap the button, so it carries nothing that would change their own cards or account.
    is_for_the_group = event.kind == Kind.TEXT and typed.lower().startswith(group_commands())
    if is_for_the_group and len(action.encode()) <= LONGEST_ACTION:
        reply = compose(t("anonymous-tap", command=typed), [[Button(t("anonymous-continue"), action)]])
    else:
        reply = compose(t("anonymous-cannot"))
    outbox.queue(tx, Outgoing(place.group, reply))
