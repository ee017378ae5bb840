"""A duet's buttons. A line is posted only if it was given to one of them, or in reply to a post."""

from functools import partial

from bot.features.groups.channel import take_part
from bot.features.scenes import channel, playing
from bot.features.scenes.payloads import (
    DuetDebrief,
    DuetHint,
    EndDuet,
    JoinDuet,
    SpeakLine,
    TypeLine,
    WriteDebrief,
)
from bot.routing import forms, hooks
from bot.routing.declarations import Action, Manner
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.chat import Kind
from core.errors import Refusal
from core.groups import membership
from core.scenes import duets
from core.scenes.store import Part, Rehearsal, Stage

routes = Routes()

_TAKES_A_LINE = Manner(takes_material=True)


def _their_turn(turn: Turn, duet_id: int) -> Rehearsal:
    pair = duets.with_id(turn.tx, duet_id)
    part = duets.turn_of(pair, turn.learner.id)
    membership.require_member(turn.tx, pair.group.id, turn.learner.id)
    return part


@routes.button(JoinDuet)
def join(turn: Turn, tap: JoinDuet) -> None:
    pair = duets.with_id(turn.tx, tap.duet_id)
    place = turn.event.place
    if place is None or membership.group_at(turn.tx, place.group) != pair.group:
        raise Refusal("stale-button")
    take_part(turn, pair.group)
    channel.post_turn(
        turn, duets.join(turn.tx, pair, turn.learner, turn.services.scenes.require(pair.lead.scene))
    )
    turn.confirm(turn.t("duet-joined"))


def _question(turn: Turn, form: TypeLine | SpeakLine) -> str:
    part = _their_turn(turn, form.duet_id)
    return (
        turn.t("duet-ask-cue", cue=part.line) if part.part == Part.COUNTERPART else turn.t("duet-ask-reply")
    )


def _take_text(turn: Turn, text: str, form: TypeLine | SpeakLine) -> None:
    """Asking again, as a form would, cannot help once the turn has passed."""
    turn.politely(lambda turn: playing.reply_by_text(turn, _their_turn(turn, form.duet_id), text))


def _take_note(turn: Turn, form: TypeLine | SpeakLine) -> None:
    if turn.event.sent_at - turn.learner.awaiting_since > _TAKES_A_LINE.timeout:
        raise Refusal("stale-button")  # By now it may be meant for Mynah alone.
    playing.reply_by_voice(turn, _their_turn(turn, form.duet_id))


# On Discord the first opens a modal, which takes no voice.
routes.form(TypeLine, _question, modal="your-answer", manner=_TAKES_A_LINE)(_take_text)
routes.form(SpeakLine, _question, manner=_TAKES_A_LINE)(_take_text)
routes.accepts(TypeLine, Kind.VOICE)(_take_note)
routes.accepts(SpeakLine, Kind.VOICE)(_take_note)


def _take_reply(turn: Turn, duet_id: int) -> None:
    part = _their_turn(turn, duet_id)
    if turn.event.kind == Kind.VOICE:
        playing.reply_by_voice(turn, part)
    else:
        playing.reply_by_text(turn, part, turn.event.text)


@routes.on(hooks.CLAIM)
def claim_reply_to_post(turn: Turn) -> Action | None:
    tapped = forms.replied_to(turn, TypeLine)
    return Action(partial(_take_reply, duet_id=tapped.duet_id)) if tapped else None


@routes.button(DuetHint)
def hint(turn: Turn, tap: DuetHint) -> None:
    part = _their_turn(turn, tap.duet_id)
    if part.part != Part.LEAD:
        raise Refusal("stale-button")
    playing.ask_for_help(turn, part)


@routes.button(EndDuet)
def end(turn: Turn, tap: EndDuet) -> None:
    part = duets.with_id(turn.tx, tap.duet_id).part_of(turn.learner.id)
    if part.stage not in (Stage.WAITING, Stage.PLAYING):
        raise Refusal("duet-over")
    playing.finish(turn, part)


@routes.button(DuetDebrief)
def debrief(turn: Turn, tap: DuetDebrief) -> None:
    part = duets.with_id(turn.tx, tap.duet_id).part_of(turn.learner.id)
    if not part.exchanges:
        raise Refusal("duet-not-yours")
    turn.consult(WriteDebrief(part.id))
