"""Text that is typed at a quiz: an answer, a control's own word, or a request that is not for it."""

from functools import cache

from bot.features.study import asides as talk
from bot.features.study import explaining, flipping, halves, moments, repeating, verdicts, view
from bot.features.study import quiz as controls
from bot.routing import hooks, router
from bot.routing.routes import Routes, offer
from bot.routing.turn import Handler, Turn
from bot.wording import LANGUAGES, wording
from core.agent.intents import is_a_known_request
from core.chat import Incoming, Kind, italic
from core.errors import Refusal
from core.language.normalise import fold
from core.language.verdicts import Verdict
from core.marking import prompts
from core.marking.mark import mark
from core.quiz import afterwards, answers, asides, flow, phrases
from core.quiz.answers import Arrival
from core.quiz.asides import Aside
from core.quiz.store import Phase, Quiz
from core.requests import understanding
from core.review.model import StudyCard
from core.review.store import find_card
from core.work import prose

routes = Routes()


def _tell_not_asking(turn: Turn, quiz: Quiz) -> None:
    told = turn.t("quiz-paused" if quiz.phase == Phase.PAUSED else "tap-next")
    answered = afterwards.latest(turn.tx, turn.learner, turn.tx.now) if quiz.phase == Phase.WAITING else None
    turn.say(
        told,
        [controls.next_button(turn, quiz)],
        verdicts.buttons_for(turn, answered.review) if answered else [],
    )


def awaited_answer(turn: Turn, quiz: Quiz) -> tuple[StudyCard, float | None] | None:
    """The card that this message answers and how long it took; or None, having said why it is no answer."""
    if quiz.phase != Phase.ASKING:
        _tell_not_asking(turn, quiz)
        return None
    try:
        latency = flow.latency_of(turn.tx, quiz, turn.event)
    except Refusal as refusal:
        if refusal.key == "quiz-paused":
            _tell_not_asking(turn, flow.pause(turn.tx, quiz, keep_buttons=True))
        else:
            turn.say(turn.t.refusal(refusal), expects_text=True)
        return None
    if studied := find_card(turn.tx, turn.learner.id, quiz.item.card_id):
        return studied, latency
    controls.go_on(turn, quiz, turn.t("card-gone"))
    return None


def is_a_request(turn: Turn, quiz: Quiz) -> bool:
    """Between prompts, or in a paused quiz, a request is still a request. A late answer is not one."""
    text = turn.event.text
    if understanding.is_a_request(text) or phrases.term_asked_about(text):
        return True
    could_be_late = quiz.phase == Phase.ASKING and not text.endswith(("?", "？"))
    return not could_be_late and turn.has_model


def _message_address(event: Incoming) -> str:
    return f"{event.chat}/{event.message_id}"


@cache
def _controls_by_word(language: str) -> dict[str, Handler]:
    by_label = {
        "hint": controls.hint,
        "skip": controls.skip,
        "stop": controls.stop,
        "next": controls.resume,
        "resume": controls.resume,
    }
    return {
        fold(wording(tongue)(key)): control
        for key, control in by_label.items()
        for tongue in (*LANGUAGES, language)
    }


def _control_named(turn: Turn, quiz: Quiz) -> Handler | None:
    """A button's own word, typed, is that button, unless it is the answer."""
    control = _controls_by_word(turn.learner.language).get(fold(turn.event.text).strip(".!。"))
    if control is None or quiz.phase != Phase.ASKING:
        return control
    studied = find_card(turn.tx, quiz.learner_id, quiz.item.card_id)
    if studied and mark(prompts.build(studied, quiz.item.ask), turn.event.text).verdict == Verdict.CORRECT:
        return None
    return control


def _mark(turn: Turn, quiz: Quiz, studied: StudyCard, latency: float | None) -> None:
    event = turn.event
    prompt = prompts.build(studied, quiz.item.ask)
    text = event.text
    is_plainly_right = mark(prompt, text).verdict == Verdict.CORRECT if studied.is_flipped else False
    if quiz.item.is_turned or (studied.is_flipped and not is_plainly_right):
        flipping.turn_over(turn, quiz, studied, quiz.item.attempt if quiz.item.is_turned else text)
        return
    if quiz.item.half and not asides.starts_afresh(prompt, quiz.item.half, text):
        text = asides.joined(prompt, quiz.item.half, text)
    elif not quiz.item.half and quiz.phase == Phase.ASKING and asides.is_unfinished(prompt, text):
        halves.wait_for_the_rest(turn, quiz)
        return
    arrival = Arrival(event.sent_at, latency, _message_address(event))
    verdicts.report_answer(turn, *answers.take_typed(turn.tx, turn.learner, quiz, studied, text, arrival))


def _take_at_prompt(turn: Turn, quiz: Quiz) -> bool:
    text = turn.event.text
    if studied := find_card(turn.tx, turn.learner.id, quiz.item.card_id):
        prompt = prompts.build(studied, quiz.item.ask)
        if aside := asides.aside_in(prompt, text):
            return talk.take(turn, quiz, studied, aside)
        if talk.is_request(prompt, text):
            flow.interrupt(turn.tx, turn.learner)
            return False
    if awaited := awaited_answer(turn, quiz):
        _mark(turn, quiz, *awaited)
    return True


