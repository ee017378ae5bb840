"""Answering a round's prompt: in a modal, in private, by a reply, or aloud."""

from functools import partial

from bot.features.groups.channel import take_part
from bot.features.groups.round import AnswerPrompt, reveal_if_all_answered
from bot.features.speaking import notes
from bot.routing import forms, hooks
from bot.routing.declarations import Action, Manner
from bot.routing.payloads import Payload
from bot.routing.routes import Routes, explain
from bot.routing.turn import Handler, Turn, say_nothing
from bot.services import Services
from core.cards import starter
from core.care.distress import InDanger
from core.chat import Incoming, Kind, lines
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership, rounds
from core.groups.store import Group, Round
from core.learners.model import Learner
from core.marking import twins
from core.marking.mark import mark
from core.marking.prompts import prompt_for
from core.review.model import Progress, StudyCard
from core.review.store import find_card

routes = Routes()


class LookCloser(Payload, name="round-closer"):
    round_id: int
    position: int
    text: str


class HearRoundNote(Payload, name="round-note"):
    round_id: int
    position: int


def _enter(turn: Turn, round_id: int) -> tuple[Group, Round]:
    """For a member, or for someone who is in its channel."""
    round_ = rounds.with_id(turn.tx, round_id)
    if round_ is None:
        raise Refusal("stale-button")
    group = membership.with_id(turn.tx, round_.group_id)
    if turn.event.place and membership.group_at(turn.tx, turn.event.place.group) == group:
        take_part(turn, group)
    else:
        membership.require_member(turn.tx, group.id, turn.learner.id)
    return group, round_


def _question(turn: Turn, form: AnswerPrompt) -> str:
    _, round_ = _enter(turn, form.round_id)
    card = starter.as_read(turn.tx, rounds.card_asked(turn.tx, round_, form.position), turn.learner.language)
    return turn.t("ask-round-answer", cue=prompt_for(card).cue)


@routes.form(
    AnswerPrompt, _question, modal="your-answer", manner=Manner(takes_material=True, is_for_a_group=True)
)
def typed_answer(turn: Turn, text: str, form: AnswerPrompt) -> None:
    try:
        with turn.all_or_nothing():
            _, round_ = _enter(turn, form.round_id)
            answer, card = rounds.take_turn(turn.tx, round_, form.position, turn.learner)
    except Refusal as refusal:  # Asking again, as a form would, cannot help.
        turn.say(turn.t.refusal(refusal))
        return
    given = mark(prompt_for(card), text, twins=lambda: twins.in_deck(turn.tx, card))
    turn.say(turn.t("answer-taken"))
    if given.is_provisional:
        turn.consult(LookCloser(round_.id, answer.position, text))
    else:
        rounds.score(turn.tx, turn.learner, answer, card, given)
        reveal_if_all_answered(turn.tx, round_.id)


@routes.task(LookCloser)
async def look_closer(services: Services, learner: Learner, event: Incoming, asked: LookCloser) -> Handler:
    card, alike = await services.db.run(rounds.card_with_twins, asked.round_id, asked.position)
    if card is None:
        return say_nothing
    given = await services.final_mark(prompt_for(card), asked.text, alike)

    def report(turn: Turn) -> None:
        if answer := rounds.answer_of(turn.tx, asked.round_id, asked.position, turn.learner.id):
            rounds.score(turn.tx, turn.learner, answer, card, given)
            reveal_if_all_answered(turn.tx, asked.round_id)

    return report


def _queue_note(turn: Turn, round_id: int, position: int) -> None:
    _, round_ = _enter(turn, round_id)
    _, card = rounds.take_turn(turn.tx, round_, position, turn.learner)
    notes.check_note_limits(
        turn, find_card(turn.tx, turn.learner.id, card.id) or StudyCard(card, Progress(0, 0))
    )
    notes.queue_hearing(turn, HearRoundNote(round_id, position))


def _check_in_time(turn: Turn, round_: Round) -> None:
    """A message answers only a prompt that was out before it was sent."""
    if not rounds.was_asked_by(turn.tx, round_, turn.event.sent_at):
        raise Refusal("too-late-for-round")


@routes.on(hooks.GROUP_ANSWER)
def take_answer(turn: Turn) -> bool:
    place = turn.event.place
    group = membership.group_at(turn.tx, place.group) if place else None
    round_ = rounds.open_round(turn.tx, group) if group else rounds.round_for(turn.tx, turn.learner.id)
    if round_ is None:
        return False
    _check_in_time(turn, round_)
    if turn.event.kind == Kind.VOICE:
        _queue_note(turn, round_.id, round_.position)
    else:
        typed_answer(turn, turn.event.text, AnswerPrompt(round_.id, round_.position))
    return True


@routes.on(hooks.WANTS_NOTE)
def wants_note(tx: Tx, chat: str) -> bool:
    group = membership.group_at(tx, chat)
    return bool(group and group.voice_in_thread and rounds.open_round(tx, group))


def _take_reply(turn: Turn, prompt: AnswerPrompt) -> None:
    if turn.event.kind == Kind.TEXT:
        typed_answer(turn, turn.event.text, prompt)
        return
    group, round_ = _enter(turn, prompt.round_id)
    if not group.voice_in_thread:
        raise Refusal("round-voice-in-private")
    _check_in_time(turn, round_)
    _queue_note(turn, prompt.round_id, prompt.position)


@routes.on(hooks.CLAIM)
def claim_reply_to_prompt(turn: Turn) -> Action | None:
    prompt = forms.replied_to(turn, AnswerPrompt)
    return Action(partial(_take_reply, prompt=prompt), in_quiz=True) if prompt else None


def _give_turn_back(turn: Turn, asked: HearRoundNote, trouble: Refusal) -> None:
    """The refusal is not raised, since that would bring the spent turn back."""
    if answer := rounds.answer_of(turn.tx, asked.round_id, asked.position, turn.learner.id):
        rounds.give_turn_back(turn.tx, answer)
    elif not isinstance(trouble, InDanger):
        trouble = Refusal("too-late-for-round")
    explain(turn, trouble)


@routes.task(HearRoundNote)
async def spoken_answer(
    services: Services, learner: Learner, event: Incoming, asked: HearRoundNote
) -> Handler:
    card, alike = await services.db.run(rounds.card_with_twins, asked.round_id, asked.position)
    if card is None:
        raise Refusal("too-late-for-round")
    prompt = prompt_for(card)
    try:
        heard = await services.hear(event, prompt.language, prompt.spoken_forms)
    except Refusal as trouble:
        return partial(_give_turn_back, asked=asked, trouble=trouble)
    given = await services.final_mark(prompt, heard, alike)
    if given.is_unclear:
        return partial(_give_turn_back, asked=asked, trouble=Refusal("say-again"))

    def report(turn: Turn) -> None:
        answer = rounds.answer_of(turn.tx, asked.round_id, asked.position, turn.learner.id)
        if answer is None:
            raise Refusal("too-late-for-round")
        rounds.score(turn.tx, turn.learner, answer, card, given)
        turn.say(lines(notes.heard_line(turn, heard, given.sentence), turn.t("answer-taken")))
        reveal_if_all_answered(turn.tx, asked.round_id)

    return report
