"""A module's declarations. A `Feature` gathers those of its folder, and the catalogue those of all."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar, TypeVarTuple, cast, overload

from bot.routing import hooks
from bot.routing.declarations import (
    Action,
    Form,
    FormHandler,
    Job,
    Manner,
    Suggest,
    TaskHandler,
    TimerHandler,
)
from bot.routing.hooks import Hook
from bot.routing.payloads import Payload, Signal
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.agent.tools import EVERY_ROLE, Done, Role, Tool
from core.chat import Incoming, Kind
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner

P = TypeVar("P", bound=Payload)
D = TypeVar("D")
Given = TypeVarTuple("Given")
_USUAL = Manner()
F = TypeVar("F", bound=Callable[..., Any])
H = TypeVar("H", bound=Handler)
# A decorator, which returns the function as it was.
Keeps = Callable[[D], D]
Declared = Signal | type[Payload]


def _name_of(declared: Declared) -> str:
    return declared if isinstance(declared, str) else declared.name


def _with_payload(declared: Declared, handle: Callable[..., D]) -> Callable[[Turn], D]:
    if isinstance(declared, str):
        return handle
    return lambda turn: handle(turn, declared.read(turn.argument))


def _with_text_and_payload(declared: Declared, handle: Callable[..., None]) -> FormHandler:
    if isinstance(declared, str):
        return handle
    return lambda turn, text: handle(turn, text, declared.read(turn.argument))


def _declare(table: dict[str, D], name: str, declared: D) -> None:
    if name in table:
        raise ValueError(f"{name} is declared twice")
    table[name] = declared


class Routes:
    """Where a payload class is declared, the handler gets an instance of it as its last argument."""

    def __init__(self) -> None:
        self.commands: dict[str, Action] = {}
        self.buttons: dict[str, Action] = {}
        self.forms: dict[str, Form] = {}
        self.jobs: dict[str, list[Job]] = {}
        self.timers: dict[str, TimerHandler] = {}
        self.tasks: dict[str, TaskHandler] = {}
        self.tools: dict[str, Tool] = {}
        self.readings: dict[str, Callable[[Turn], Handler]] = {}
        self._hooks: dict[Hook[Any], list[Any]] = {}

    def include(self, *others: "Routes") -> None:
        for other in others:
            for table in ("commands", "buttons", "forms", "timers", "tasks", "tools", "readings"):
                for name, declared in getattr(other, table).items():
                    _declare(getattr(self, table), name, declared)
            for name, jobs in other.jobs.items():
                self.jobs.setdefault(name, []).extend(jobs)
            for hook, handlers in other._hooks.items():
                self._hooks.setdefault(hook, []).extend(handlers)

    def _register(self, declared: Declared, table: dict[str, D], entry: Callable[[Any], D]) -> Keeps[Any]:
        def register(handle: Any) -> Any:
            _declare(table, _name_of(declared), entry(handle))
            return handle

        return register

    def command(
        self,
        name: str,
        *,
        in_quiz: bool = False,
        listed: bool = True,
        option: str = "",
        suggest: Suggest | None = None,
        keeps: FormHandler | None = None,
        for_groups: bool = False,
    ) -> Callable[[H], H]:
        """`/name`, and a button with the same name. Its description is the wording `command-<name>`."""

        def register(handle: H) -> H:
            _declare(self.commands, name, Action(handle, in_quiz, listed, option, suggest, keeps, for_groups))
            _declare(self.buttons, name, Action(handle, in_quiz))
            return handle

        return register

    @overload
    def button(self, name: Signal, *, in_quiz: bool = ...) -> Callable[[H], H]: ...
    @overload
    def button(self, name: type[P], *, in_quiz: bool = ...) -> Keeps[Callable[[Turn, P], None]]: ...
    def button(self, name: Declared, *, in_quiz: bool = False) -> Keeps[Any]:
        return self._register(name, self.buttons, lambda handle: Action(_with_payload(name, handle), in_quiz))

    @overload
    def form(
        self, name: Signal, question: str | Callable[[Turn], str], *, modal: str = ..., manner: Manner = ...
    ) -> Keeps[FormHandler]: ...
    @overload
    def form(
        self,
        name: type[P],
        question: str | Callable[[Turn, P], str],
        *,
        modal: str = ...,
        manner: Manner = ...,
    ) -> Keeps[Callable[[Turn, str, P], None]]: ...
    def form(
        self, name: Declared, question: str | Callable[..., str], *, modal: str = "", manner: Manner = _USUAL
    ) -> Keeps[Any]:
        """A button that asks a question, given by its wording's key or by a function, and its handler."""
        worded = (
            (lambda turn: turn.t(question)) if isinstance(question, str) else _with_payload(name, question)
        )

        def ask(turn: Turn) -> None:
            turn.ask(Signal(f"{_name_of(name)}:{turn.argument}"), worded(turn), [turn.cancel_button()])

        _declare(self.buttons, _name_of(name), Action(ask))
        return self._register(
            name, self.forms, lambda handle: Form(worded, _with_text_and_payload(name, handle), modal, manner)
        )

    @overload
    def accepts(self, form: Signal, kind: Kind) -> Callable[[H], H]: ...
    @overload
    def accepts(self, form: type[P], kind: Kind) -> Keeps[Callable[[Turn, P], None]]: ...
    def accepts(self, form: Declared, kind: Kind) -> Keeps[Any]:
        """The handler of a photo, file or voice note that is sent to a form declared above."""

        def register(handle: Any) -> Any:
            self.forms[_name_of(form)].accepts[kind] = _with_payload(form, handle)
            return handle

        return register

    @overload
    def task(self, kind: Signal) -> Keeps[TaskHandler]: ...
    @overload
    def task(
        self, kind: type[P]
    ) -> Keeps[Callable[[Services, Learner, Incoming, P], Awaitable[Handler]]]: ...
    def task(self, kind: Declared) -> Keeps[Any]:
        def entry(perform: Any) -> TaskHandler:
            async def with_payload(services: Services, learner: Learner, event: Incoming) -> Handler:
                payload = () if isinstance(kind, str) else (kind.read(event.action),)
                return cast(Handler, await perform(services, learner, event, *payload))

            return with_payload

        return self._register(kind, self.tasks, entry)

    @overload
    def reading(self, kind: Signal) -> Keeps[Callable[[Turn], Handler]]: ...
    @overload
    def reading(self, kind: type[P]) -> Keeps[Callable[[Turn, P], Handler]]: ...
    def reading(self, kind: Declared) -> Keeps[Any]:
        """For `Turn.look_up`. It runs on a read-only connection, and returns the handler that reports."""
        return self._register(kind, self.readings, lambda read: _with_payload(kind, read))

    @overload
    def timer(self, name: Signal) -> Keeps[TimerHandler]: ...
    @overload
    def timer(self, name: type[P]) -> Keeps[Callable[[Tx, Incoming, P], None]]: ...
    def timer(self, name: Declared) -> Keeps[Any]:
        def entry(ring: Any) -> TimerHandler:
            if isinstance(name, str):
                return cast(TimerHandler, ring)
            return lambda tx, event: ring(tx, event, name.read(event.action.partition(":")[2]))

        return self._register(name, self.timers, entry)

    def job(self, name: str, *, backs_off: bool = False) -> Callable[[H], H]:
        """Work for each learner at one of their times of day."""

        def register(handle: H) -> H:
            self.jobs.setdefault(name, []).append(Job(handle, backs_off))
            return handle

        return register

    def tool(
        self,
        *,
        writes: bool = False,
        public: bool = False,
        timeout: float = 5,
        retries: int = 1,
        specialists: tuple[Role, ...] = EVERY_ROLE,
        always_shown: bool = False,
        afterwards: Handler | None = None,
    ) -> Callable[[F], F]:
        """Only a `public` tool, which reads nothing of the learner's, is offered in a group."""

        def register(run: F) -> F:
            tool = Tool(run, writes, public, timeout, retries, None, specialists, always_shown, afterwards)
            _declare(self.tools, tool.name, tool)
            return run

        return register

    def undoes(self, write: Callable[..., Done]) -> Callable[[F], F]:
        def register(undo: F) -> F:
            self.tools[write.__name__].undo = undo
            return undo

        return register

    def on(self, hook: Hook[D]) -> Keeps[D]:
        def register(handle: D) -> D:
            self._hooks.setdefault(hook, []).append(handle)
            return handle

        return register

    def at(self, hook: Hook[D]) -> Sequence[D]:
        return self._hooks.get(hook, ())


class Feature(Routes):
    """One folder: the routes of its modules, in order."""

    def __init__(self, *modules: Routes) -> None:
        super().__init__()
        self.include(*modules)


# `bot.features` fills it from its list.
CATALOGUE = Routes()


def offer(hook: Hook[Callable[[Turn, *Given], bool]], turn: Turn, *given: *Given) -> bool:
    """Whether a feature took it."""
    return any(take(turn, *given) for take in CATALOGUE.at(hook))


def announce(hook: Hook[Handler], turn: Turn) -> None:
    for handle in CATALOGUE.at(hook):
        handle(turn)


def explain(turn: Turn, refusal: Refusal) -> None:
    if not any(take(turn, refusal) for take in CATALOGUE.at(hooks.REFUSED)):
        turn.explain(refusal)
