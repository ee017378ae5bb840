"""A reply, typed or spoken, and the buttons under each line."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.scenes import channel, view
from bot.features.scenes.payloads import BROWSE, AskForHelp, AwaitReply, Finish, HideText, RevealLine
from bot.features.scenes.responding import FindHelp, HearReply, Respond, SayLine, playing
from bot.features.speaking import notes
from bot.features.study import moments
from bot.features.study.quiz import open_quiz
from bot.routing import hooks
from bot.routing.declarations import Manner
from bot.routing.routes import CATALOGUE, Routes, offer
from bot.routing.turn import Turn
from core.care.distress import distress_in
from core.chat import Kind
from core.classroom import sittings
from core.errors import Refusal
from core.language.normalise import language_of
from core.scenes import duets, play, store
from core.scenes.asides import Aside, aside_in
from core.scenes.store import Rehearsal, Stage

routes = Routes()

# After another command, English is still taken as a reply for this long.
_STILL_IN_MIND = 900


def take_up(turn: Turn, rehearsal_id: int) -> Rehearsal:
    """Their next message is a reply."""
    rehearsal = playing(turn, rehearsal_id)
    turn.expect(AwaitReply(rehearsal.id))
    return rehearsal


def reply_by_text(turn: Turn, rehearsal: Rehearsal, text: str) -> None:
    if len(text) > play.LONGEST_REPLY:
        raise Refusal("too-long", limit=play.LONGEST_REPLY)
    turn.consult(Respond(rehearsal.id, rehearsal.step, 0, 0, 0, 0, text))


def reply_by_voice(turn: Turn, rehearsal: Rehearsal) -> None:
    notes.check_then_hear(turn, None, HearReply(rehearsal.id, rehearsal.step))


def _take_aside(turn: Turn, rehearsal: Rehearsal, text: str) -> bool:
    aside = aside_in(text, is_left=turn.tx.now - rehearsal.touched_at > _STILL_IN_MIND)
    if aside == Aside.REQUEST or (language_of(text) != "en" and distress_in(text)):
        offer(hooks.UNCLAIMED, turn)
    elif aside == Aside.STOP:
        finish(turn, rehearsal)
    elif aside == Aside.ANOTHER:
        CATALOGUE.buttons[BROWSE].handle(turn)
    elif aside == Aside.HINT:
        ask_for_help(turn, take_up(turn, rehearsal.id))
    elif aside == Aside.WAIT:
        store.save(turn.tx, take_up(turn, rehearsal.id))
        turn.say(turn.t("scene-waiting"), expects_text=True)
    else:
        return False
    return True


@routes.form(
    AwaitReply, "scene-now-you", manner=Manner(store.WAITS_FOR, takes_material=True, stays_open=True)
)
def take_text(turn: Turn, text: str, form: AwaitReply) -> None:
    rehearsal = store.unfinished(turn.tx, turn.learner.id)
    if rehearsal is None or rehearsal.id != form.rehearsal_id or turn.event.place:
        offer(hooks.UNCLAIMED, turn)
    elif not _take_aside(turn, rehearsal, text):
        reply_by_text(turn, take_up(turn, rehearsal.id), text)


@routes.accepts(AwaitReply, Kind.VOICE)
def take_note(turn: Turn, form: AwaitReply) -> None:
    rehearsal = store.under_way(turn.tx, turn.learner.id)
    if rehearsal and rehearsal.id == form.rehearsal_id:
        reply_by_voice(turn, take_up(turn, rehearsal.id))
    else:
        turn.change(awaiting="")
        offer(hooks.UNCLAIMED, turn)


def alone_in(turn: Turn, within: float = store.WAITS_FOR) -> Rehearsal | None:
    rehearsal = store.under_way(turn.tx, turn.learner.id, within)
    return rehearsal if rehearsal and rehearsal.is_alone else None


@routes.on(hooks.OWN_ANSWER)
def take_reply_after_interruption(turn: Turn) -> bool:
    text = turn.event.text
    rehearsal = alone_in(turn, _STILL_IN_MIND)
    if rehearsal is None:
        return False
    if turn.event.kind == Kind.VOICE:
        reply_by_voice(turn, take_up(turn, rehearsal.id))
    elif aside_in(text, is_left=True) == Aside.REQUEST:
        return False
    elif not _take_aside(turn, rehearsal, text):
        reply_by_text(turn, take_up(turn, rehearsal.id), text)
    return True


def ask_for_help(turn: Turn, rehearsal: Rehearsal) -> None:
    turn.consult(FindHelp(rehearsal.id, rehearsal.step))


@routes.button(AskForHelp)
def hint(turn: Turn, tap: AskForHelp) -> None:
    """From an older message too, since that is the help that they want now."""
    ask_for_help(turn, take_up(turn, tap.rehearsal_id))


def say_line(turn: Turn, rehearsal: Rehearsal) -> None:
    turn.consult(SayLine(take_up(turn, rehearsal.id).id))


@routes.button(HideText)
def hide_text(turn: Turn, tap: HideText) -> None:
    rehearsal = store.save(turn.tx, replace(take_up(turn, tap.rehearsal_id), hides_text=tap.hides))
    back = turn.button("scene-show-all" if tap.hides else "scene-hide", HideText(rehearsal.id, not tap.hides))
    turn.say(turn.t("scene-hidden" if tap.hides else "scene-shown"), [back], expects_text=True)


@routes.button(RevealLine)
def reveal(turn: Turn, tap: RevealLine) -> None:
    rehearsal = take_up(turn, tap.rehearsal_id)
    always = turn.button("scene-show-all", HideText(rehearsal.id, hides=False))
    turn.say(f"🗣 {rehearsal.last_said or rehearsal.line}", [always], expects_text=True)


def finish(turn: Turn, rehearsal: Rehearsal) -> None:
    if pair := duets.pair_of(turn.tx, rehearsal):
        channel.end(turn, pair)
        turn.confirm(turn.t("scene-left"))
    elif rehearsal.exchanges:
        view.show_step(turn, play.ended(rehearsal, is_whole=False), None)
    else:
        store.save(turn.tx, replace(rehearsal, stage=Stage.DROPPED))
        turn.say(turn.t("scene-left"))


@routes.button(Finish)
def finish_early(turn: Turn, tap: Finish) -> None:
    finish(turn, playing(turn, tap.rehearsal_id))


def _when_in_a_scene(act: Callable[[Turn, Rehearsal], None]) -> hooks.Taker:
    """For a command that a quiz or a test has too. It is the scene's unless one of those is waiting."""

    def take(turn: Turn) -> bool:
        rehearsal = alone_in(turn)
        if rehearsal is None:
            return False
        is_in_front = turn.left_form == str(AwaitReply(rehearsal.id))
        if not is_in_front and (open_quiz(turn) or sittings.waiting(turn.tx, turn.learner)):
            return False
        act(turn, rehearsal)
        return True

    return take


routes.on(moments.STOP)(_when_in_a_scene(finish))
routes.on(moments.RESUME)(_when_in_a_scene(say_line))
routes.on(moments.HINT)(
    _when_in_a_scene(lambda turn, rehearsal: ask_for_help(turn, take_up(turn, rehearsal.id)))
)