def _take_after_mark(turn: Turn, quiz: Quiz) -> bool:
    """The rest of the answer, its correction said once more, a "why?", or a button in their own words."""
    event = turn.event
    answered = afterwards.latest(turn.tx, turn.learner, event.sent_at)
    if answered is None:
        return False
    is_the_last_word = afterwards.is_the_last_word(quiz, answered)
    verdict = answered.review.verdict
    is_open = is_the_last_word and verdict != Verdict.CORRECT
    is_about_a_term = bool(phrases.term_asked_about(event.text))
    target = afterwards.awaited_repeat(quiz, answered)
    if (
        is_the_last_word
        and not quiz.item.said_again
        and afterwards.is_continued_by(answered, event.text, event.sent_at)
    ):
        whole = asides.joined(answered.prompt, answered.review.answer, event.text)
        reworded = answers.reword(turn.tx, turn.learner, answered.review, whole)
        verdicts.report_late(turn, reworded, italic(turn.t("taken-together")))
    elif target and not is_about_a_term and asides.resembles_an_answer(target, event.text):
        repeating.take_typed(turn, quiz, answered, target)
    elif phrases.asks_why(event.text, at_length=is_open):
        explaining.explain(turn, answered)
    elif is_open and (own := phrases.own_verdict(event.text, was_asked=verdict == Verdict.UNSURE)):
        verdicts.mark_for_themselves(turn, view.MarkAnswer(answered.review.id, own))
    elif is_the_last_word and phrases.asks_to_undo(event.text):
        controls.undo(turn)
    elif quiz.phase == Phase.WAITING and phrases.asks_for_the_next(event.text):
        controls.go_on(turn, quiz)
    elif quiz.phase == Phase.WAITING and phrases.asks_to_stop(event.text):
        controls.stop(turn)
    elif (
        target
        and not (is_about_a_term or is_a_known_request(event.text))
        and asides.may_be_an_answer(target, event.text)
    ):
        repeating.take_typed(turn, quiz, answered, target)
    else:
        return False
    return True


def _take_when_idle(turn: Turn, quiz: Quiz) -> bool:
    """Only what looks like its answer is for a quiz that has been left. The rest is ordinary talk."""
    text = turn.event.text
    if phrases.says_they_are_back(text):
        controls.go_on(turn, quiz)
        return True
    studied = None if quiz.item.verdict else find_card(turn.tx, turn.learner.id, quiz.item.card_id)
    if studied is None:
        return False
    prompt = prompts.build(studied, quiz.item.ask)
    aside = asides.aside_in(prompt, text) if quiz.item.is_held else None
    if aside == Aside.HINT or (aside == Aside.QUESTION and phrases.term_asked_about(text)):
        return talk.take(turn, flow.take_up(turn.tx, quiz), studied, aside)
    if is_a_known_request(text) or (
        understanding.is_a_request(text) and not asides.resembles_an_answer(prompt, text)
    ):
        return False
    if quiz.item.is_held and asides.may_be_an_answer(prompt, text):
        _mark(turn, quiz, studied, None)
        return True
    is_late = quiz.phase == Phase.ASKING and (
        asides.may_be_an_answer(prompt, text) or asides.may_solve(prompt, text)
    )
    if not (is_late or asides.resembles_an_answer(prompt, text)):
        return False
    return _take_at_prompt(turn, quiz)


def _is_their_work(turn: Turn, quiz: Quiz) -> bool:
    """An email that is pasted in mid-quiz is no answer, unless the card's is as long."""
    text = turn.event.text
    if understanding.brings_a_text(text):
        return True
    studied = prose.is_surely_work(text) and find_card(turn.tx, turn.learner.id, quiz.item.card_id)
    if not studied or view.can_be_turned(studied):
        return False
    return len(text) > 2 * max(map(len, (*studied.texts, *studied.meanings)))


def _take(turn: Turn, *, only_if_under_way: bool) -> bool:
    event = turn.event
    quiz = flow.current(turn.tx, turn.learner, event.sent_at) if event.kind == Kind.TEXT else None
    if quiz is None:
        return False
    is_under_way = flow.is_under_way(turn.tx, quiz)
    if (only_if_under_way and not is_under_way) or _is_their_work(turn, quiz):
        return False
    if quiz.phase != Phase.DONE and (control := _control_named(turn, quiz)):
        turn.argument = ""
        control(turn)
        return True
    if any(item.is_being_heard for item in quiz.items) and offer(moments.NOTE_WAITS, turn, quiz):
        return True
    studied = find_card(turn.tx, turn.learner.id, quiz.item.card_id) if quiz.phase == Phase.ASKING else None
    if studied and flipping.take_control(turn, quiz, studied):
        return True
    if quiz.phase == Phase.ASKING and is_under_way:
        return _take_at_prompt(turn, quiz)
    if _take_after_mark(turn, quiz):
        return True
    if quiz.phase == Phase.WAITING and is_under_way and not is_a_request(turn, quiz):
        _tell_not_asking(turn, quiz)
        return True
    return quiz.phase != Phase.DONE and _take_when_idle(turn, quiz)


@routes.on(hooks.ANSWER_UNDER_WAY)
def take_text_in_quiz(turn: Turn) -> bool:
    return _take(turn, only_if_under_way=True)


@routes.on(hooks.OWN_ANSWER)
def take_text(turn: Turn) -> bool:
    return _take(turn, only_if_under_way=False)


@routes.on(hooks.EDIT)
def take_edit(turn: Turn) -> bool:
    router.interrupt(turn)
    if not turn.event.message_id:
        raise Refusal("edit-not-marked")
    answered = answers.take_edit(turn.tx, turn.learner, _message_address(turn.event), turn.event.text)
    verdicts.report_late(turn, answered, italic(turn.t("edit-marked")))
    return True
