"""Which handler a learner's message or tap goes to."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.commands import (
    albums,
    ask,
    comfort,
    group_round,
    late_marks,
    mistakes,
    model,
    quiz,
    skill_files,
    start,
    tests,
    transfer,
    voice,
)
from bot.registry import BUTTONS, COMMANDS, FORMS, Action, Form, button
from bot.turn import Handler, Turn
from core.agent import screening
from core.chat import Incoming, Kind, Place
from core.classroom import sittings
from core.classroom.sittings import WRITING_SECONDS
from core.db.engine import Tx
from core.errors import Refusal
from core.quiz import flow
from core.quiz.store import Phase, quizzes
from core.teaching.exchange import ENDING

FORM_SECONDS = 600
# What is typed into these is material to study, so a low mood in it is not the learner's.
_QUOTING_FORMS = ("add.", "card.", "mistake.", "slot", "round.", "note.", "skill.")
_COMMAND = re.compile(r"[/／]([A-Za-z]+)(?:\s+(.*))?", re.DOTALL)


def _act(turn: Turn, action: Action | None, unknown: str, argument: str) -> None:
    if action is None:
        raise Refusal(unknown)
    turn.left_form = turn.learner.awaiting
    turn.insist(lambda turn: turn.change(awaiting=""))
    if not action.in_quiz:
        turn.insist(lambda turn: flow.interrupt(turn.tx, turn.learner))
    turn.argument = argument.strip()
    action.handle(turn)
    if turn.left_form.startswith("test.") and not turn.learner.awaiting:
        tests.remind(turn)


def _waiting_form(turn: Turn) -> Form | None:
    name = turn.learner.awaiting.partition(":")[0]
    patience = WRITING_SECONDS if name == "test.answer" else FORM_SECONDS
    return FORMS.get(name) if turn.event.sent_at - turn.learner.awaiting_since <= patience else None


def _fill_form(turn: Turn) -> bool:
    if (waiting := _waiting_form(turn)) is None:
        return False
    form = turn.learner.awaiting
    turn.argument = form.partition(":")[2]
    turn.change(awaiting="")
    try:
        with turn.all_or_nothing():
            waiting.handle(turn, turn.event.text)
    except Refusal as refusal:
        turn.ask(form, turn.t.refusal(refusal), [turn.button("cancel", "cancel")])
    return True


def _command_in(text: str) -> tuple[Action | None, str] | None:
    """A command, of one word or two, and what follows it."""
    if not (found := _COMMAND.fullmatch(text.strip())):
        return None
    name, rest = found[1].lower(), found[2] or ""
    subcommand = COMMANDS.get(f"{name} {rest.lower()}")
    return (subcommand, "") if subcommand else (COMMANDS.get(name), rest)


def is_chatter(tx: Tx, event: Incoming, place: Place) -> bool:
    if event.mentioned:
        return False
    if event.kind == Kind.VOICE:
        return not group_round.wants_note(tx, place.group)
    called = _command_in(event.text)
    return event.kind not in (Kind.TAP, Kind.FORM) and not (called and called[0])


def _answer(turn: Turn, to_quiz: Callable[[Turn], bool], to_round: Callable[[Turn], bool]) -> bool:
    """An answer goes to a quiz that the learner is in the middle of, and otherwise to their group's round."""
    if turn.event.place or turn.learner.awaiting.startswith("round."):
        turn.change(awaiting="")
        return to_round(turn)
    current = quizzes.get(turn.tx, turn.learner.id)
    own_first = turn.learner.awaiting or (current and flow.is_under_way(turn.tx, current))
    return to_quiz(turn) or to_round(turn) if own_first else to_round(turn) or to_quiz(turn)


def _is_for_the_tutor(event: Incoming) -> bool:
    """Somebody else's words are never a command, nor the learner's answer."""
    forward = event.forwarded and event.kind == Kind.TEXT
    return forward or event.mentioned or event.kind == Kind.PHOTO or ask.is_question_about_file(event)


def _take_edit(turn: Turn) -> None:
    if screening.holds_key(turn.event.text):
        turn.insist(model.take_down)
        raise Refusal("key-out-of-place")
    turn.insist(lambda turn: flow.interrupt(turn.tx, turn.learner))
    late_marks.mark_edit(turn)


def _take_as_answer(turn: Turn) -> bool:
    if _fill_form(turn) or (tests.reattach(turn) and _fill_form(turn)):
        return True
    return _answer(turn, quiz.take_text, group_round.take_text)


