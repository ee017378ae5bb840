"""Answering a round's question, live or alone: by a tap, in a modal, in private, by a reply, or aloud."""

from functools import partial

from bot.features.groups import alone, marks, view
from bot.features.groups.channel import take_part
from bot.features.groups.payloads import AnswerAlone, AnswerPrompt, Pick, PickAlone
from bot.features.groups.round import reveal_if_all_answered
from bot.features.speaking import notes
from bot.routing import forms, hooks
from bot.routing.declarations import Action, Manner
from bot.routing.payloads import Payload
from bot.routing.routes import Routes, explain
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.care.distress import InDanger
from core.chat import Incoming, Kind, Reply, Text, lines
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import answering, membership, questions, rounds, solo
from core.groups.questions import Asked
from core.groups.store import Answer, Group, Round
from core.learners.model import Learner
from core.marking import twins
from core.marking.mark import Mark, mark
from core.quiz import asides
from core.review.model import Progress, StudyCard
from core.review.store import find_card

routes = Routes()

_ALONE_SECONDS = 1800

Target = AnswerPrompt | AnswerAlone


class LookCloser(Payload, name="round-closer"):
    round_id: int
    position: int
    text: str


class HearRoundNote(Payload, name="round-note"):
    round_id: int
    position: int


def _enter(turn: Turn, round_id: int) -> tuple[Group, Round]:
    """For a member, or for someone who is in its channel."""
    round_ = rounds.required(turn.tx, round_id)
    group = membership.with_id(turn.tx, round_.group_id)
    if turn.event.place and membership.group_at(turn.tx, turn.event.place.group) == group:
        take_part(turn, group)
    else:
        membership.require_member(turn.tx, group.id, turn.learner.id)
    return group, round_


def _open_question(turn: Turn, target: Target) -> tuple[Round, Asked]:
    group, round_ = _enter(turn, target.round_id)
    if isinstance(target, AnswerAlone):
        return round_, solo.now_asked(turn.tx, group, round_, target.position, turn.learner.id)
    return round_, rounds.now_asked(turn.tx, round_, target.position)


def _take_turn(turn: Turn, target: Target) -> tuple[Round, Answer, Asked]:
    round_, asked = _open_question(turn, target)
    is_alone = isinstance(target, AnswerAlone)
    return round_, rounds.reserve(turn.tx, round_, asked.position, turn.learner, is_alone=is_alone), asked


def _carry_on(turn: Turn, round_: Round, answer: Answer) -> None:
    if answer.is_alone:
        solo.note_answer(turn.tx, round_, answer)
        alone.go_on(turn, round_)
    else:
        reveal_if_all_answered(turn.tx, round_.id)


def _score(turn: Turn, answer: Answer, asked: Asked, given: Mark, typed: str = "", heard: Text = "") -> None:
    round_ = rounds.required(turn.tx, answer.round_id)
    answer = answering.score(turn.tx, turn.learner, answer, asked, given, typed)
    marks.tell_typed(turn, round_, answer, _as_read(turn, round_, asked), given, heard)
    _carry_on(turn, round_, answer)


def _as_read(turn: Turn, round_: Round, asked: Asked) -> Asked:
    return questions.asked_at(turn.tx, round_, asked.position, turn.learner.language) or asked


def _answer(turn: Turn, text: str, target: Target) -> None:
    round_, answer, asked = _take_turn(turn, target)
    if asked.choices:
        asked = _as_read(turn, round_, asked)
        answer = answering.choose(turn.tx, turn.learner, answer, asked, text)
        marks.tell_picked(turn, round_, answer, asked)
        _carry_on(turn, round_, answer)
        return
    given = mark(asked.prompt, text, twins=lambda: twins.in_deck(turn.tx, asked.card))
    if asides.aside_in(asked.prompt, text) == asides.Aside.WAIT:
        raise Refusal("not-an-answer-yet")
    if given.is_provisional:
        turn.consult(LookCloser(round_.id, answer.position, text))
    else:
        _score(turn, answer, asked, given, text)


def _question(turn: Turn, target: Target) -> str:
    asked = _as_read(turn, *_open_question(turn, target))
    return Reply(lines(view.question(turn.t, asked), turn.t("ask-round-answer"))).text


@routes.form(
    AnswerPrompt, _question, modal="your-answer", manner=Manner(takes_material=True, is_for_a_group=True)
)
def typed_answer(turn: Turn, text: str, form: AnswerPrompt) -> None:
    turn.politely(partial(_answer, text=text, target=form))  # Asking again, as a form would, cannot help.


@routes.form(AnswerAlone, _question, modal="your-answer", manner=Manner(_ALONE_SECONDS, takes_material=True))
def typed_alone(turn: Turn, text: str, form: AnswerAlone) -> None:
    try:
        with turn.all_or_nothing():
            _answer(turn, text, form)
    except Refusal as refusal:
        if refusal.key in ("round-tap-a-choice", "not-an-answer-yet"):
            raise  # The form asks again.
        turn.explain(refusal)


