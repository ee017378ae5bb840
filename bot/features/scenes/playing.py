"""A reply, typed or spoken, and the buttons under each line."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.scenes import channel, counterpart, view
from bot.features.scenes.counterpart import Outcome
from bot.features.scenes.payloads import BROWSE, AskForHelp, AwaitReply, Finish, HideText, RevealLine
from bot.features.speaking import notes
from bot.features.study import moments
from bot.features.study.quiz import open_quiz
from bot.routing import hooks
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload
from bot.routing.routes import CATALOGUE, Routes, offer
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.care.distress import distress_in
from core.chat import Attachment, Incoming, Kind, Text, italic, lines, shorten
from core.errors import Refusal
from core.language.normalise import language_of
from core.learners.model import Learner
from core.scenes import duets, play, store
from core.scenes.asides import Aside, aside_in
from core.scenes.play import Said, Step
from core.scenes.store import Part, Rehearsal, Stage
from core.speech.fluency import Fluency, fluency_of
from core.speech.unmending import as_said

routes = Routes()

# After another command, English is still taken as a reply for this long.
_STILL_IN_MIND = 900
_ALONE = (Part.SOLO, Part.HOMEWORK, Part.RETRY)


class HearReply(Payload, name="scene-note"):
    rehearsal_id: int
    step: int


class Respond(Payload, name="scene-reply"):
    rehearsal_id: int
    step: int
    words: int  # These four are 0 for a typed reply.
    seconds: float
    pauses: int
    fillers: int
    text: str

    @property
    def said(self) -> Said:
        return Said(
            self.text, Fluency(self.words, self.seconds, self.pauses, self.fillers) if self.seconds else None
        )


class FindHelp(Payload, name="scene-help"):
    rehearsal_id: int
    step: int


class SayLine(Payload, name="scene-line"):
    rehearsal_id: int


def playing(turn: Turn, rehearsal_id: int) -> Rehearsal:
    rehearsal = store.theirs(turn.tx, turn.learner.id, rehearsal_id)
    if rehearsal.stage != Stage.PLAYING:
        raise Refusal("scene-over")
    return rehearsal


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
    return rehearsal if rehearsal and rehearsal.part in _ALONE else None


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


@routes.task(HearReply)
async def hear_reply(services: Services, learner: Learner, event: Incoming, asked: HearReply) -> Handler:
    # In whichever language it is: told to expect English, Whisper would translate Chinese.
    heard = await services.hear(event)
    if not heard.transcript:
        raise Refusal("heard-nothing")
    measured = fluency_of(heard)
    figures = (measured.words, round(measured.seconds, 2), measured.pauses, measured.fillers)
    return lambda turn: turn.consult(
        Respond(asked.rehearsal_id, asked.step, *figures, as_said(heard)[: play.LONGEST_REPLY])
    )


async def _voice_for(services: Services, learner: Learner, step: Step) -> Attachment | None:
    is_heard = step.rehearsal.part in _ALONE
    return await view.spoken(services, learner, step.says or step.model_answer) if is_heard else None


def _unless_changed(before: Rehearsal, again: Payload, report: Handler) -> Handler:
    """A tap may have changed the scene while this was worked out. Then it is worked out afresh."""

    def checked(turn: Turn) -> None:
        if playing(turn, before.id) == before:
            report(turn)
        else:
            turn.consult(again)

    return checked


def _show(turn: Turn, outcome: Outcome, note: Attachment | None, said: Said | None = None) -> None:
    step = outcome.step
    heard = turn.t("heard", text=shorten(said.text, 500)) if said and said.fluency else ""
    lead = lines(italic(heard), italic(turn.t(outcome.notice)) if outcome.notice else "")
    if step.rehearsal.part in _ALONE:
        view.show_step(turn, step, note, lead)
    else:
        _show_in_duet(turn, step, lead, said)


def _show_in_duet(turn: Turn, step: Step, lead: Text, said: Said | None) -> None:
    pair = duets.pair_of(turn.tx, step.rehearsal)
    if pair is None:
        raise Refusal("duet-over")
    before = duets.turn_of(pair, turn.learner.id)
    if said and (step.says or step.rehearsal.step > before.step):
        channel.post_line(turn, pair, step, said.text)
        turn.confirm(turn.t("duet-posted"))
    else:
        store.save(turn.tx, step.rehearsal)
        turn.say(lines(lead, view.help_in(turn.t, step)))


def _add_afterthought(asked: Respond) -> Handler:
    def add(turn: Turn) -> None:
        rehearsal = store.theirs(turn.tx, turn.learner.id, asked.rehearsal_id)
        if rehearsal.stage != Stage.PLAYING or not rehearsal.exchanges:
            raise Refusal("scene-over" if rehearsal.part in _ALONE else "duet-not-your-turn")
        store.save(turn.tx, play.with_afterthought(rehearsal, asked.said))
        turn.say(italic(turn.t("scene-afterthought")), expects_text=True)

    return add


@routes.task(Respond)
async def respond(services: Services, learner: Learner, event: Incoming, asked: Respond) -> Handler:
    rehearsal = await services.db.run(store.theirs, learner.id, asked.rehearsal_id)
    if rehearsal.step != asked.step or rehearsal.stage != Stage.PLAYING:
        return _add_afterthought(asked)
    outcome = await counterpart.respond(services, learner, rehearsal, asked.said)
    note = await _voice_for(services, learner, outcome.step)
    return _unless_changed(rehearsal, asked, lambda turn: _show(turn, outcome, note, asked.said))


def ask_for_help(turn: Turn, rehearsal: Rehearsal) -> None:
    turn.consult(FindHelp(rehearsal.id, rehearsal.step))


@routes.button(AskForHelp)
def hint(turn: Turn, tap: AskForHelp) -> None:
    """From an older message too, since that is the help that they want now."""
    ask_for_help(turn, take_up(turn, tap.rehearsal_id))


@routes.task(FindHelp)
async def find_help(services: Services, learner: Learner, event: Incoming, asked: FindHelp) -> Handler:
    rehearsal = await services.db.run(store.theirs, learner.id, asked.rehearsal_id)
    if rehearsal.step != asked.step:
        raise Refusal("stale-button")
    outcome = await counterpart.help_for(services, learner, rehearsal)
    note = await _voice_for(services, learner, outcome.step)
    return _unless_changed(rehearsal, asked, lambda turn: _show(turn, outcome, note))


def say_line(turn: Turn, rehearsal: Rehearsal) -> None:
    turn.consult(SayLine(take_up(turn, rehearsal.id).id))


@routes.task(SayLine)
async def speak_line(services: Services, learner: Learner, event: Incoming, asked: SayLine) -> Handler:
    rehearsal = await services.db.run(store.theirs, learner.id, asked.rehearsal_id)
    note = await view.spoken(services, learner, rehearsal.line)
    return _unless_changed(
        rehearsal, asked, lambda turn: view.show_step(turn, Step(rehearsal, rehearsal.line), note)
    )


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
    """For a command that a quiz has too. It is the scene's if that was waiting, or if no quiz is open."""

    def take(turn: Turn) -> bool:
        rehearsal = alone_in(turn)
        if rehearsal is None or (turn.left_form != str(AwaitReply(rehearsal.id)) and open_quiz(turn)):
            return False
        act(turn, rehearsal)
        return True

    return take


routes.on(moments.STOP)(_when_in_a_scene(finish))
routes.on(moments.RESUME)(_when_in_a_scene(say_line))
routes.on(moments.HINT)(
    _when_in_a_scene(lambda turn, rehearsal: ask_for_help(turn, take_up(turn, rehearsal.id)))
)