def _route(turn: Turn) -> None:
    event = turn.event
    if event.kind == Kind.TAP:
        name, _, argument = event.action.partition(":")
        _act(turn, BUTTONS.get(name), "stale-button", argument)
    elif event.kind == Kind.EDIT:
        _take_edit(turn)
    elif event.album:
        albums.share_out(turn, _route)
    elif prompt := group_round.prompt_replied_to(event):
        _act(turn, Action(group_round.take_reply, in_quiz=True), "", prompt)
    elif event.replies_to and event.kind == Kind.OTHER:
        raise Refusal("reply-unreadable")
    elif event.kind == Kind.PHOTO and not event.place and turn.learner.awaiting.startswith("mistake."):
        _act(turn, Action(mistakes.receive_photo), "", "")
    elif _is_for_the_tutor(event):
        _act(turn, Action(lambda turn: ask.ask(turn, event.text)), "", "")
    elif (
        event.kind == Kind.FILE
        and event.file
        and (event.file.name.endswith(ENDING) or turn.learner.awaiting.startswith("skill.paste:"))
    ):
        scope = turn.learner.awaiting.partition("skill.paste:")[2] or "0"
        _act(turn, Action(lambda turn: skill_files.receive(turn, turn.number())), "", scope)
    elif event.kind == Kind.FILE:
        _act(turn, Action(transfer.receive_file), "", "")
    elif event.kind == Kind.VOICE:
        if not _answer(turn, voice.take_note, group_round.take_note):
            ask.ask(turn, "")
    elif event.kind == Kind.FORM:
        name, _, argument = event.action.partition(":")
        filled = Action(lambda turn: FORMS[name].handle(turn, event.text)) if name in FORMS else None
        _act(turn, filled, "stale-button", argument)
    elif event.kind == Kind.LOCATION:
        _act(turn, Action(start.look_up_zone), "", "")
    elif event.kind != Kind.TEXT:
        raise Refusal("cannot-use-that")
    elif called := _command_in(event.text):
        _act(turn, called[0], "unknown-command", called[1])
    elif skill_files.is_skill_text(event.text) and not turn.learner.awaiting.startswith("skill.paste:"):
        _act(turn, Action(lambda turn: skill_files.take_in(turn, event.text)), "", "0")
    elif screening.holds_key(event.text) and not turn.learner.awaiting.startswith("model."):
        turn.insist(model.take_down)
        raise Refusal("key-out-of-place")
    elif not turn.learner.awaiting.startswith(_QUOTING_FORMS) and comfort.takes_over(
        turn, event.text, could_answer=True
    ):
        turn.change(awaiting="")
    elif not (comfort.stays_with_them(turn) or _take_as_answer(turn) or comfort.advises_on_another(turn)):
        start.unprompted_text(turn)


def words_in(event: Incoming) -> str:
    """What the person wrote, without the name of a command."""
    found = _COMMAND.fullmatch(event.text.strip())
    return (found[2] or "") if found and found[1].lower() in COMMANDS else event.text


def _keeper(turn: Turn) -> Handler | None:
    """What stores the message, if it is on its way to a place for confiding."""
    event = turn.event
    if event.kind != Kind.TEXT or event.forwarded:
        return None
    called = _command_in(event.text)
    destination = called[0] if called else _waiting_form(turn)
    keep = destination and destination.keeps
    return (lambda turn: keep(turn, words_in(event))) if keep else None


def screen_and_route(turn: Turn) -> None:
    """Danger comes before every state: no form, quiz or command gets such a message first."""
    if not comfort.is_in_danger(turn, words_in(turn.event)):
        _route(turn)
        return
    if screening.holds_key(turn.event.text):
        model.take_down(turn)
    if keep := _keeper(turn):
        turn.if_possible(keep)
    if _waiting_form(turn) is None:
        turn.change(awaiting="")  # A false alarm must not bring an expired form back.
    comfort.respond_to_danger(turn, set_aside=None if keep else turn.event)


@button("only-studying")
def carry_on(turn: Turn) -> None:
    """A false alarm costs one tap: all is as it was, and the message goes where it was going."""
    tap = turn.event
    if event := comfort.stand_down(turn):
        turn.event = replace(event, id=tap.id, sent_at=tap.sent_at, token=tap.token, alarming=False)
        turn.is_reassured = True
        flow.interrupt(turn.tx, turn.learner)
        turn.politely(_route)
        if turn.learner.awaiting.startswith("test."):
            tests.remind(turn)
    elif sittings.waiting(turn.tx, turn.learner):
        tests.ask_again(turn)
    elif (current := quiz.open_quiz(turn)) and current.phase == Phase.ASKING:
        quiz.go_on(turn, current)
