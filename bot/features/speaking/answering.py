"""Answering a quiz by voice note."""

from functools import partial

from bot.features.speaking import notes
from bot.features.study import repeating, verdicts
from bot.features.study.typed import awaited_answer
from bot.routing import hooks
from bot.routing.payloads import Payload, Signal, command
from bot.routing.routes import Routes, explain
from bot.routing.turn import Handler, Row, Turn
from bot.services import Services
from core.chat import Incoming, Kind, lines
from core.errors import Refusal
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.marking import prompts
from core.marking.mark import Mark, mark
from core.marking.prompts import Ask, Prompt
from core.quiz import afterwards, answers, flow, steps
from core.quiz.answers import Arrival
from core.quiz.store import Phase, Quiz
from core.review.model import StudyCard
from core.speech import pronunciation, store
from core.speech.model import Hearing

routes = Routes()


class HearAnswer(Payload, name="spoken-answer"):
    card_id: int
    ask: Ask
    step: int
    latency: float | None
    hinted: bool = False


class CheckAnswer(Payload, name="check-answer"):
    then: Signal  # Its `HearAnswer`.


class HearRepeat(Payload, name="spoken-repeat"):
    review_id: str


def _take(turn: Turn, *, only_if_under_way: bool) -> bool:
    if turn.event.kind != Kind.VOICE:
        return False
    quiz = flow.current(turn.tx, turn.learner, turn.event.sent_at)
    if quiz is None or (only_if_under_way and not flow.is_under_way(turn.tx, quiz)):
        return False
    answered = afterwards.latest(turn.tx, turn.learner, turn.event.sent_at)
    if answered and afterwards.awaited_repeat(quiz, answered):
        notes.check_then_hear(turn, answered.studied, HearRepeat(answered.review.id))
        return True
    if quiz.phase == Phase.PAUSED and quiz.item.is_held:
        quiz = flow.take_up(turn.tx, quiz)
        studied = turn.card(quiz.item.card_id)
        notes.queue_check(
            turn,
            studied,
            CheckAnswer(
                Signal(str(HearAnswer(studied.id, quiz.item.ask, quiz.step, None, quiz.item.hinted)))
            ),
        )
        return True
    if quiz.phase in (Phase.PAUSED, Phase.DONE):
        return False
    if awaited := awaited_answer(turn, quiz):
        studied, latency = awaited
        notes.queue_check(
            turn,
            studied,
            CheckAnswer(
                Signal(str(HearAnswer(studied.id, quiz.item.ask, quiz.step, latency, quiz.item.hinted)))
            ),
        )
    return True


@routes.on(hooks.ANSWER_UNDER_WAY)
def take_note_in_quiz(turn: Turn) -> bool:
    return _take(turn, only_if_under_way=True)


@routes.on(hooks.OWN_ANSWER)
def take_note(turn: Turn) -> bool:
    return _take(turn, only_if_under_way=False)


def meanwhile_buttons(turn: Turn, quiz: Quiz) -> Row:
    can_go_on = quiz.phase == Phase.ASKING and quiz.item.is_being_heard and steps.has_more_to_ask(quiz)
    return [turn.button("next-meanwhile", command("next", quiz.step))] if can_go_on else []


@routes.task(CheckAnswer)
async def check_answer(services: Services, learner: Learner, event: Incoming, check: CheckAnswer) -> Handler:
    await notes.check_file(services, event)
    asked = HearAnswer.read(check.then.partition(":")[2])

    def pass_on(turn: Turn) -> None:
        told = notes.word_on_the_wait(turn)
        notes.queue_quietly(turn, asked)
        quiz = flow.current(turn.tx, turn.learner, event.sent_at)
        quiz = flow.await_hearing(turn.tx, quiz, asked.card_id) if quiz else None
        is_open = quiz is not None and steps.is_asking(quiz, asked.card_id, asked.ask)
        if told:
            turn.say(told, meanwhile_buttons(turn, quiz) if quiz and is_open else [], expects_text=True)

    return pass_on


def _score_sounds(turn: Turn, studied: StudyCard, prompt: Prompt, heard: Hearing, given: Mark) -> None:
    if given.verdict == Verdict.CORRECT and heard.fits and prompt.ask != Ask.MEANING:
        result = pronunciation.assess(heard, given.grade.expected, prompt.language)
        store.record(turn.tx, turn.learner.id, studied.id, turn.today, result)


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
        _score_sounds(turn, studied, prompt, heard, given)
        verdicts.report_late(turn, answered, notes.heard_line(turn, heard, given.sentence))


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
    _score_sounds(turn, studied, prompt, heard, given)
    verdicts.report_answer(turn, quiz, answered, notes.heard_line(turn, heard, given.sentence))


def _give_up(turn: Turn, asked: HearAnswer, trouble: Refusal) -> None:
    flow.end_hearing(turn.tx, turn.learner, asked.card_id)
    explain(turn, trouble)


@routes.task(HearAnswer)
async def hear_answer(services: Services, learner: Learner, event: Incoming, asked: HearAnswer) -> Handler:
    try:
        heard = await notes.hear_card(services, learner, event, asked.card_id, asked.ask)
    except Refusal as refusal:
        return partial(_give_up, asked=asked, trouble=refusal)

    def report(turn: Turn) -> None:
        turn.insist(lambda turn: flow.end_hearing(turn.tx, turn.learner, asked.card_id))
        quiz = flow.current(turn.tx, turn.learner, event.sent_at)
        if quiz and steps.is_asking(quiz, asked.card_id, asked.ask):
            _count(turn, quiz, asked, heard)
        else:
            _count_late(turn, asked, heard)

    return report


@routes.task(HearRepeat)
async def hear_repeat(services: Services, learner: Learner, event: Incoming, asked: HearRepeat) -> Handler:
    answered = await services.db.run(afterwards.marked, learner.id, asked.review_id)
    target = afterwards.to_say_again(answered) or answered.prompt
    heard = await notes.hear_prompt(services, event, answered.studied.card, target)

    def report(turn: Turn) -> None:
        quiz = flow.current(turn.tx, turn.learner, event.sent_at)
        if not heard.transcript:
            turn.say(turn.t("heard-nothing"), expects_text=True)
        elif quiz and afterwards.is_the_last_word(quiz, answered):
            given = mark(target, heard)
            repeating.tell(turn, quiz, target, given, notes.heard_line(turn, heard, given.sentence))
        else:
            turn.say(notes.heard_line(turn, heard), expects_text=True)

    return report
