"""What a feature can declare. The same declaration serves every platform."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming, Kind
from core.db.engine import Tx
from core.learners.model import Learner

FORM_SECONDS = 600

FormHandler = Callable[[Turn, str], None]
# Does the slow part outside any transaction, and returns the handler that reports it.
TaskHandler = Callable[[Services, Learner, Incoming], Awaitable[Handler]]
TimerHandler = Callable[[Tx, Incoming], None]
Suggest = Callable[[Tx, Learner, str], Sequence[str]]


@dataclass(frozen=True)
class Action:
    """A command or a button."""

    handle: Handler
    in_quiz: bool = False  # Belongs to the quiz, so it does not count as an interruption.
    listed: bool = True
    # What a command takes after its name, described by the wording `option-<option>`.
    option: str = ""
    suggest: Suggest | None = None
    # Stores the learner's words even when they show danger, and so never reach `handle`.
    keeps: FormHandler | None = None
    # Acts on a group and never on its sender's own account, so it needs the group to be admitted.
    for_groups: bool = False


@dataclass(frozen=True)
class Survival:
    """How a form outlives a command. Its question is stored elsewhere, so these go by the learner alone."""

    remind: Handler  # Say that it still waits, if it does.
    reopen: Callable[[Turn], bool]  # Expect its answer again, if this text may be one.
    cancel: Handler


@dataclass(frozen=True)
class Manner:
    """How a form behaves while it waits."""

    timeout: float = FORM_SECONDS
    survives: Survival | None = None
    keeps: FormHandler | None = None  # As for an Action.
    takes_material: bool = False  # It is given things to study, so a low mood in them is not the learner's.
    takes_keys: bool = False
    is_for_a_group: bool = False  # Even once it has timed out, an answer goes to the group's activity.
    stays_open: bool = False  # After a file, for another.


@dataclass(frozen=True)
class Form:
    question: Callable[[Turn], str]
    handle: FormHandler
    modal: str = ""  # The wording that labels its field, where it can be filled in a modal.
    manner: Manner = Manner()
    # What it takes besides text. A file can be long in coming, so these do not time out.
    accepts: dict[Kind, Handler] = field(default_factory=dict)


class Job(NamedTuple):
    handle: Handler
    backs_off: bool  # It is a reminder, which comes less often when ignored.
