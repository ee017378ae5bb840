"""Verdicts that come after their moment: a slow mark, a voice note that waited, an edited answer."""

from dataclasses import replace

from bot import quiz_view as view
from bot.commands import quiz
from bot.turn import Turn
from core.chat import Text, italic, lines, shorten
from core.errors import Refusal
from core.language.verdicts import Grade, Verdict
from core.marking import prompts
from core.quiz import flow
from core.quiz.store import Phase
from core.review import log
from core.review.model import Review, StudyCard
from core.review.store import study_card


def tell(turn: Turn, studied: StudyCard, review: Review, grade: Grade, lead: Text = "") -> None:
    """As usual if the quiz is still waiting on it; otherwise by itself, and nothing moves on."""
    current = flow.current(turn.tx, turn.learner, review.at)
    if current and current.phase == Phase.WAITING and current.item.review_id == review.id:
        quiz.show_verdict(turn, studied, flow.Answered(current, grade, review, studied.progress), lead)
        return
    prompt = prompts.build(studied, prompts.Ask(review.prompt))
    marks = {Verdict.CORRECT: "i-was-right"} if review.verdict != Verdict.CORRECT else {}
    if review.verdict == Verdict.UNSURE:
        marks |= {Verdict.PARTIAL: "i-was-partial", Verdict.WRONG: "i-was-wrong"}
    turn.say(
        lines(
            turn.t("earlier-answer", cue=shorten(prompt.cue or studied.card.text, 60)),
            lead,
            view.verdict(turn, prompt, review.answer, grade, studied.progress),
        ),
        [turn.button(label, "mark", review.id, verdict) for verdict, label in marks.items()],
        expects_text=bool(current and current.phase == Phase.ASKING),
    )


def report(turn: Turn, studied: StudyCard, review: Review, grade: Grade, lead: Text) -> None:
    if quiz.needs_second_opinion(turn, studied, review, grade):
        turn.consult("second-opinion", review.id)
        turn.say(lead)
    else:
        tell(turn, studied, review, grade, lead)


def mark_edit(turn: Turn) -> None:
    tx, learner, event = turn.tx, turn.learner, turn.event
    current = flow.current(tx, learner, tx.now)
    item = current and flow.latest_answered(current)
    if not item or not event.message_id or item.typed_in != quiz.message_address(event):
        raise Refusal("edit-not-marked")
    old, studied = log.latest(tx, learner.id, item.review_id), study_card(tx, learner.id, item.card_id)
    grade, sentence = flow.judge(tx, studied, prompts.build(studied, item.ask), event.text)
    review, state = log.reword(tx, old, sentence, grade)
    flow.revise(tx, learner, old, review)
    report(turn, replace(studied, progress=state), review, grade, italic(turn.t("edit-marked")))
