"""The answer just given: what a message after its mark may be about."""

from dataclasses import replace

from core.db.engine import Tx
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.marking import prompts
from core.marking.mark import mark_given
from core.marking.prompts import Ask, Prompt
from core.quiz import asides, flow, steps, timing
from core.quiz.answers import Marked
from core.quiz.store import Phase, Quiz, quizzes
from core.review import log
from core.review.store import find_card, reviews, study_card

# A second message that comes this soon may be the rest of the first.
SECONDS_TO_CONTINUE = 30


def marked(tx: Tx, learner_id: int, review_id: str) -> Marked:
    """As it now stands, after any corrections."""
    review = log.latest(tx, learner_id, review_id)
    studied = study_card(tx, learner_id, review.card_id)
    prompt = prompts.build(studied, Ask(review.prompt))
    return Marked(studied, prompt, mark_given(prompt, review), review)


def latest(tx: Tx, learner: Learner, at: float) -> Marked | None:
    """Their last answer in today's quiz, unless the talk has gone cold since."""
    quiz = flow.current(tx, learner, at)
    item = steps.latest_answered(quiz) if quiz else None
    if quiz is None or item is None or not find_card(tx, learner.id, item.card_id):
        return None
    review = reviews.get(tx, item.review_id)
    if review is None or (quiz.phase != Phase.WAITING and at - review.at > timing.IDLE_SECONDS):
        return None
    return marked(tx, learner.id, review.id)


def is_the_last_word(quiz: Quiz, answered: Marked) -> bool:
    """No prompt has been asked since."""
    return quiz.phase in (Phase.WAITING, Phase.DONE) and quiz.item.review_id == answered.review.id


def is_continued_by(answered: Marked, text: str, at: float) -> bool:
    review = answered.review
    is_open = (
        review.verdict != Verdict.CORRECT and not review.spoken and at - review.at <= SECONDS_TO_CONTINUE
    )
    return is_open and asides.continues(answered.prompt, review.answer, text)


def to_say_again(answered: Marked) -> Prompt | None:
    """A corrected sentence is worth saying once more. A meaning or a solution is not."""
    grade = answered.mark.grade
    prompt = answered.prompt
    if grade.verdict not in (Verdict.PARTIAL, Verdict.WRONG) or prompt.ask in (Ask.MEANING, Ask.PROBLEM):
        return None
    is_mended = grade.verdict == Verdict.PARTIAL and all(f.right is not None for f in grade.findings)
    first = grade.corrected if grade.corrected and is_mended else grade.expected
    return replace(prompt, ask=Ask.LISTEN, accepted=(first, *prompt.accepted), before="", after="")


def awaited_repeat(quiz: Quiz, answered: Marked) -> Prompt | None:
    return to_say_again(answered) if is_the_last_word(quiz, answered) and not quiz.item.said_again else None


def note_said_again(tx: Tx, quiz: Quiz) -> Quiz:
    return quizzes.put(tx, steps.with_item(quiz, quiz.position, said_again=True))
