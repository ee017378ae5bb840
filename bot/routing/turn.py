"""What a handler works with: one learner, one event, one transaction."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from bot.routing.payloads import Payload, Signal, button, command
from bot.wording import Wording, wording
from core.chat import Attachment, Button, Incoming, Kind, Outgoing, Place, Reply, Span, Style, Text, spans_of
from core.db.engine import Tx
from core.errors import Refusal
from core.language import latex
from core.learners.model import Learner
from core.learners.store import update
from core.queues import outbox, tasks
from core.review.model import StudyCard
from core.review.store import study_card

if TYPE_CHECKING:
    from bot.services import Services

_LANES_FOR_JOBS = 16  # So that a night's work leaves room for people.
_MOST_DRAWN = 12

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
    is_being_read: bool = False  # The reply will follow from a read-only connection.
    has_task: bool = False
    is_reassured: bool = False  # They have said that this message is only study material.
    _insisted: list["Handler"] = field(default_factory=list)

    @property
    def t(self) -> Wording:
        return wording(self.learner.language)

    @property
    def today(self) -> date:
        return self.learner.day(self.tx.now)

    @property
    def has_model(self) -> bool:
        return self.services.models.serves(self.tx, self.learner)

    def card(self, card_id: int) -> StudyCard:
        """Refuses one that is not theirs, or is gone."""
        return study_card(self.tx, self.learner.id, card_id)

    def part(self, index: int = 0) -> str:
        """With `number`, for handlers that have no typed payload. No feature uses them."""
        parts = self.argument.split(":")
        return parts[index] if index < len(parts) else ""

    def number(self, index: int = 0, *, signed: bool = False) -> int:
        text = self.part(index)
        digits = text.removeprefix("-") if signed else text
        if not digits.isdecimal() or len(text) > 9:
            raise Refusal("stale-button")
        return int(text)

    def change(self, **changes: Any) -> None:
        self.learner = update(self.tx, self.learner, **changes)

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

    def button(self, label_key: str, *action: Payload | Signal) -> Button:
        return button(self.t(label_key), Signal(":".join(map(str, action))))

    def cancel_button(self) -> Button:
        return self.button("cancel", command("cancel"))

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
        if event.pop_up:
            message = replace(message, pop_up=event.pop_up)
        if event.place and (message.reply.expects_text or not event.token):
            message = replace(message, fallback=self._point_to_private_chat(event.place))
        else:
            message = replace(message, token=event.token)
        return outbox.queue(self.tx, message, self.learner.id, self.push)

    def _point_to_private_chat(self, place: Place) -> Outgoing | None:
        """Once a turn. Returns what to say instead if that chat turns out to be closed."""
        if self._pointed_to_dm:
            return None
        self._pointed_to_dm = True
        closed = compose(self.t("cannot-dm", name=self.event.name))
        if self.event.token:
            self.say(self.t("see-dm"))
            return Outgoing(self.event.chat, closed, token=self.event.token)
        return None if self.learner.unreachable else Outgoing(place.group, closed)

    def expect(self, form: Payload | Signal) -> None:
        """The learner's next text goes to this form."""
        self.change(awaiting=str(form), awaiting_since=self.tx.now)

    def ask(self, form: Payload | Signal, question: Text, *rows: Row) -> int:
        self.expect(form)
        return self.say(question, *rows, expects_text=True)

    def later(
        self,
        kind: Payload | Signal,
        argument: str = "",
        *,
        lane: str = "",
        most: int = tasks.MOST_IN_A_LANE,
        most_of_theirs: int = tasks.MOST_PER_LEARNER,
    ) -> None:
        """Store a task. Those in one lane run one at a time, and by default each kind has its own."""
        name, _, carried = str(kind).partition(":")
        event = replace(self.event, action=argument or carried)
        tasks.queue(self.tx, name, lane or name, self.learner.id, event, most, most_of_theirs)
        self.has_task = True

    def consult(self, kind: Payload | Signal, argument: object = "") -> None:
        """A task that waits on a model, and so must hold up nobody else."""
        lane = self.learner.id % _LANES_FOR_JOBS if self.event.kind == Kind.JOB else f"for-{self.learner.id}"
        name = str(kind).partition(":")[0]
        self.later(kind, str(argument), lane=f"{name}:{lane}")

    def look_up(self, reading: Payload | Signal) -> None:
        """Leave the reply to a reading, so that a long search holds up nobody's answer."""
        # They cost little, and the rate limit stops a flood.
        self.later(reading, lane=f"reading:for-{self.learner.id}", most_of_theirs=tasks.MOST_IN_A_LANE)
        self.is_being_read = True


Handler = Callable[[Turn], object]


def compose(
    text: Text, rows: Iterable[Row] = (), expects_text: bool = False, attachment: Attachment | None = None
) -> Reply:
    buttons = (tuple(_readable_button(button) for button in row if button) for row in rows)
    spans, formulas = [], []
    for span in spans_of(text):
        written, tall = (span.text, []) if span.style == Style.CODE else latex.readable(span.text)
        spans.append(Span(written, span.style))
        formulas += tall
    drawn = tuple(dict.fromkeys(formulas))[:_MOST_DRAWN]
    return Reply(tuple(spans), tuple(row for row in buttons if row), attachment, expects_text, drawn)


def _readable_button(button: Button) -> Button:
    return (
        replace(button, label=latex.readable(button.label)[0]) if latex.has_formula(button.label) else button
    )


def grid(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    listed = list(buttons)
    return [listed[start : start + width] for start in range(0, len(listed), width)]


def say_nothing(turn: Turn) -> None:
    """The report of a task that has none."""
