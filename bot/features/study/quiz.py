"""Starting a quiz or a review, asking its prompts, and its controls."""

from functools import partial

from bot.features.links import ReadPromptAloud
from bot.features.study import lesson, moments, stuck, view
from bot.routing import forms, hooks
from bot.routing.payloads import command
from bot.routing.routes import Routes, offer
from bot.routing.turn import Row, Turn
from core.cards.media import cue_of
from core.care import after_quiz
from core.chat import Button, Kind, Span, Style, Text, italic, paragraphs
from core.classroom import sittings
from core.errors import Refusal
from core.learners import preferences
from core.lesson import morning, selection
from core.lesson.morning import Lesson
from core.lesson.store import note_quizzed, today
from core.marking import prompts
from core.marking.prompts import Ask
from core.quiz import answers, choosing, flow, steps
from core.quiz.store import Phase, Purpose, Quiz
from core.review.model import StudyCard
from core.words import owed

routes = Routes()


def open_quiz(turn: Turn) -> Quiz | None:
    return flow.unfinished(turn.tx, turn.learner, turn.tx.now)


def this_step(turn: Turn) -> Quiz:
    """The open quiz. A control is a command, and its button carries the step that it belongs to."""
    quiz = open_quiz(turn)
    if quiz is None:
        raise Refusal("only-in-a-quiz" if sittings.waiting(turn.tx, turn.learner) else "no-quiz")
    if turn.event.kind == Kind.TAP and turn.argument not in ("", str(quiz.step)):
        raise Refusal("stale-button")
    return quiz


def next_button(turn: Turn, quiz: Quiz) -> Button:
    return turn.button("resume" if quiz.phase == Phase.PAUSED else "next", command("next", quiz.step))


def controls_of(turn: Turn, quiz: Quiz, *, has_hint: bool = True) -> Row:
    names = ("hint", "skip", "stop") if has_hint else ("skip", "stop")
    return [turn.button(name, command(name, quiz.step)) for name in names]


def go_on(turn: Turn, quiz: Quiz, lead: Text = "", last_buttons: Row = ()) -> None:
    """Ask the next prompt, or finish."""

    def show(quiz: Quiz, studied: StudyCard) -> int:
        prompt = prompts.build(studied, quiz.item.ask)
        turn_over = turn.button(
            "show-back" if studied.is_flipped else "show-solution", view.TurnOver(quiz.step)
        )
        sent = turn.say(
            paragraphs(
                lead, view.numbered(turn, quiz, prompt), italic(prompts.context_of(studied.card, prompt))
            ),
            [turn_over if view.can_be_turned(studied) else None],
            controls_of(turn, quiz, has_hint=not studied.is_flipped),
            expects_text=True,
            attachment=cue_of(turn.tx, studied.card),
        )
        if prompt.ask == Ask.LISTEN:
            turn.politely(lambda turn: turn.later(ReadPromptAloud(studied.id, "normal", quiz.step)))
        return sent

    quiz = flow.ask_next(turn.tx, quiz, show)
    if quiz.phase == Phase.DONE:
        _finish(turn, quiz, lead, last_buttons)


def _finish(turn: Turn, quiz: Quiz, lead: Text, buttons: Row) -> None:
    after_quiz.note_quiz_finished(turn.tx, turn.learner)
    if quiz.purpose == Purpose.QUIZ:
        note_quizzed(turn.tx, turn.learner)
    turn.say(
        paragraphs(lead, view.summary(turn, quiz)),
        [turn.button("more", command("more")), turn.button("home", command("home"))],
        buttons,
    )
    for studied in choosing.stuck_cards(turn.tx, quiz):
        turn.if_possible(partial(stuck.offer_help, studied=studied))
    if choosing.lesson_is_owed(turn.tx, turn.learner):
        turn.if_possible(lambda turn: lesson.show_lesson(turn, morning.lesson(turn.tx, turn.learner)))
    else:
        offer(moments.SPARE_MOMENT, turn)
    forms.remind_of_survivors(turn)


def _start(turn: Turn, purpose: Purpose) -> None:
    if quiz := choosing.quiz_for(turn.tx, turn.learner, purpose):
        go_on(turn, quiz)
    elif lesson.goes_to_words(turn):
        return
    elif today(turn.tx, turn.learner).taught:
        turn.say(turn.t(f"nothing-to-{purpose}"), [turn.button("more", command("more"))])
    else:
        turn.say(turn.t(f"{purpose}-after-cards"))
        lesson.show_lesson(turn)


@routes.command("quiz", in_quiz=True)
def start_quiz(turn: Turn) -> None:
    _start(turn, Purpose.QUIZ)


@routes.command("review", in_quiz=True)
def start_review(turn: Turn) -> None:
    _start(turn, Purpose.REVIEW)


@routes.command("more", in_quiz=True)
def more(turn: Turn) -> None:
    is_clear = not (open_quiz(turn) or selection.has_due(turn.tx, turn.learner.id, turn.today))
    if (
        is_clear
        and (owed.today(turn.tx, turn.learner).total or not selection.has_cards(turn.tx, turn.learner.id))
        and offer(moments.ONLY_WORDS, turn)
    ):
        return
    chosen = choosing.most_helpful(turn.tx, turn.learner)
    if isinstance(chosen, Lesson):
        lesson.show_lesson(turn, chosen)
    else:
        go_on(turn, chosen)


@routes.command("next", in_quiz=True, listed=False)
@routes.command("resume", in_quiz=True)
def resume(turn: Turn) -> None:
    if turn.event.kind == Kind.TAP:
        go_on(turn, this_step(turn))
        return
    was_paused = turn.learner.paused_on(turn.today)
    if was_paused:
        turn.learner = preferences.unpause(turn.tx, turn.learner)
        turn.say(turn.t("pushes-resumed"))
    if not offer(moments.RESUME, turn) and (open_quiz(turn) or not was_paused):
        go_on(turn, this_step(turn))


@routes.command("hint", in_quiz=True, listed=False)
def hint(turn: Turn) -> None:
    if turn.event.kind != Kind.TAP and offer(moments.HINT, turn):
        return
    turn.say(["💡 ", Span(flow.give_hint(turn.tx, this_step(turn)), Style.CODE)], expects_text=True)


@routes.command("skip", in_quiz=True, listed=False)
def skip(turn: Turn) -> None:
    quiz = this_step(turn)
    go_on(turn, steps.skip(quiz), "" if quiz.item.verdict or quiz.item.is_being_heard else turn.t("skipped"))


@routes.command("stop", in_quiz=True)
def stop(turn: Turn) -> None:
    if offer(moments.STOP, turn):
        return
    quiz = open_quiz(turn)
    if quiz is None:
        raise Refusal("no-quiz")
    turn.say(turn.t("stopped"), [next_button(turn, flow.pause(turn.tx, quiz))])


@routes.command("undo", in_quiz=True)
def undo(turn: Turn) -> None:
    quiz = flow.current(turn.tx, turn.learner, turn.tx.now)
    if not (quiz and offer(moments.UNDO, turn, quiz)):
        go_on(turn, answers.undo(turn.tx, quiz), turn.t("undone"))


@routes.on(hooks.INTERRUPTED)
def note_interruption(turn: Turn) -> None:
    flow.interrupt(turn.tx, turn.learner)
