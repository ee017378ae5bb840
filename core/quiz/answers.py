"""Recording an answer to a quiz, and changing its mark afterwards. Each transition saves the quiz."""

from dataclasses import dataclass, replace

from core.db.engine import Tx
from core.errors import Refusal
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.learners.store import learners
from core.marking import prompts, twins
from core.marking.mark import Mark, mark
from core.marking.prompts import Ask, Prompt
from core.quiz import flow, steps, timing
from core.quiz.store import Phase, Quiz, quizzes
from core.review import log
from core.review.model import Progress, Review, StudyCard
from core.review.store import reviews, study_card
from core.speech.model import Hearing

STUCK_AFTER = 3


@dataclass(frozen=True)
class Marked:
    """An answer that is in the review log, with all that is needed to report it."""

    studied: StudyCard  # With its progress after the answer.
    prompt: Prompt
    mark: Mark
    review: Review


@dataclass(frozen=True)
class Arrival:
    """When an answer came. `latency` is None if that of its prompt is not known."""

    at: float
    latency: float | None = None
    message: str = ""  # Lets an edit be recognised.


def mark_theirs(tx: Tx, studied: StudyCard, prompt: Prompt, answer: str | Hearing) -> Mark:
    return mark(prompt, answer, twins=lambda: twins.among_theirs(tx, studied))


def _is_timed(quiz: Quiz, prompt: Prompt) -> bool:
    return prompt.ask == Ask.RECALL and not (quiz.item.hinted or quiz.item.interrupted)


def _review_of(learner: Learner, studied: StudyCard, prompt: Prompt, given: Mark, at: float) -> Review:
    review = log.new_review(learner, studied.id, at, prompt.ask, given.sentence, given.grade)
    return replace(review, spoken=True) if given.spoken else review


def settle(tx: Tx, quiz: Quiz, answered: Marked) -> tuple[Quiz, Marked]:
    review, progress = log.record(tx, answered.studied.progress, answered.review)
    quiz = steps.with_item(quiz, quiz.position, stuck=progress.misses_in_a_row >= STUCK_AFTER)
    quiz = steps.with_verdict(quiz, quiz.position, review)
    quiz = quizzes.put(tx, replace(quiz, phase=Phase.WAITING, step=quiz.step + 1))
    return quiz, _after(answered, review, progress)


def _after(answered: Marked, review: Review, progress: Progress) -> Marked:
    return Marked(replace(answered.studied, progress=progress), answered.prompt, answered.mark, review)


def take_typed(
    tx: Tx, learner: Learner, quiz: Quiz, studied: StudyCard, text: str, arrival: Arrival
) -> tuple[Quiz, Marked]:
    prompt = prompts.build(studied, quiz.item.ask)
    given = mark_theirs(tx, studied, prompt, text)
    thinking = None
    if arrival.latency is not None and _is_timed(quiz, prompt):
        thinking = timing.thinking_seconds(arrival.latency, prompt.cue, text, learner.typing_samples)
        if given.verdict == Verdict.CORRECT:
            samples = timing.with_sample(learner.typing_samples, arrival.latency, prompt.cue, text)
            learners.change(tx, learner, typing_samples=samples)
    review = _review_of(learner, studied, prompt, given, arrival.at)
    review = replace(review, latency=arrival.latency, thinking=thinking, hinted=quiz.item.hinted)
    quiz = steps.with_item(quiz, quiz.position, typed_in=arrival.message)
    return settle(tx, quiz, Marked(studied, prompt, given, review))


def take_spoken(
    tx: Tx,
    learner: Learner,
    quiz: Quiz,
    studied: StudyCard,
    prompt: Prompt,
    given: Mark,
    arrival: Arrival,
    seconds: float,
) -> tuple[Quiz, Marked]:
    """`seconds` is the length of the note."""
    thinking = None
    if arrival.latency is not None and _is_timed(quiz, prompt):
        thinking = timing.thinking_before_note(arrival.latency, prompt.cue, seconds)
    review = _review_of(learner, studied, prompt, given, arrival.at)
    review = replace(review, latency=arrival.latency, thinking=thinking, hinted=quiz.item.hinted)
    return settle(tx, quiz, Marked(studied, prompt, given, review))


