"""Which handler a learner's message or tap goes to."""

import re
from functools import partial

from bot.routing import albums, forms, hooks
from bot.routing.declarations import Action, FormHandler
from bot.routing.routes import CATALOGUE, announce, offer
from bot.routing.turn import Turn
from core.chat import Incoming, Kind, Place
from core.db.engine import Tx
from core.errors import Refusal

_COMMAND = re.compile(r"[/／]([A-Za-z]+)(?:\s+(.*))?", re.DOTALL)


def interrupt(turn: Turn) -> None:
    turn.insist(partial(announce, hooks.INTERRUPTED))


def act(turn: Turn, action: Action, argument: str = "") -> None:
    """Leave the form that was waiting, and do something else."""
    turn.left_form = turn.learner.awaiting
    turn.insist(lambda turn: turn.change(awaiting=""))
    if not action.in_quiz:
        interrupt(turn)
    turn.argument = argument.strip()
    action.handle(turn)
    if not turn.learner.awaiting:
        forms.remind_of(turn, turn.left_form)


def _command_in(text: str) -> tuple[Action | None, str] | None:
    """A command, of one word or two, and what follows it."""
    found = _COMMAND.fullmatch(text.strip())
    if found is None:
        return None
    name = found[1].lower()
    rest = found[2] or ""
    if subcommand := CATALOGUE.commands.get(f"{name} {rest.lower()}"):
        return subcommand, ""
    return CATALOGUE.commands.get(name), rest


def words_in(event: Incoming) -> str:
    """What the person wrote, without the name of a command."""
    found = _COMMAND.fullmatch(event.text.strip())
    if found and found[1].lower() in CATALOGUE.commands:
        return found[2] or ""
    return event.text


def is_chatter(tx: Tx, event: Incoming, place: Place) -> bool:
    """People talking to each other in a group."""
    if event.mentioned or event.kind in (Kind.TAP, Kind.FORM):
        return False
    if event.kind == Kind.VOICE:
        return not any(wants(tx, place.group) for wants in CATALOGUE.at(hooks.WANTS_NOTE))
    called = _command_in(event.text)
    return called is None or called[0] is None


def keeper_of(turn: Turn) -> FormHandler | None:
    """What stores the message, if it is on its way to a place for confiding."""
    if turn.event.kind != Kind.TEXT or turn.event.forwarded:
        return None
    if called := _command_in(turn.event.text):
        return called[0].keeps if called[0] else None
    form = forms.waiting(turn)
    return form.manner.keeps if form else None


def _take_tap(turn: Turn) -> None:
    name, _, argument = turn.event.action.partition(":")
    if name not in CATALOGUE.buttons:
        raise Refusal("stale-button")
    act(turn, CATALOGUE.buttons[name], argument)


def _take_modal(turn: Turn) -> None:
    name, _, argument = turn.event.action.partition(":")
    if name not in CATALOGUE.forms:
        raise Refusal("stale-button")
    act(turn, Action(lambda turn: CATALOGUE.forms[name].handle(turn, turn.event.text)), argument)


def _give_to_form(turn: Turn) -> bool:
    """A photo, file or voice note that the last form accepts."""
    form = forms.accepting(turn, turn.event.kind)
    if form is None:
        return False
    take = form.accepts[turn.event.kind]
    turn.argument = turn.learner.awaiting.partition(":")[2]
    if form.manner.stays_open:
        take(turn)
    else:
        act(turn, Action(take), turn.argument)
    return True


def _give_to_claimant(turn: Turn) -> bool:
    for claim in CATALOGUE.at(hooks.CLAIM):
        if action := claim(turn):
            act(turn, action)
            return True
    return False


def _give_as_answer(turn: Turn) -> bool:
    if turn.event.place or forms.manner_of(turn).is_for_a_group:
        turn.change(awaiting="")
        return offer(hooks.GROUP_ANSWER, turn)
    if turn.learner.awaiting:
        return offer(hooks.OWN_ANSWER, turn) or offer(hooks.GROUP_ANSWER, turn)
    return any(offer(hook, turn) for hook in (hooks.ANSWER_UNDER_WAY, hooks.GROUP_ANSWER, hooks.OWN_ANSWER))


def _take_text(turn: Turn) -> bool:
    if called := _command_in(turn.event.text):
        action, argument = called
        if action is None:
            raise Refusal("unknown-command")
        act(turn, action, argument)
        return True
    return offer(hooks.SCREEN, turn) or forms.take_text(turn) or _give_as_answer(turn)


def _take_message(turn: Turn) -> bool:
    event = turn.event
    if event.replies_to and event.kind == Kind.OTHER:
        raise Refusal("reply-unreadable")
    if _give_to_form(turn) or _give_to_claimant(turn):
        return True
    if event.kind == Kind.TEXT:
        return _take_text(turn) or offer(hooks.UNCLAIMED, turn)
    if event.kind == Kind.VOICE:
        return _give_as_answer(turn) or offer(hooks.UNCLAIMED, turn)
    return False


def route(turn: Turn) -> None:
    event = turn.event
    if event.kind == Kind.TAP:
        _take_tap(turn)
    elif event.kind == Kind.FORM:
        _take_modal(turn)
    elif event.kind == Kind.EDIT:
        offer(hooks.EDIT, turn)
    elif event.album:
        albums.share_out(turn, route)
    elif not _take_message(turn):
        raise Refusal("cannot-use-that")


def receive(turn: Turn) -> None:
    if not offer(hooks.FIRST_LOOK, turn):
        route(turn)
