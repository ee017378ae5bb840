"""Each command, button, form, job and task is declared once, here, for every platform."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.services import Services
from bot.turn import Handler, Turn
from core.chat import Incoming
from core.db.engine import Tx
from core.learners.model import Learner

F = TypeVar("F")
H = TypeVar("H", bound=Handler)
G = TypeVar("G", bound=Callable[[Turn, str], None])
FormHandler = Callable[[Turn, str], None]
# Does the slow part outside any transaction, and returns the handler that reports it.
TaskHandler = Callable[[Services, Learner, Incoming], Awaitable[Handler]]
TimerHandler = Callable[[Tx, Incoming], None]
Suggest = Callable[[Tx, Learner, str], Sequence[str]]


@dataclass(frozen=True)
class Action:
    handle: Handler
    # Belongs to the quiz, so it does not count as an interruption.
    in_quiz: bool = False
    listed: bool = True
    # What a command takes after its name, described by the wording `option-<option>`.
    option: str = ""
    suggest: Suggest | None = None
    # Stores the learner's words even when they show danger, and so never reach `handle`.
    keeps: FormHandler | None = None


@dataclass(frozen=True)
class Form:
    question: Callable[[Turn], str]
    handle: FormHandler
    # The wording that labels its field, where it can be filled in a modal.
    modal: str = ""
    keeps: FormHandler | None = None  # As for an Action.


COMMANDS: dict[str, Action] = {}
BUTTONS: dict[str, Action] = {}
FORMS: dict[str, Form] = {}
# Each time of day, with what is done then and whether that is a reminder, which backs off when ignored.
JOBS: dict[str, list[tuple[Handler, bool]]] = {}
TIMERS: dict[str, TimerHandler] = {}
TASKS: dict[str, TaskHandler] = {}


def _declare(table: dict[str, F], name: str, declared: F) -> None:
    if name in table:
        raise ValueError(f"{name} is declared twice")
    table[name] = declared


def command(
    name: str,
    *,
    in_quiz: bool = False,
    listed: bool = True,
    option: str = "",
    suggest: Suggest | None = None,
    keeps: FormHandler | None = None,
) -> Callable[[H], H]:
    """`/name`, and a button with the same name. Its description is the wording `command-<name>`."""

    def register(handle: H) -> H:
        _declare(COMMANDS, name, Action(handle, in_quiz, listed, option, suggest, keeps))
        return button(name, in_quiz=in_quiz)(handle)

    return register


def button(name: str, *, in_quiz: bool = False) -> Callable[[H], H]:
    def register(handle: H) -> H:
        _declare(BUTTONS, name, Action(handle, in_quiz))
        return handle

    return register


def form(
    name: str, question: Callable[[Turn], str], *, modal: str = "", keeps: FormHandler | None = None
) -> Callable[[G], G]:
    """A button that asks a question, and the handler of the text that answers it."""

    def register(handle: G) -> G:
        _declare(FORMS, name, Form(question, handle, modal, keeps))
        button(name)(lambda turn: open_form(turn, name))
        return handle

    return register


def open_form(turn: Turn, name: str) -> None:
    turn.ask(f"{name}:{turn.argument}", FORMS[name].question(turn), [turn.button("cancel", "cancel")])


def job(name: str, *, backs_off: bool = False, first: bool = False) -> Callable[[H], H]:
    def register(handle: H) -> H:
        handlers = JOBS.setdefault(name, [])
        handlers.insert(0 if first else len(handlers), (handle, backs_off))
        return handle

    return register


def task(kind: str) -> Callable[[TaskHandler], TaskHandler]:
    def register(handle: TaskHandler) -> TaskHandler:
        _declare(TASKS, kind, handle)
        return handle

    return register


def timer(name: str) -> Callable[[TimerHandler], TimerHandler]:
    def register(handle: TimerHandler) -> TimerHandler:
        _declare(TIMERS, name, handle)
        return handle

    return register
