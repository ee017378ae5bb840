"""The form that waits for a learner's next message, which behaves as it has declared."""

from typing import TypeVar

from bot.routing.declarations import Form, Manner, Survival
from bot.routing.payloads import Payload, Signal
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn
from core.chat import Kind
from core.errors import Refusal
from core.requests.understanding import is_a_request

routes = Routes()

P = TypeVar("P", bound=Payload)


class RemindAfterReading(Payload, name="form.remind"):
    awaiting: str


def _named(awaiting: str) -> Form | None:
    return CATALOGUE.forms.get(awaiting.partition(":")[0])


def last_opened(turn: Turn) -> Form | None:
    """Even if it has timed out."""
    return _named(turn.learner.awaiting)


def manner_of(turn: Turn) -> Manner:
    form = last_opened(turn)
    return form.manner if form else Manner()


def is_last_opened(turn: Turn, form: Signal | type[Payload]) -> bool:
    return last_opened(turn) is CATALOGUE.forms[form if isinstance(form, str) else form.name]


def waiting(turn: Turn) -> Form | None:
    form = last_opened(turn)
    if form and turn.event.sent_at - turn.learner.awaiting_since <= form.manner.timeout:
        return form
    return None


def waits_alone(turn: Turn) -> bool:
    """A form waits, and it is no test or round, where any words may be an answer."""
    form = waiting(turn)
    return form is not None and not (form.manner.survives or form.manner.is_for_a_group)


def accepting(turn: Turn, kind: Kind) -> Form | None:
    """A form is filled in private, so it takes no file that is sent in a group."""
    form = last_opened(turn)
    return form if form and kind in form.accepts and not turn.event.place else None


def replied_to(turn: Turn, form: type[P]) -> P | None:
    """In a group, replying to a post does what its button for this form does."""
    event = turn.event
    if event.replies_to is None or event.kind not in (Kind.TEXT, Kind.VOICE) or event.forwarded:
        return None
    actions = (action.partition(":") for action in event.replies_to.actions)
    return next((form.read(argument) for name, _, argument in actions if name == form.name), None)


def open_form(turn: Turn, name: Signal) -> None:
    CATALOGUE.buttons[name].handle(turn)


def _fill(turn: Turn) -> bool:
    form = waiting(turn)
    if form is None:
        return False
    awaiting = Signal(turn.learner.awaiting)
    may_be_left = waits_alone(turn) and not form.manner.takes_keys
    turn.argument = awaiting.partition(":")[2]
    turn.change(awaiting="")
    try:
        with turn.all_or_nothing():
            form.handle(turn, turn.event.text)
    except Refusal as refusal:
        if may_be_left and is_a_request(turn.event.text):
            return False  # They have moved on.
        turn.ask(awaiting, turn.t.refusal(refusal), [turn.cancel_button()])
    return True


def _survivals() -> list[Survival]:
    return [form.manner.survives for form in CATALOGUE.forms.values() if form.manner.survives]


def take_text(turn: Turn) -> bool:
    """Whether there was a form for it. One that refuses the text asks again."""
    if _fill(turn):
        return True
    return any(survival.reopen(turn) for survival in _survivals()) and _fill(turn)


def remind_of_survivors(turn: Turn) -> None:
    for survival in _survivals():
        survival.remind(turn)


def remind_of(turn: Turn, awaiting: str) -> None:
    form = _named(awaiting)
    if not (form and form.manner.survives):
        return
    if turn.is_being_read:
        turn.if_possible(lambda turn: turn.look_up(RemindAfterReading(awaiting)))
    else:
        form.manner.survives.remind(turn)


@routes.reading(RemindAfterReading)
def _remind_after_reading(turn: Turn, asked: RemindAfterReading) -> Handler:
    """A learner's readings keep their order, so the reminder follows the reply."""

    def remind(turn: Turn) -> None:
        if not turn.learner.awaiting:
            remind_of(turn, asked.awaiting)

    return remind


def cancel(turn: Turn) -> None:
    """Under another form or a menu, Cancel is about that, and not about a form that waits behind it."""
    left = _named(turn.left_form)
    if left and left.manner.survives:
        left.manner.survives.cancel(turn)
    elif not turn.left_form and turn.event.kind != Kind.TAP:
        for survival in _survivals():
            survival.cancel(turn)
