"""Saying a corrected sentence once more, which is not scored."""

from bot.features.study.quiz import go_on, next_button
from bot.routing.turn import Turn
from core.chat import Text, bold, lines
from core.language.verdicts import Verdict
from core.marking.correction import correction
from core.marking.mark import Mark
from core.marking.prompts import Prompt
from core.quiz import afterwards
from core.quiz.store import Phase, Quiz


def tell(turn: Turn, quiz: Quiz, target: Prompt, said: Mark, lead: Text = "") -> None:
    is_waiting = quiz.phase == Phase.WAITING
    if said.verdict != Verdict.CORRECT:
        right = target.accepted[0]
        turn.say(
            lines(lead, turn.t("said-again-nearly"), correction(said.sentence, right) or bold(right)),
            [next_button(turn, quiz)] if is_waiting else [],
            expects_text=True,
        )
        return
    quiz = afterwards.note_said_again(turn.tx, quiz)
    if is_waiting:
        go_on(turn, quiz, lines(lead, turn.t("said-again")))
    else:
        turn.say(lines(lead, turn.t("said-again")))
