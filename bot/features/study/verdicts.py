"""Telling a verdict: at once, after a second opinion, or when the quiz has moved on."""

from dataclasses import replace

from bot.features.study import view
from bot.features.study.quiz import go_on, next_button
from bot.findings import explained
from bot.names import excerpt
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.agent.replies import json_in
from core.cards.media import solution_picture
from core.chat import Button, Incoming, Text, italic, lines, paragraphs
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.marking import explaining, prompts
from core.marking import opinion as opinions
from core.marking.mark import Mark, mark_given
from core.marking.prompts import Ask, Prompt
from core.quiz import afterwards, answers, flow, steps
from core.quiz.answers import Marked
from core.quiz.store import Phase, Quiz
from core.review.model import Review, StudyCard

routes = Routes()

GRADING_SECONDS = 4.5


class SecondOpinion(Payload, name="second-opinion"):
    review_id: str


def _worded(turn: Turn, answered: Marked) -> Text:
    studied = answered.studied
    rule = view.rule_behind(turn.t, studied.card)
    return view.verdict(
        turn, answered.prompt, answered.review.answer, answered.mark.grade, studied.progress, rule
    )


def buttons_for(turn: Turn, review: Review) -> list[Button]:
    return [
        *view.why_button(turn, review.id, review.verdict),
        *view.own_verdicts(turn, review.id, review.verdict),
    ]


def _may_ask_a_model(studied: StudyCard, given: Mark) -> bool:
    return given.verdict == Verdict.UNSURE and not studied.card.private


def _defer(turn: Turn, answered: Marked, lead: Text) -> bool:
    """Whether the verdict waits for a second opinion."""
    wants_a_model = _may_ask_a_model(answered.studied, answered.mark) and turn.has_model
    if not (answered.mark.is_provisional or wants_a_model):
        return False
    turn.consult(SecondOpinion(answered.review.id))
    if lead:
        turn.say(lead)
    return True


def tell_in_quiz(turn: Turn, quiz: Quiz, answered: Marked, lead: Text) -> None:
    review = answered.review
    is_worth_repeating = afterwards.to_say_again(answered) is not None
    told = lines(lead, _worded(turn, answered), turn.t("say-it-again") if is_worth_repeating else "")
    own = buttons_for(turn, review)
    card = answered.studied.card
    if (picture := solution_picture(turn.tx, card)) or card.solution:
        turn.say(paragraphs(told, view.worked(turn.t, card)), attachment=picture)
        told = lines(turn.t("after-the-solution"))
    if review.verdict == Verdict.UNSURE:
        turn.say(told, [next_button(turn, quiz)], own)
    elif review.verdict != Verdict.CORRECT and quiz.position + 1 < len(quiz.items):
        turn.say(told, [next_button(turn, quiz), *own], expects_text=is_worth_repeating)
    else:
        go_on(turn, quiz, "" if picture or card.solution else told, own)


def _tell_whenever(turn: Turn, answered: Marked, lead: Text) -> None:
    """As usual if the quiz is still waiting on it; otherwise by itself, and nothing moves on."""
    review = answered.review
    quiz = flow.current(turn.tx, turn.learner, review.at)
    if quiz and steps.waits_on(quiz, review):
        tell_in_quiz(turn, quiz, answered, lead)
        return
    cue = excerpt(answered.prompt.cue or answered.studied.card.text, 60)
    turn.say(
        lines(turn.t("earlier-answer", cue=cue), lead, _worded(turn, answered)),
        buttons_for(turn, review),
        expects_text=bool(quiz and quiz.phase == Phase.ASKING),
    )


def report_answer(turn: Turn, quiz: Quiz, answered: Marked, lead: Text = "") -> None:
    if not _defer(turn, answered, lead):
        tell_in_quiz(turn, quiz, answered, lead)


def report_late(turn: Turn, answered: Marked, lead: Text) -> None:
    if not _defer(turn, answered, lead):
        _tell_whenever(turn, answered, lead)


async def opinion(services: Services, learner: Learner, prompt: Prompt, answer: str) -> Grade | None:
    asked = opinions.question_about(prompt, answer)
    said = await services.models.ask(learner, opinions.INSTRUCTIONS, asked, GRADING_SECONDS, as_json=True)
    return opinions.grade_in(json_in(said), prompt, answer)


@routes.task(SecondOpinion)
async def second_opinion(
    services: Services, learner: Learner, event: Incoming, asked: SecondOpinion
) -> Handler:
    studied, review = await services.db.run(answers.stored_answer, learner.id, asked.review_id)
    prompt = prompts.build(studied, Ask(review.prompt))
    answered = Marked(studied, prompt, mark_given(prompt, review), review)
    final = await services.final_mark(prompt, answered.mark)
    grade = final.grade
    notice = ""
    if _may_ask_a_model(studied, final) and await services.db.run(services.models.serves, learner):
        by_model = await opinion(services, learner, prompt, review.answer)
        grade = opinions.with_findings(by_model, grade) if by_model else grade
        notice = "marked-by-model" if by_model else "model-gave-no-mark"

    def report(turn: Turn) -> None:
        if revised := answers.take_second_opinion(turn.tx, turn.learner, answered, grade):
            _tell_whenever(turn, revised, italic(turn.t(notice)) if notice else "")

    return report


def _objects(turn: Turn, tap: view.MarkAnswer) -> bool:
    """A wording that they vouch for is accepted for good, so an error in it is pointed out first."""
    answered = afterwards.marked(turn.tx, turn.learner.id, tap.review_id)
    faults = explaining.faults_in(answered.review.answer, answered.mark.grade)
    if not faults or answered.review.verdict == Verdict.CORRECT:
        return False
    flow.interrupt(turn.tx, turn.learner)
    quiz = flow.current(turn.tx, turn.learner, turn.tx.now)
    is_waiting = quiz is not None and steps.waits_on(quiz, answered.review)
    turn.say(
        paragraphs(turn.t("found-an-error"), explained(turn.t, faults), turn.t("accept-it-anyway")),
        [
            next_button(turn, quiz) if quiz and is_waiting else None,
            turn.button("still-right", replace(tap, is_sure=True)),
        ],
    )
    return True


@routes.button(view.MarkAnswer, in_quiz=True)
def mark_for_themselves(turn: Turn, tap: view.MarkAnswer) -> None:
    if tap.verdict == Verdict.CORRECT and not tap.is_sure and _objects(turn, tap):
        return
    quiz, review, state = answers.take_own_verdict(turn.tx, turn.learner, tap.review_id, tap.verdict)
    told = f"{view.MARKS[tap.verdict]} {turn.t(f'marked-{tap.verdict}')} {view.returns(turn, state)}"
    if quiz and steps.waits_on(quiz, review):
        go_on(turn, quiz, told)
    else:
        flow.interrupt(turn.tx, turn.learner)
        turn.say(told)
