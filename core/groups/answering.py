"""Recording a member's answer to a round's question, given live or alone."""

from dataclasses import replace

from core.db.engine import Tx
from core.errors import Refusal
from core.groups import effort, questions, rounds
from core.groups.questions import Asked, label_of
from core.groups.store import Answer, Effort, QuestionKind, Round, answers
from core.language.normalise import fold
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.lesson.store import days, today
from core.marking import twins
from core.marking.mark import Mark, mark
from core.marking.prompts import Ask
from core.review import log
from core.review.store import find_card

_LOGGED_AS = {QuestionKind.CHOOSE: Ask.MEANING, QuestionKind.LISTEN: Ask.LISTEN}
# The answer, or nearly all of it, was on the screen.
_HINTED = (QuestionKind.CHOOSE, QuestionKind.MEND)


def answer_of(tx: Tx, round_id: int, position: int, learner_id: int) -> Answer | None:
    return answers.get(tx, round_id, position, learner_id)


def answers_of(tx: Tx, round_id: int, learner_id: int) -> list[Answer]:
    """Those that have their mark."""
    theirs = (answers.c.round_id == round_id, answers.c.learner_id == learner_id)
    return answers.where(tx, *theirs, answers.c.verdict.is_not(None), order=[answers.c.position])


def asked_with_twins(tx: Tx, round_id: int, position: int) -> tuple[Asked, list[tuple[str, ...]]]:
    asked = questions.asked_at(tx, rounds.required(tx, round_id), position)
    if asked is None:
        raise Refusal("too-late-for-round")
    return asked, twins.in_deck(tx, asked.card)


def revealed(
    tx: Tx, round_: Round, learner: Learner, position: int | None = None
) -> list[tuple[Answer, Asked]]:
    """Their answers to the questions that have closed, or to one of them."""
    found = [
        (answer, asked)
        for answer in answers_of(tx, round_.id, learner.id)
        if position in (None, answer.position) and not rounds.is_open_at(round_, answer.position)
        if (asked := questions.asked_at(tx, round_, answer.position, learner.language))
    ]
    if not found:
        raise Refusal("no-answer-of-yours")
    return found


def give_turn_back(tx: Tx, answer: Answer) -> None:
    answers.remove(tx, answer.round_id, answer.position, answer.learner_id)


def is_for_the_last_question(tx: Tx, round_: Round, learner_id: int, text: str) -> bool:
    """The round's message may have moved on while they were typing."""
    if round_.is_over or not round_.position or answer_of(tx, round_.id, round_.position - 1, learner_id):
        return False
    last, now = (
        questions.asked_at(tx, round_, position) for position in (round_.position - 1, round_.position)
    )
    if last is None or now is None:
        return False
    close = (Verdict.CORRECT, Verdict.PARTIAL)
    return mark(last.prompt, text).verdict in close and mark(now.prompt, text).verdict not in close


def _review(tx: Tx, learner: Learner, asked: Asked, given: Mark) -> str:
    """It counts as the member's own review too, unless it is a miss on a card new to them."""
    studied = find_card(tx, learner.id, asked.card.id)
    if studied is None or (given.verdict in rounds.MISSES and not studied.progress.introduced_day):
        return ""
    ask = _LOGGED_AS.get(asked.kind, Ask.RECALL)
    review = log.new_review(learner, studied.id, tx.now, ask, given.sentence, given.grade)
    review, _ = log.record(
        tx, studied.progress, replace(review, spoken=given.spoken, hinted=asked.kind in _HINTED)
    )
    return review.id


def _recount(tx: Tx, answer: Answer) -> Answer:
    theirs = answers_of(tx, answer.round_id, answer.learner_id)
    counted = effort.counted(theirs)
    recounted = [answers.change(tx, each, counts=each in counted) for each in theirs]
    return next(each for each in recounted if each.position == answer.position)


def score(tx: Tx, learner: Learner, answer: Answer, asked: Asked, given: Mark, typed: str = "") -> Answer:
    """`typed` is what they wrote, where the mark is of the sentence that it completes."""
    is_tapped = asked.kind == QuestionKind.CHOOSE
    shown = Effort.TAPPED if is_tapped else effort.effort_in(asked.prompt, given)
    is_overruled = shown == Effort.NONSENSE and given.verdict != Verdict.WRONG
    # Where the marking and this stricter look disagree, their own progress is left alone.
    review_id = "" if is_overruled else _review(tx, learner, asked, given)
    verdict = Verdict.WRONG if is_overruled else given.verdict
    marked = replace(answer, verdict=verdict, errors=given.grade.errors, effort=shown, review_id=review_id)
    answer = _recount(tx, answers.put(tx, replace(marked, text=typed or given.sentence)))
    if answer.counts:
        day = today(tx, learner)
        days.put(tx, replace(day, unlocked=True, round_decks=tuple({*day.round_decks, asked.card.deck_id})))
    return answer


def choose(tx: Tx, learner: Learner, answer: Answer, asked: Asked, text: str) -> Answer:
    """By a choice's letter, tapped or typed."""
    letter = fold(text).strip(" .。)").upper()
    if letter not in asked.choices:
        raise Refusal("round-tap-a-choice")
    verdict = Verdict.CORRECT if letter == asked.right_letter else Verdict.WRONG
    return score(
        tx, learner, answer, asked, Mark(Grade(verdict, asked.card.meaning), label_of(asked.choices[letter]))
    )
