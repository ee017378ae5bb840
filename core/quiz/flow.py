"""The steps of a quiz. Each returns the quiz as it now is; the caller shows it and saves it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.chat import Incoming
from core.db.engine import Tx
from core.errors import NotYet, Refusal
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.learners.store import learners
from core.marking import prompts
from core.marking.grader import grade
from core.marking.prompts import Ask, Prompt
from core.queues import outbox
from core.quiz import timing
from core.quiz.store import Item, Phase, Purpose, Quiz, quizzes
from core.review import log, rules
from core.review.model import Progress, Review, StudyCard
from core.review.store import find_card, with_meaning

STUCK_AFTER = 3


@dataclass(frozen=True)
class Answered:
    quiz: Quiz
    grade: Grade
    review: Review
    progress: Progress


def current(tx: Tx, learner: Learner, at: float) -> Quiz | None:
    """The quiz of the study day that `at` falls in. An earlier one has expired, at no cost."""
    quiz = quizzes.get(tx, learner.id)
    return quiz if quiz and quiz.day == learner.day(at) else None


def begin(tx: Tx, learner: Learner, purpose: Purpose, chosen: Sequence[StudyCard]) -> Quiz:
    mixed = prompts.mix(len(chosen), listening=learner.preferences.listening)
    asks = mixed if purpose == Purpose.QUIZ else [Ask.RECALL] * len(chosen)
    previous = quizzes.get(tx, learner.id)
    items = tuple(Item(card.id, ask) for card, ask in zip(chosen, asks, strict=True))
    return Quiz(learner.id, learner.day(tx.now), purpose, items, step=previous.step if previous else 0)


def with_item(quiz: Quiz, position: int, **changes: Any) -> Quiz:
    items = list(quiz.items)
    items[position] = replace(items[position], **changes)
    return replace(quiz, items=tuple(items))


def next_prompt(tx: Tx, quiz: Quiz) -> tuple[Quiz, StudyCard | None]:
    """Move to the first item still to be asked. With none left, the quiz is done."""
    for position in range(quiz.position, len(quiz.items)):
        item = quiz.items[position]
        studied = None if item.verdict else find_card(tx, quiz.learner_id, item.card_id)
        if studied and not studied.progress.suspended:
            # A prompt that has been seen before cannot be timed again.
            quiz = with_item(quiz, position, seen=True, interrupted=item.interrupted or item.seen)
            return replace(quiz, position=position, phase=Phase.ASKING, step=quiz.step + 1), studied
    return replace(quiz, position=len(quiz.items) - 1, phase=Phase.DONE, step=quiz.step + 1), None


def skip(quiz: Quiz) -> Quiz:
    return replace(quiz, position=quiz.position + 1)


def latency_of(tx: Tx, quiz: Quiz, event: Incoming) -> float | None:
    """Seconds from the prompt's delivery to the message, by the platform's clock; None if that is unknown."""
    prompt = outbox.messages.get(tx, quiz.outbox_id)
    if prompt is None or prompt.in_flight:
        raise NotYet if prompt else Refusal("quiz-paused")
    if prompt.maybe_sent_at is not None:
        if event.sent_at < int(prompt.maybe_sent_at):
            raise Refusal("before-the-question")
        if event.sent_at - (prompt.sent_at or prompt.maybe_sent_at) > timing.IDLE_SECONDS:
            raise Refusal("quiz-paused")
        return None
    if prompt.sent_at is None:
        raise Refusal("before-the-question")
    # Timestamps may be whole seconds; within a chat, ids give the exact order.
    numbered = prompt.chat == event.chat and prompt.message_id.isdecimal() and event.message_id.isdecimal()
    if int(event.message_id) < int(prompt.message_id) if numbered else event.sent_at < prompt.sent_at:
        raise Refusal("before-the-question")
    if event.sent_at - prompt.sent_at > timing.IDLE_SECONDS:
        raise Refusal("quiz-paused")
    return max(0.0, event.sent_at - prompt.sent_at)


def judge(tx: Tx, studied: StudyCard, prompt: Prompt, text: str) -> tuple[Grade, str]:
    result, sentence = prompts.judge(prompt, text)
    if result.verdict != Verdict.CORRECT and prompt.ask == Ask.RECALL:
        # Two cards with one meaning ask the same question, so either text answers it.
        for twin in with_meaning(tx, studied.progress.learner_id, studied.card.meaning):
            if (
                twin.id != studied.id
                and grade(twin.texts, text, language=prompt.language).verdict == Verdict.CORRECT
            ):
                return Grade(Verdict.CORRECT, twin.card.text), text
    return result, sentence


def new_review(learner: Learner, card_id: int, at: float, ask: Ask, sentence: str, result: Grade) -> Review:
    scheduler = rules.scheduler_of(learner)
    return Review(
        log.new_review_id(), learner.id, card_id, at, learner.day(at), learner.zone or "UTC", scheduler,
        ask, sentence, result.verdict, result.errors,
    )  # fmt: skip


def _is_timed(quiz: Quiz, prompt: Prompt) -> bool:
    return prompt.ask == Ask.RECALL and not (quiz.item.hinted or quiz.item.interrupted)


def answer(
    tx: Tx, learner: Learner, quiz: Quiz, studied: StudyCard, text: str, at: float, latency: float | None
) -> Answered:
    prompt = prompts.build(studied, quiz.item.ask)
    result, sentence = judge(tx, studied, prompt, text)
    thinking = None
    if latency is not None and _is_timed(quiz, prompt):
        thinking = timing.thinking_seconds(latency, prompt.cue, text, learner.typing_samples)
        if result.verdict == Verdict.CORRECT:
            samples = timing.with_sample(learner.typing_samples, latency, prompt.cue, text)
            learners.change(tx, learner, typing_samples=samples)
    review = new_review(learner, studied.id, at, prompt.ask, sentence, result)
    return settle(tx, quiz, studied, result, replace(review, latency=latency, thinking=thinking))


def spoken_answer(
    tx: Tx,
    learner: Learner,
    quiz: Quiz,
    studied: StudyCard,
    judged: tuple[Grade, str],
    at: float,
    latency: float | None,
    note_seconds: float,
) -> Answered:
    (result, sentence), prompt = judged, prompts.build(studied, quiz.item.ask)
    thinking = None
    if latency is not None and _is_timed(quiz, prompt):
        thinking = timing.thinking_before_note(latency, prompt.cue, note_seconds)
    review = new_review(learner, studied.id, at, prompt.ask, sentence, result)
    return settle(tx, quiz, studied, result, replace(review, latency=latency, thinking=thinking, spoken=True))


def settle(tx: Tx, quiz: Quiz, studied: StudyCard, result: Grade, review: Review) -> Answered:
    review, progress = log.record(tx, studied.progress, replace(review, hinted=quiz.item.hinted))
    quiz = with_item(quiz, quiz.position, stuck=progress.misses_in_a_row >= STUCK_AFTER)
    quiz = _with_verdict(quiz, quiz.position, review)
    return Answered(replace(quiz, phase=Phase.WAITING, step=quiz.step + 1), result, review, progress)


def _with_verdict(quiz: Quiz, position: int, review: Review | None) -> Quiz:
    """Note a verdict, or its undoing. In a review, a miss is asked once more at the end."""
    verdict = review.verdict if review else None
    quiz = with_item(quiz, position, verdict=verdict, review_id=review.id if review else "")
    quiz = quiz if review else with_item(quiz, position, typed_in="")
    item = quiz.items[position]
    if quiz.purpose == Purpose.QUIZ or item.is_retry:
        return quiz
    retries = [other for other in quiz.items if other.is_retry and other.card_id == item.card_id]
    if verdict in (Verdict.WRONG, Verdict.PARTIAL):
        retry = () if retries or item.stuck else (Item(item.card_id, item.ask, is_retry=True),)
        return replace(quiz, items=quiz.items + retry)
    unasked = [other for other in retries if other.verdict is None and (not other.seen or review is None)]
    items = tuple(other for other in quiz.items if other not in unasked)
    return replace(quiz, items=items, position=min(quiz.position, len(items) - 1))


def mark(tx: Tx, learner: Learner, review_id: str, verdict: Verdict) -> tuple[Quiz | None, Review, Progress]:
    """The learner's own verdict on an answer, today's or an earlier one."""
    old = log.latest(tx, learner.id, review_id)
    if old.verdict == verdict:
        raise Refusal("already-marked")
    review, progress = log.mark(tx, old, verdict)
    return revise(tx, learner, old, review), review, progress


def revise(tx: Tx, learner: Learner, old: Review, new: Review) -> Quiz | None:
    """Note a changed verdict in the open quiz. None if the answer is not one of its own."""
    quiz = current(tx, learner, tx.now)
    for position, item in enumerate(quiz.items if quiz else ()):
        if quiz and item.review_id == old.id:
            return quizzes.put(tx, _with_verdict(quiz, position, new))
    return None


def latest_answered(quiz: Quiz) -> Item | None:
    return next((item for item in reversed(quiz.items) if item.review_id), None)


def record_late(tx: Tx, learner: Learner, studied: StudyCard, review: Review) -> tuple[Review, Progress]:
    """An answer that was given in time, to a prompt that has been stopped, skipped or replaced since."""
    quiz = current(tx, learner, tx.now)
    same = [
        (position, item)
        for position, item in enumerate(quiz.items if quiz else ())
        if item.card_id == studied.id and item.seen
    ]
    if same and all(item.verdict for _, item in same):
        raise Refusal("moved-on")
    review, progress = log.record(tx, studied.progress, review)
    for position, item in same:
        if quiz and not item.verdict and (position != quiz.position or quiz.phase != Phase.ASKING):
            quizzes.put(tx, _with_verdict(quiz, position, review))
            break
    return review, progress


def regrade(tx: Tx, quiz: Quiz, old: Review, result: Grade) -> Answered:
    review, progress = log.regrade(tx, old, result)
    return Answered(_with_verdict(quiz, quiz.position, review), result, review, progress)


def undo(tx: Tx, quiz: Quiz | None) -> Quiz:
    """Take back the last answer, so that it is asked again."""
    answered = [position for position, item in enumerate(quiz.items if quiz else ()) if item.review_id]
    if quiz is None or not answered:
        raise Refusal("nothing-to-undo")
    log.undo(tx, log.latest(tx, quiz.learner_id, quiz.items[answered[-1]].review_id))
    return replace(_with_verdict(quiz, answered[-1], None), position=answered[-1])


def interrupt(tx: Tx, learner: Learner) -> None:
    """The learner turned to something else while a prompt was open."""
    quiz = current(tx, learner, tx.now)
    if quiz and quiz.phase == Phase.ASKING:
        quizzes.put(tx, with_item(quiz, quiz.position, interrupted=True))


def is_under_way(tx: Tx, quiz: Quiz) -> bool:
    prompt = outbox.messages.get(tx, quiz.outbox_id) if quiz.phase in (Phase.ASKING, Phase.WAITING) else None
    return prompt is not None and tx.now - prompt.queued_at <= timing.IDLE_SECONDS