def take_late(
    tx: Tx, learner: Learner, studied: StudyCard, prompt: Prompt, given: Mark, at: float, *, hinted: bool
) -> Marked:
    """An answer that was given in time, to a prompt that has been stopped, skipped or replaced since."""
    quiz = flow.current(tx, learner, tx.now)
    items = quiz.items if quiz else ()
    asked_at = [place for place, item in enumerate(items) if item.card_id == studied.id and item.seen]
    unanswered = [place for place in asked_at if not items[place].verdict]
    if asked_at and not unanswered:
        raise Refusal("moved-on")
    review = replace(_review_of(learner, studied, prompt, given, at), hinted=hinted)
    review, progress = log.record(tx, studied.progress, review)
    for place in unanswered:
        if quiz and (place != quiz.position or quiz.phase != Phase.ASKING):
            quizzes.put(tx, steps.with_verdict(quiz, place, review))
            break
    return Marked(replace(studied, progress=progress), prompt, given, review)


def take_edit(tx: Tx, learner: Learner, message: str, text: str) -> Marked:
    """Only the message that holds the latest answer can be edited into another."""
    quiz = flow.current(tx, learner, tx.now)
    item = steps.latest_answered(quiz) if quiz else None
    if item is None or item.typed_in != message:
        raise Refusal("edit-not-marked")
    return reword(tx, learner, log.latest(tx, learner.id, item.review_id), text)


def reword(tx: Tx, learner: Learner, old: Review, text: str) -> Marked:
    studied = study_card(tx, learner.id, old.card_id)
    prompt = prompts.build(studied, Ask(old.prompt))
    given = mark_theirs(tx, studied, prompt, text)
    review, progress = log.reword(tx, old, given.sentence, given.grade)
    _note_revision(tx, learner, old, review)
    return Marked(replace(studied, progress=progress), prompt, given, review)


def stored_answer(tx: Tx, learner_id: int, review_id: str) -> tuple[StudyCard, Review]:
    review = reviews.require(tx, review_id)
    return study_card(tx, learner_id, review.card_id), review


def take_second_opinion(tx: Tx, learner: Learner, answered: Marked, better: Grade) -> Marked | None:
    """None if the learner has marked, edited or undone the answer meanwhile."""
    if reviews.count(tx, reviews.c.replaces == answered.review.id):
        return None
    if better == answered.mark.grade:
        return answered
    review, progress = log.regrade(tx, answered.review, better)
    _note_revision(tx, learner, answered.review, review)
    return _after(replace(answered, mark=replace(answered.mark, grade=better)), review, progress)


def take_own_verdict(
    tx: Tx, learner: Learner, review_id: str, verdict: Verdict
) -> tuple[Quiz | None, Review, Progress]:
    """The learner's own verdict on an answer, today's or an earlier one."""
    old = log.latest(tx, learner.id, review_id)
    if old.verdict == verdict:
        raise Refusal("already-marked")
    review, progress = log.mark(tx, old, verdict)
    return _note_revision(tx, learner, old, review), review, progress


def _note_revision(tx: Tx, learner: Learner, old: Review, new: Review) -> Quiz | None:
    """None if the answer is not one of the open quiz's."""
    quiz = flow.current(tx, learner, tx.now)
    if quiz is None:
        return None
    for position, item in enumerate(quiz.items):
        if item.review_id == old.id:
            return quizzes.put(tx, steps.with_verdict(quiz, position, new))
    return None


def undo(tx: Tx, quiz: Quiz | None) -> Quiz:
    """Take back the last answer, so that it is asked again."""
    answered = [position for position, item in enumerate(quiz.items if quiz else ()) if item.review_id]
    if quiz is None or not answered:
        raise Refusal("nothing-to-undo")
    last = answered[-1]
    log.undo(tx, log.latest(tx, quiz.learner_id, quiz.items[last].review_id))
    return quizzes.put(tx, replace(steps.with_verdict(quiz, last, None), position=last))
