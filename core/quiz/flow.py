"""Moving a quiz on: asking, pausing and ending. Each transition saves the quiz."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.cards.model import PROBLEM
from core.chat import Incoming
from core.db.engine import Tx
from core.errors import NotYet, Refusal
from core.learners.model import Learner
from core.marking import prompts
from core.marking.prompts import Ask
from core.queues import outbox
from core.quiz import timing
from core.quiz.steps import with_item
from core.quiz.store import Item, Phase, Purpose, Quiz, quizzes
from core.review.model import StudyCard
from core.review.store import find_card, study_card
from core.speech.model import Hearing

MOST_REPEATS = 2


def current(tx: Tx, learner: Learner, at: float) -> Quiz | None:
    """The quiz of the study day that `at` falls in. An earlier one has expired, at no cost."""
    quiz = quizzes.get(tx, learner.id)
    return quiz if quiz and quiz.day == learner.day(at) else None


def unfinished(tx: Tx, learner: Learner, at: float) -> Quiz | None:
    quiz = current(tx, learner, at)
    return quiz if quiz and quiz.phase != Phase.DONE else None


def is_under_way(tx: Tx, quiz: Quiz) -> bool:
    if quiz.phase not in (Phase.ASKING, Phase.WAITING):
        return False
    prompt = outbox.messages.get(tx, quiz.outbox_id)
    is_being_worked = quiz.item.is_untimed and quiz.phase == Phase.ASKING
    patience = timing.WORKING_SECONDS if is_being_worked else timing.IDLE_SECONDS
    return prompt is not None and tx.now - prompt.queued_at <= patience


def is_being_taken(tx: Tx, learner: Learner) -> bool:
    quiz = current(tx, learner, tx.now)
    return quiz is not None and is_under_way(tx, quiz)


def _with_situations_last(chosen: Sequence[StudyCard], count: int) -> list[StudyCard]:
    """Those places ask for a situation, which not every card has."""
    last = [studied for studied in chosen if studied.card.situation][-count:] if count else []
    return [*(studied for studied in chosen if studied not in last), *last]


def begin(tx: Tx, learner: Learner, purpose: Purpose, chosen: Sequence[StudyCard]) -> Quiz:
    """A quiz for `ask_next` to start."""
    if purpose == Purpose.QUIZ:
        asks = prompts.mix(len(chosen), listening=learner.preferences.listening)
        chosen = _with_situations_last(chosen, asks.count(Ask.SITUATION))
    else:
        asks = [Ask.RECALL] * len(chosen)
    previous = quizzes.get(tx, learner.id)
    items = tuple(Item(card.id, ask) for card, ask in zip(chosen, asks, strict=True))
    return Quiz(learner.id, learner.day(tx.now), purpose, items, step=previous.step if previous else 0)


def next_prompt(tx: Tx, quiz: Quiz) -> tuple[Quiz, StudyCard | None]:
    """The quiz as it will be at the first item still to be asked. With none left, it is done."""
    for position in range(quiz.position, len(quiz.items)):
        item = quiz.items[position]
        studied = (
            None if item.verdict or item.is_being_heard else find_card(tx, quiz.learner_id, item.card_id)
        )
        if studied and not studied.progress.suspended:
            # A prompt that has been seen before cannot be timed again.
            quiz = with_item(
                quiz,
                position,
                seen=True,
                interrupted=item.interrupted or item.seen,
                is_untimed=studied.card.kind == PROBLEM or studied.is_flipped,
                half="",
                is_held=False,
                said_again=False,
                is_turned=False,
                attempt="",
            )
            return replace(quiz, position=position, phase=Phase.ASKING, step=quiz.step + 1), studied
    return replace(quiz, position=len(quiz.items) - 1, phase=Phase.DONE, step=quiz.step + 1), None


def ask_next(tx: Tx, quiz: Quiz, show: Callable[[Quiz, StudyCard], int]) -> Quiz:
    """`show` queues the prompt, and returns its message. It is not called if the quiz is done."""
    quiz, studied = next_prompt(tx, quiz)
    if studied:
        quiz = replace(quiz, outbox_id=show(quiz, studied))
    return quizzes.put(tx, quiz)


def restart_clock(tx: Tx, quiz: Quiz, outbox_id: int) -> None:
    """The answer is timed from this message."""
    quizzes.put(tx, replace(quiz, outbox_id=outbox_id))


def await_hearing(tx: Tx, quiz: Quiz, card_id: int) -> Quiz:
    for position, item in enumerate(quiz.items):
        if item.card_id == card_id and item.seen and not item.verdict:
            return quizzes.put(tx, with_item(quiz, position, is_being_heard=True))
    return quiz


def end_hearing(tx: Tx, learner: Learner, card_id: int) -> None:
    quiz = quizzes.get(tx, learner.id)
    for position, item in enumerate(quiz.items if quiz else ()):
        if quiz and item.card_id == card_id and item.is_being_heard:
            quiz = quizzes.put(tx, with_item(quiz, position, is_being_heard=False))


def may_repeat(quiz: Quiz, heard: Hearing) -> bool:
    """Silence is no attempt, so it is not counted."""
    return quiz.item.repeats < MOST_REPEATS or not heard.transcript


def ask_to_repeat(tx: Tx, quiz: Quiz, heard: Hearing, outbox_id: int) -> None:
    if heard.transcript:
        quiz = with_item(quiz, quiz.position, repeats=quiz.item.repeats + 1)
    restart_clock(tx, quiz, outbox_id)


def give_hint(tx: Tx, quiz: Quiz) -> str:
    if quiz.phase != Phase.ASKING:
        raise Refusal("no-prompt")
    studied = study_card(tx, quiz.learner_id, quiz.item.card_id)
    quizzes.put(tx, with_item(quiz, quiz.position, hinted=True))
    return prompts.hint(prompts.build(studied, quiz.item.ask))


def interrupt(tx: Tx, learner: Learner) -> None:
    """The learner turned to something else while a prompt was open."""
    quiz = current(tx, learner, tx.now)
    if quiz and quiz.phase == Phase.ASKING:
        quizzes.put(tx, with_item(quiz, quiz.position, interrupted=True))


def pause(tx: Tx, quiz: Quiz, *, keep_buttons: bool = False) -> Quiz:
    step = quiz.step if keep_buttons else quiz.step + 1
    return quizzes.put(tx, replace(quiz, phase=Phase.PAUSED, step=step))


def hold(tx: Tx, quiz: Quiz) -> Quiz:
    return pause(tx, with_item(quiz, quiz.position, is_held=True, interrupted=True))


def take_up(tx: Tx, quiz: Quiz) -> Quiz:
    """Back at the prompt that was held, without asking it again."""
    return quizzes.put(tx, replace(quiz, phase=Phase.ASKING))


def keep_half(tx: Tx, quiz: Quiz, text: str) -> None:
    quizzes.put(tx, with_item(quiz, quiz.position, half=text, interrupted=True))


def has_half(tx: Tx, learner_id: int, step: int) -> bool:
    quiz = quizzes.get(tx, learner_id)
    return quiz is not None and quiz.step == step and bool(quiz.item.half)


def take_back_pause(tx: Tx, quiz: Quiz, step: int, phase: Phase) -> None:
    """Return to the step and phase that it was paused at, unless it has moved since."""
    if quiz.phase == Phase.PAUSED and quiz.step == step + 1:
        quizzes.put(tx, replace(quiz, step=step, phase=phase))


def abandon(tx: Tx, quiz: Quiz) -> None:
    quizzes.put(tx, replace(quiz, phase=Phase.DONE, step=quiz.step + 1))


def latency_of(tx: Tx, quiz: Quiz, event: Incoming) -> float | None:
    """Seconds from the prompt's delivery to the message, by the platform's clock; None if that is unknown."""
    prompt = outbox.messages.get(tx, quiz.outbox_id)
    if quiz.item.is_untimed and (prompt is None or event.sent_at - prompt.queued_at > timing.IDLE_SECONDS):
        return None
    if prompt is None:
        raise Refusal("quiz-paused")
    if prompt.in_flight:
        raise NotYet
    if prompt.maybe_sent_at is not None:
        if event.sent_at < int(prompt.maybe_sent_at):
            raise Refusal("before-the-question")
        if event.sent_at - (prompt.sent_at or prompt.maybe_sent_at) > timing.IDLE_SECONDS:
            raise Refusal("quiz-paused")
        return None
    if prompt.sent_at is None:
        raise Refusal("before-the-question")
    # Timestamps may be whole seconds; within a chat, ids give the exact order.
    if prompt.chat == event.chat and prompt.message_id.isdecimal() and event.message_id.isdecimal():
        is_early = int(event.message_id) < int(prompt.message_id)
    else:
        is_early = event.sent_at < prompt.sent_at
    if is_early:
        raise Refusal("before-the-question")
    if event.sent_at - prompt.sent_at > timing.IDLE_SECONDS:
        raise Refusal("quiz-paused")
    return max(0.0, event.sent_at - prompt.sent_at)
