"""What is typed during a round of words."""

import re

from bot.features.study import moments
from bot.features.words import playing, view
from bot.routing import hooks
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.intents import is_a_known_request
from core.chat import Kind
from core.language import entries
from core.language.normalise import UNSPACED, fold, has_han
from core.language.verdicts import Verdict
from core.marking.grader import gives_up
from core.quiz import flow, phrases
from core.review.model import StudyCard
from core.review.store import find_card
from core.words import rounds
from core.words.store import Round, Stage

routes = Routes()

_KNOWS_IT = re.compile(
    r"(?:i know(?: (?:this|it|that)(?: one| word)?)?"
    r"|(?:这个词?)?我?(?:已经|早就)?(?:认识|会了?|太简单了?)|斩)\W*"
)
_DOES_NOT = re.compile(r"(?:我?不认识|跳过|skip|pass|\?+)\W*")
_GOES_ON = re.compile(r"(?:next|ok|好的?|嗯|记住了|下一个词?)\W*")


def _open_round(turn: Turn) -> Round | None:
    """Where a quiz is open too, text is for whichever spoke last."""
    round_ = rounds.under_way(turn.tx, turn.learner)
    quiz = round_ and flow.unfinished(turn.tx, turn.learner, turn.tx.now)
    return None if round_ and quiz and quiz.outbox_id > round_.outbox_id else round_


def _act_named(round_: Round, text: str) -> str | None:
    said, stage = fold(text), round_.steps[0].stage
    if _KNOWS_IT.fullmatch(said):
        return "know"
    if phrases.asks_to_stop(text) or phrases.asks_for_time(text) or said == "stop":
        return "stop"
    is_at_a_loss = gives_up(text) or bool(_DOES_NOT.fullmatch(said))
    if stage == Stage.MEET:
        return "next" if is_at_a_loss or _GOES_ON.fullmatch(said) or phrases.asks_for_the_next(text) else None
    if stage == Stage.CHOOSE and len(said) == 1 and (place := max("1234".find(said), "abcd".find(said))) >= 0:
        return str(place)
    return "unsure" if is_at_a_loss else None


def _may_be_a_spelling(studied: StudyCard, text: str) -> bool:
    is_in_its_script = studied.card.text_language in UNSPACED or not has_han(text)
    is_as_short = len(text.split()) <= len(studied.card.text.split()) + 1
    return is_in_its_script and is_as_short and entries.is_a_term(text) and not is_a_known_request(text)


@routes.on(hooks.ANSWER_UNDER_WAY)
def take_text(turn: Turn) -> bool:
    text = turn.event.text.strip()
    round_ = _open_round(turn) if turn.event.kind == Kind.TEXT and len(text) <= 60 else None
    studied = round_ and find_card(turn.tx, turn.learner.id, round_.steps[0].card_id)
    if not (round_ and studied):
        return False
    stage = round_.steps[0].stage
    is_right = rounds.verdict_on(studied, stage, text) == Verdict.CORRECT
    act = "next" if is_right and stage == Stage.MEET else None if is_right else _act_named(round_, text)
    if act:
        playing.do(turn, round_, act)
    elif is_right or (stage == Stage.SPELL and _may_be_a_spelling(studied, text)):
        round_, answered = rounds.take_typed(turn.tx, turn.learner, round_, text)
        playing.show(turn, round_, view.result(turn, answered))
    elif (
        stage == Stage.CHOOSE
        and entries.is_a_term(text)
        and not (is_a_known_request(text) or phrases.term_asked_about(text))
    ):
        playing.show(turn, round_, turn.t("word-pick-one"))
    else:
        rounds.note_pushed_up(turn.tx, round_)
        return False
    return True


@routes.on(moments.STOP)
def stop(turn: Turn) -> bool:
    if round_ := _open_round(turn):
        playing.stop(turn, round_)
    return round_ is not None


@routes.on(moments.RESUME)
def resume(turn: Turn) -> bool:
    if flow.unfinished(turn.tx, turn.learner, turn.tx.now) or not rounds.current(turn.tx, turn.learner):
        return False
    playing.start(turn)
    return True
