"""Answering a quiz by voice note."""

from bot.features.speaking import notes
from bot.features.study import verdicts
from bot.features.study.typed import awaited_answer
from bot.routing import hooks
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming, Kind, lines
from core.errors import Refusal
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.marking import prompts
from core.marking.prompts import Ask
from core.quiz import answers, flow, steps
from core.quiz.answers import Arrival
from core.quiz.store import Phase, Quiz
from core.speech import pronunciation, store
from core.speech.model import Hearing

routes = Routes()


class HearAnswer(Payload, name="spoken-answer"):
    card_id: int
    ask: Ask
    step: int
    latency: float | None
    hinted: bool = False


def _take(turn: Turn, *, only_if_under_way: bool) -> bool:
    if turn.event.kind != Kind.VOICE:
        return False
    quiz = flow.unfinished(turn.tx, turn.learner, turn.event.sent_at)
    if quiz is None or quiz.phase == Phase.PAUSED:
        return False
    if only_if_under_way and not flow.is_under_way(turn.tx, quiz):
        return False
    if awaited := awaited_answer(turn, quiz):
        studied, latency = awaited
        notes.check_then_hear(
            turn, studied, HearAnswer(studied.id, quiz.item.ask, quiz.step, latency, quiz.item.hinted)
        )
    return True


@routes.on(hooks.ANSWER_UNDER_WAY)
def take_note_in_quiz(turn: Turn) -> bool:
    return _take(turn, only_if_under_way=True)


@routes.on(hooks.OWN_ANSWER)
def take_note(turn: Turn) -> bool:
    return _take(turn, only_if_under_way=False)


def _count_late(turn: Turn, asked: HearAnswer, heard: Hearing) -> None:
    """They went on while the note waited. It was an answer all the same."""
    studied = turn.card(asked.card_id)
    if not heard.transcript:
        raise Refusal("late-note-unheard")
    prompt = prompts.build(studied, asked.ask)
    given = answers.mark_theirs(turn.tx, studied, prompt, heard)
    try:
        answered = answers.take_late(
            turn.tx, turn.learner, studied, prompt, given, turn.event.sent_at, hinted=asked.hinted
        )
    except Refusal as answered_since:
        turn.say(lines(notes.heard_line(turn, heard), turn.t.refusal(answered_since)), expects_text=True)
    else:
        verdicts.report_late(turn, answered, notes.heard_line(turn, heard))


def _count(turn: Turn, quiz: Quiz, asked: HearAnswer, heard: Hearing) -> None:
    studied = turn.card(asked.card_id)
    prompt = prompts.build(studied, asked.ask)
    given = answers.mark_theirs(turn.tx, studied, prompt, heard)
    if given.is_unclear and flow.may_repeat(quiz, heard):
        again = turn.t("say-again" if heard.transcript else "heard-nothing")
        sent = turn.say(lines(notes.heard_line(turn, heard), again), expects_text=True)
        flow.ask_to_repeat(turn.tx, quiz, heard, sent)
        return
    arrival = Arrival(turn.event.sent_at, asked.latency)
    quiz, answered = answers.take_spoken(
        turn.tx, turn.learner, quiz, studied, prompt, given, arrival, heard.seconds
    )
    if given.verdict == Verdict.CORRECT and heard.fits and asked.ask != Ask.MEANING:
        result = pronunciation.assess(heard, given.grade.expected, prompt.language)
        store.record(turn.tx, turn.learner.id, studied.id, turn.today, result)
    verdicts.report_answer(turn, quiz, answered, notes.heard_line(turn, heard))


@routes.task(HearAnswer)
async def hear_answer(services: Services, learner: Learner, event: Incoming, asked: HearAnswer) -> Handler:
    heard = await notes.hear_card(services, learner, event, asked.card_id, asked.ask)

    def report(turn: Turn) -> None:
        quiz = flow.current(turn.tx, turn.learner, event.sent_at)
        if quiz and steps.is_asking(quiz, asked.card_id, asked.ask):
            _count(turn, quiz, asked, heard)
        else:
            _count_late(turn, asked, heard)

    return report
