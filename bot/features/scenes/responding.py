"""The slow half of a turn: hearing the reply, working out the next line, and speaking it."""

from bot.features.scenes import channel, counterpart, view
from bot.features.scenes.counterpart import Outcome
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Attachment, Incoming, Text, italic, lines, shorten
from core.errors import Refusal
from core.learners.model import Learner
from core.scenes import duets, play, store
from core.scenes.play import Said, Step
from core.scenes.store import Rehearsal, Stage
from core.speech.fluency import Fluency, fluency_of
from core.speech.unmending import as_said

routes = Routes()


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
    is_heard = step.rehearsal.is_alone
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
    if step.rehearsal.is_alone:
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
            raise Refusal("scene-over" if rehearsal.is_alone else "duet-not-your-turn")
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


@routes.task(FindHelp)
async def find_help(services: Services, learner: Learner, event: Incoming, asked: FindHelp) -> Handler:
    rehearsal = await services.db.run(store.theirs, learner.id, asked.rehearsal_id)
    if rehearsal.step != asked.step:
        raise Refusal("stale-button")
    outcome = await counterpart.help_for(services, learner, rehearsal)
    note = await _voice_for(services, learner, outcome.step)
    return _unless_changed(rehearsal, asked, lambda turn: _show(turn, outcome, note))


@routes.task(SayLine)
async def speak_line(services: Services, learner: Learner, event: Incoming, asked: SayLine) -> Handler:
    rehearsal = await services.db.run(store.theirs, learner.id, asked.rehearsal_id)
    note = await view.spoken(services, learner, rehearsal.line)
    return _unless_changed(
        rehearsal, asked, lambda turn: view.show_step(turn, Step(rehearsal, rehearsal.line), note)
    )
