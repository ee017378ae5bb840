"""A member's own marks, which only they see: as each is given, and looking back."""

from bot.features.groups import view
from bot.features.groups.payloads import MyAnswer, MyAnswers
from bot.features.study import view as study
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.chat import Button, Text, bold, lines, paragraphs, shorten
from core.groups import answering, rounds
from core.groups.questions import Asked
from core.groups.store import Answer, Effort, QuestionKind, Round
from core.language.verdicts import Verdict
from core.marking.correction import correction
from core.marking.mark import Mark
from core.review.model import Progress

routes = Routes()


def _own_verdicts(turn: Turn, answer: Answer) -> list[Button]:
    """Marking an answer changes their progress, never the score."""
    if answer.review_id and answer.verdict and answer.effort in (Effort.RELATED, Effort.ASTRAY):
        return study.own_verdicts(turn, answer.review_id, answer.verdict)
    return []


def _say(turn: Turn, round_: Round, answer: Answer, *told: Text) -> None:
    offered = _own_verdicts(turn, answer)
    text = lines(*told, turn.t("mark-for-yourself") if offered else "")
    turn.say([view.place(round_, answer.position), text], offered)


def _verdict(turn: Turn, answer: Answer, asked: Asked, given: Mark) -> Text:
    t = turn.t
    if answer.effort == Effort.NONSENSE:
        # While others are still answering, nonsense does not buy the answer.
        return lines(t("round-nonsense"), view.solution(t, asked) if answer.is_alone else "")
    has_nothing_to_correct = asked.kind == QuestionKind.MEND or answer.effort == Effort.ASTRAY
    verdict: Text
    if given.verdict == Verdict.WRONG and has_nothing_to_correct:
        verdict = lines(f"{study.MARKS[Verdict.WRONG]} {t('verdict-wrong')}", view.solution(t, asked))
    else:
        undated = Progress(turn.learner.id, asked.card.id)
        verdict = study.verdict(turn, asked.prompt, given.sentence, given.grade, undated)
    return lines(verdict, "" if answer.counts else t("round-pasted"))


def tell_typed(
    turn: Turn, round_: Round, answer: Answer, asked: Asked, given: Mark, heard: Text = ""
) -> None:
    _say(turn, round_, answer, _verdict(turn, answer, asked, given), heard)


def tell_picked(turn: Turn, round_: Round, answer: Answer, asked: Asked) -> None:
    t = turn.t
    right = shorten(view.choice(asked, asked.right_letter), 100)
    is_right = answer.verdict == Verdict.CORRECT
    verdict = t("verdict-correct") if is_right else t("round-picked-wrong", choice=right)
    sign = study.MARKS[Verdict.CORRECT if is_right else Verdict.WRONG]
    _say(turn, round_, answer, f"{sign} {verdict}", "" if answer.counts else t("round-tap-uncounted"))


def _looked_back_on(turn: Turn, answer: Answer, asked: Asked) -> Text:
    sign = study.MARKS[answer.verdict or Verdict.UNSURE]
    said = f"{sign} {turn.t('you-said', text=shorten(answer.text, 200))}"
    if answer.verdict == Verdict.CORRECT:
        return said
    right = asked.prompt.accepted[0]
    is_comparable = asked.kind != QuestionKind.CHOOSE and answer.effort != Effort.NONSENSE
    return lines(said, (is_comparable and correction(answer.text, right)) or bold(right))


@routes.button(MyAnswer)
def my_answer(turn: Turn, tap: MyAnswer) -> None:
    """Earlier versions put this under each reveal."""
    round_ = rounds.required(turn.tx, tap.round_id)
    [(answer, asked)] = answering.revealed(turn.tx, round_, turn.learner, tap.position)
    cost = "" if answer.review_id else turn.t("new-to-you")
    _say(turn, round_, answer, _looked_back_on(turn, answer, asked), cost)


@routes.button(MyAnswers)
def my_answers(turn: Turn, tap: MyAnswers) -> None:
    round_ = rounds.required(turn.tx, tap.round_id)
    told = (
        [view.place(round_, answer.position), _looked_back_on(turn, answer, asked)]
        for answer, asked in answering.revealed(turn.tx, round_, turn.learner)
    )
    turn.say(paragraphs(*told))
