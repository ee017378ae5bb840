"""Saying a corrected sentence once more, which is not scored."""

from dataclasses import replace

from bot.features.study.quiz import go_on, next_button
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming, Text, bold, lines
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.marking import explaining
from core.marking.correction import correction
from core.marking.mark import Mark, mark
from core.marking.prompts import Ask, Prompt
from core.quiz import afterwards, flow
from core.quiz.answers import Marked
from core.quiz.store import Phase, Quiz

routes = Routes()


class ReadRepeat(Payload, name="repeat"):
    review_id: str


def tell(turn: Turn, quiz: Quiz, target: Prompt, said: Mark, lead: Text = "") -> None:
    is_waiting = quiz.phase == Phase.WAITING
    if said.verdict != Verdict.CORRECT:
        is_partial = said.verdict == Verdict.PARTIAL
        right = explaining.corrected(said.sentence, said.grade) if is_partial else target.accepted[0]
        shown = correction(said.sentence, right) if is_partial else ()
        turn.say(
            lines(lead, turn.t("said-again-nearly"), shown or bold(right)),
            [next_button(turn, quiz)] if is_waiting else [],
            expects_text=True,
        )
        return
    quiz = afterwards.note_said_again(turn.tx, quiz)
    if is_waiting:
        go_on(turn, quiz, lines(lead, turn.t("said-again")))
    else:
        turn.say(lines(lead, turn.t("said-again")))


def take_typed(turn: Turn, quiz: Quiz, answered: Marked, target: Prompt) -> None:
    """Any good sentence will do: they may have found a better one than the correction."""
    said = mark(replace(target, ask=Ask.RECALL), turn.event.text)
    if said.is_provisional:
        turn.consult(ReadRepeat(answered.review.id))
    else:
        tell(turn, quiz, target, said)


@routes.task(ReadRepeat)
async def read_repeat(services: Services, learner: Learner, event: Incoming, asked: ReadRepeat) -> Handler:
    answered = await services.db.run(afterwards.marked, learner.id, asked.review_id)
    target = afterwards.to_say_again(answered)
    said = await services.final_mark(replace(target, ask=Ask.RECALL), event.text) if target else None

    def report(turn: Turn) -> None:
        quiz = flow.current(turn.tx, turn.learner, event.sent_at)
        if quiz and target and said and afterwards.awaited_repeat(quiz, answered):
            tell(turn, quiz, target, said)

    return report