@routes.button(Pick)
def pick(turn: Turn, tap: Pick) -> None:
    _answer(turn, tap.letter, AnswerPrompt(tap.round_id, tap.position))


@routes.button(PickAlone)
def pick_alone(turn: Turn, tap: PickAlone) -> None:
    _answer(turn, tap.letter, AnswerAlone(tap.round_id, tap.position))


def _reserved(turn: Turn, task: LookCloser | HearRoundNote) -> Answer | None:
    return answering.answer_of(turn.tx, task.round_id, task.position, turn.learner.id)


def _score_late(
    turn: Turn, task: LookCloser | HearRoundNote, asked: Asked, given: Mark, typed: str = "", heard: Text = ""
) -> None:
    answer = _reserved(turn, task)
    if answer is None:
        raise Refusal("too-late-for-round")
    _score(turn, answer, asked, given, typed, heard)


@routes.task(LookCloser)
async def look_closer(services: Services, learner: Learner, event: Incoming, task: LookCloser) -> Handler:
    asked, alike = await services.db.run(answering.asked_with_twins, task.round_id, task.position)
    given = await services.final_mark(asked.prompt, task.text, alike)
    return lambda turn: _score_late(turn, task, asked, given, typed=task.text)


def _queue_note(turn: Turn, target: Target) -> None:
    round_, _, asked = _take_turn(turn, target)
    if asked.choices:
        raise Refusal("round-tap-a-choice")
    studied = find_card(turn.tx, turn.learner.id, asked.card.id)
    notes.check_note_limits(turn, studied or StudyCard(asked.card, Progress(0, 0)))
    notes.queue_hearing(turn, HearRoundNote(round_.id, asked.position))


@routes.accepts(AnswerAlone, Kind.VOICE)
def spoken_alone(turn: Turn, form: AnswerAlone) -> None:
    _queue_note(turn, form)


def _take_message(turn: Turn, round_: Round, position: int) -> None:
    """A message answers only a prompt that was out before it was sent, and that it was written for."""
    event = turn.event
    is_early = not rounds.was_asked_by(turn.tx, round_, event.sent_at)
    if is_early or answering.is_for_the_last_question(turn.tx, round_, turn.learner.id, event.text):
        raise Refusal("too-late-for-round")
    if event.kind == Kind.VOICE:
        _queue_note(turn, AnswerPrompt(round_.id, position))
    else:
        _answer(turn, event.text, AnswerPrompt(round_.id, position))


@routes.on(hooks.GROUP_ANSWER)
def take_answer(turn: Turn) -> bool:
    place = turn.event.place
    group = membership.group_at(turn.tx, place.group) if place else None
    round_ = rounds.open_round(turn.tx, group) if group else rounds.round_for(turn.tx, turn.learner.id)
    if round_ is None:
        return False
    _take_message(turn, round_, round_.position)
    return True


@routes.on(hooks.WANTS_NOTE)
def wants_note(tx: Tx, chat: str) -> bool:
    group = membership.group_at(tx, chat)
    return bool(group and group.voice_in_thread and rounds.open_round(tx, group))


def _take_reply(turn: Turn, prompt: AnswerPrompt | Pick) -> None:
    group, round_ = _enter(turn, prompt.round_id)
    if turn.event.kind == Kind.VOICE and not group.voice_in_thread:
        raise Refusal("round-voice-in-private")
    _take_message(turn, round_, prompt.position)


@routes.on(hooks.CLAIM)
def claim_reply_to_prompt(turn: Turn) -> Action | None:
    prompt = forms.replied_to(turn, AnswerPrompt) or forms.replied_to(turn, Pick)
    return Action(partial(_take_reply, prompt=prompt), in_quiz=True) if prompt else None


def _give_turn_back(turn: Turn, task: HearRoundNote, trouble: Refusal) -> None:
    """The refusal is not raised, since that would bring the spent turn back."""
    if answer := _reserved(turn, task):
        answering.give_turn_back(turn.tx, answer)
    if answer and answer.is_alone:
        turn.expect(AnswerAlone(answer.round_id, answer.position))
    elif not (
        isinstance(trouble, InDanger)
        or (answer and rounds.is_open_at(rounds.required(turn.tx, task.round_id), task.position))
    ):
        trouble = Refusal("too-late-for-round")
    explain(turn, trouble)


@routes.task(HearRoundNote)
async def spoken_answer(
    services: Services, learner: Learner, event: Incoming, task: HearRoundNote
) -> Handler:
    asked, alike = await services.db.run(answering.asked_with_twins, task.round_id, task.position)
    prompt = asked.prompt
    try:
        heard = await services.hear(event, prompt.language, prompt.spoken_forms)
    except Refusal as trouble:
        return partial(_give_turn_back, task=task, trouble=trouble)
    given = await services.final_mark(prompt, heard, alike)
    if given.is_unclear:
        return partial(_give_turn_back, task=task, trouble=Refusal("say-again"))
    return lambda turn: _score_late(
        turn, task, asked, given, heard=notes.heard_line(turn, heard, given.sentence)
    )
