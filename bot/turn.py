"""What a handler works with: one learner, one event, one transaction."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from bot.wording import Wording, wording
from core.chat import Attachment, Button, Incoming, Kind, Outgoing, Reply, Text, spans_of
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.learners.store import learners
from core.queues import outbox, tasks

if TYPE_CHECKING:
    from bot.services import Services

_LANES_FOR_JOBS = 16  # So that a night's work leaves room for people.

Row = Iterable[Button | None]


@dataclass
class Turn:
    tx: Tx
    learner: Learner
    event: Incoming
    services: "Services"
    # What follows the command, or what the button carries.
    argument: str = ""
    push: outbox.Push | None = None
    _pointed_to_dm: bool = False
    left_form: str = ""  # The one that was waiting when this command came.
    has_task: bool = False
    is_reassured: bool = False  # They have said that this message is only study material.
    _insisted: list["Handler"] = field(default_factory=list)

    @property
    def t(self) -> Wording:
        return wording(self.learner.language)

    @property
    def today(self) -> date:
        return self.learner.day(self.tx.now)

    def part(self, index: int = 0) -> str:
        parts = self.argument.split(":")
        return parts[index] if index < len(parts) else ""

    def number(self, index: int = 0, *, signed: bool = False) -> int:
        if not (self.part(index).removeprefix("-" * signed).isdecimal() and len(self.part(index)) < 10):
            raise Refusal("stale-button")
        return int(self.part(index))

    def change(self, **changes: Any) -> None:
        self.learner = learners.change(self.tx, self.learner, **changes)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A Refusal takes back what was written and said inside, except what was insisted on."""
        before = replace(self)
        insisted_before = len(self._insisted)
        try:
            with self.tx.all_or_nothing():
                yield
        except Refusal:
            vars(self).update(vars(before))
            for act in self._insisted[insisted_before:]:
                act(self)
            raise

    def insist(self, act: "Handler") -> None:
        """Do something that stands even if the request is then refused."""
        self._insisted.append(act)
        act(self)

    def politely(self, handle: "Handler") -> None:
        """Do it whole, or else change nothing and say why."""
        try:
            with self.all_or_nothing():
                handle(self)
        except Refusal as refusal:
            self.explain(refusal)

    def if_possible(self, extra: "Handler") -> None:
        """For what nobody asked for: its refusal is not news, and must not undo the rest."""
        with suppress(Refusal), self.all_or_nothing():
            extra(self)

    def explain(self, refusal: Refusal) -> None:
        self.say(self.t.refusal(refusal), expects_text=bool(self.learner.awaiting))

    def button(self, label_key: str, *action: str | int) -> Button:
        return Button(self.t(label_key), ":".join(map(str, action)))

    def say(
        self, text: Text, *rows: Row, expects_text: bool = False, attachment: Attachment | None = None
    ) -> int:
        return self.send(Outgoing(self.event.chat, compose(text, rows, expects_text, attachment)))

    def show(self, text: Text, *rows: Row) -> None:
        """A menu: it takes the place of the one whose button was tapped."""
        edits = self.event.message_id if self.event.kind == Kind.TAP else ""
        self.send(Outgoing(self.event.chat, compose(text, rows), edits))

    def confirm(self, text: Text) -> None:
        """For an act whose result everyone sees: said only where the platform is waiting for a reply."""
        if self.event.token:
            self.say(text)

    def send(self, message: Outgoing) -> int:
        """Always in private. What was asked in a group, and needs a typed answer, carries on in a DM."""
        event = self.event
        if event.place and (message.reply.expects_text or not event.token):
            closed = compose(self.t("cannot-dm", name=event.name))
            if event.token and not self._pointed_to_dm:
                self.say(self.t("see-dm"))
            fallback = Outgoing(event.chat if event.token else event.place.group, closed, token=event.token)
            is_news = not self._pointed_to_dm and (event.token or not self.learner.unreachable)
            message, self._pointed_to_dm = replace(message, fallback=fallback if is_news else None), True
        else:
            message = replace(message, token=event.token)
        return outbox.queue(self.tx, message, self.learner.id, self.push)

    def ask(self, form: str, question: Text, *rows: Row) -> int:
        """The learner's next text goes to this form."""
        self.change(awaiting=form, awaiting_since=self.tx.now)
        return self.say(question, *rows, expects_text=True)

    def later(
        self, kind: str, argument: str = "", *, lane: str = "", most: int = tasks.MOST_IN_A_LANE
    ) -> None:
        tasks.queue(self.tx, kind, lane or kind, self.learner.id, replace(self.event, action=argument), most)
        self.has_task = True

    def consult(self, kind: str, argument: object = "") -> None:
        """A task that waits on a model, and so must hold up nobody else."""
        lane = self.learner.id % _LANES_FOR_JOBS if self.event.kind == Kind.JOB else f"for-{self.learner.id}"
        self.later(kind, str(argument), lane=f"{kind}:{lane}")


Handler = Callable[[Turn], None]


def compose(
    text: Text, rows: Iterable[Row] = (), expects_text: bool = False, attachment: Attachment | None = None
) -> Reply:
    buttons = (tuple(button for button in row if button) for row in rows)
    return Reply(spans_of(text), tuple(row for row in buttons if row), attachment, expects_text)


def grid(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    listed = list(buttons)
    return [listed[start : start + width] for start in range(0, len(listed), width)]
