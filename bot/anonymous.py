"""Someone who writes in a group's or a channel's name. A tap, unlike a message, shows who made it."""

from bot.turn import compose
from bot.wording import wording
from core.chat import SAY_AS_ME, Button, Incoming, Kind, Outgoing, Place
from core.db.engine import Tx
from core.groups.membership import group_at
from core.learners.store import find_owner
from core.queues import outbox

# Anyone can tap the button, so it carries nothing that would change their own cards or account.
GROUP_COMMANDS = ("/group", "/focus", "/skills", "/class")
_LONGEST_ACTION = 64  # Bytes, on Telegram.


def ask_who(tx: Tx, event: Incoming, place: Place) -> None:
    speaker = group_at(tx, place.group) or find_owner(tx)
    t = wording(speaker.language if speaker else "en")
    command = " ".join(event.text.split())
    action = SAY_AS_ME + command
    is_group_command = event.kind == Kind.TEXT and command.lower().startswith(GROUP_COMMANDS)
    if is_group_command and len(action.encode()) <= _LONGEST_ACTION:
        reply = compose(t("anonymous-tap", command=command), [[Button(t("anonymous-continue"), action)]])
    else:
        reply = compose(t("anonymous-cannot"))
    outbox.queue(tx, Outgoing(place.group, reply))
