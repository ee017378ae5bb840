"""Moments at which features may step in. They are asked in the order of `FEATURES`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.routing.declarations import Action
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming
from core.db.engine import Tx
from core.errors import Refusal

F = TypeVar("F")


@dataclass(frozen=True, eq=False)
class Hook(Generic[F]):
    name: str


# Returns whether it has dealt with the event, and then no later feature is asked.
Taker = Callable[[Turn], bool]

# Before any form, quiz or command gets the event.
FIRST_LOOK = Hook[Taker]("first look")
EDIT = Hook[Taker]("edit")
# A message that is a feature's by what it is: a file, a forward, a place, a reply to one of its posts.
CLAIM = Hook[Callable[[Turn], Action | None]]("claim")
# Text that is no command, before it is taken as an answer.
SCREEN = Hook[Taker]("screen")
# Text or a voice note as an answer: to what the learner is in the middle of, then to their group's
# activity, then to anything of their own that is still open.
ANSWER_UNDER_WAY = Hook[Taker]("answer under way")
GROUP_ANSWER = Hook[Taker]("group answer")
OWN_ANSWER = Hook[Taker]("own answer")
UNCLAIMED = Hook[Taker]("unclaimed")

# These are told, all of them.
INTERRUPTED = Hook[Handler]("interrupted")
AFTERWARDS = Hook[Handler]("afterwards")

# The feature's latest change that can be undone: when it was made, and what undoes it.
LAST_CHANGE = Hook[Callable[[Turn], tuple[float, Handler] | None]]("last change")
# A refusal that calls for more than its wording.
REFUSED = Hook[Callable[[Turn, Refusal], bool]]("refused")
# Whether a voice note in this group's chat is meant for the bot.
WANTS_NOTE = Hook[Callable[[Tx, str], bool]]("wants note")
# Someone in danger has been shut out. The flag says that they were answered a moment ago.
SHUT_OUT_IN_DANGER = Hook[Callable[[Tx, Incoming, Services, bool], None]]("shut out in danger")
# Each is given a chat, and the platform's reason.
POST_REFUSED = Hook[Callable[[Tx, str, str], None]]("post refused")
CHAT_CLOSED = Hook[Callable[[Tx, str, str], None]]("chat closed")
