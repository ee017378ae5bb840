"""Flip and rate."""

import re
from datetime import date
from functools import cache

from bot.features.study import view
from bot.features.study.quiz import go_on, open_quiz
from bot.features.study.view import TurnOver
from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.wording import SPOKEN, wording
from core.cards.media import solution_picture
from core.chat import Kind, italic, paragraphs, shorten
from core.errors import Refusal
from core.language.normalise import fold
from core.marking import prompts
from core.quiz import flipping
from core.quiz.flipping import Rating
from core.quiz.store import Phase, Quiz
from core.review.model import StudyCard

routes = Routes()

_ASKS_TO_SEE = re.compile(
    r"(?:show(?: me)?(?: the)?(?: answer| solution)?|flip(?: it)?"
    r"|翻[面卡开]|(?:给我)?(?:看看?|显示)?一?下?(?:答案|解析|解答))\W*"
)


class RateAnswer(Payload, name="flip.rate"):
    step: int
    rating: int


def _asking(turn: Turn, step: int) -> tuple[Quiz, StudyCard]:
    quiz = open_quiz(turn)
    if quiz is None or quiz.step != step or quiz.item.verdict or quiz.phase == Phase.WAITING:
        raise Refusal("stale-button")
    return quiz, turn.card(quiz.item.card_id)


def _name(turn: Turn, rating: Rating) -> str:
    return turn.t(f"rating-{rating.name.lower()}")


def _label(turn: Turn, rating: Rating, days: dict[Rating, date | None]) -> str:
    """A card's second answer of a day moves no interval, so then none is shown."""
    day = days[rating]
    if day is None or len(set(days.values())) == 1:
        return _name(turn, rating)
    return turn.t("rating-with-days", rating=_name(turn, rating), days=(day - turn.today).days)


def turn_over(turn: Turn, quiz: Quiz, studied: StudyCard, attempt: str = "") -> None:
    quiz = flipping.turn_over(turn.tx, quiz, attempt)
    prompt = prompts.build(studied, quiz.item.ask)
    days = flipping.due_days(turn.tx, turn.learner, quiz, studied)
    ratings = [button(_label(turn, each, days), RateAnswer(quiz.step, int(each))) for each in Rating]
    picture = solution_picture(turn.tx, studied.card)
    is_in_place = turn.event.kind == Kind.TAP and not studied.card.media
    back = paragraphs(
        view.numbered(turn, quiz, prompt) if is_in_place else "",
        italic(turn.t("you-said", text=shorten(attempt, 300))) if attempt else "",
        view.back_of(turn.t, studied.card, prompt, has_picture=picture is not None),
        italic(turn.t("rate-yourself")),
    )
    if is_in_place:
        turn.show(back, ratings[:2], ratings[2:])
    else:
        turn.say(back, ratings[:2], ratings[2:], attachment=picture)


@routes.button(TurnOver, in_quiz=True)
def turn_on_tap(turn: Turn, tap: TurnOver) -> None:
    turn_over(turn, *_asking(turn, tap.step))


def _rate(turn: Turn, quiz: Quiz, studied: StudyCard, rating: Rating) -> None:
    quiz, answered = flipping.rate(turn.tx, turn.learner, quiz, studied, rating)
    sign = view.MARKS[answered.review.verdict]
    go_on(turn, quiz, f"{sign} {_name(turn, rating)} · {view.returns(turn, answered.studied.progress)}")


@routes.button(RateAnswer, in_quiz=True)
def rate_on_tap(turn: Turn, tap: RateAnswer) -> None:
    if tap.rating not in list(Rating):
        raise Refusal("stale-button")
    _rate(turn, *_asking(turn, tap.step), Rating(tap.rating))


@cache
def _ratings_by_word() -> dict[str, Rating]:
    names = (
        (wording(language)(f"rating-{each.name.lower()}"), each) for each in Rating for language in SPOKEN
    )
    return {fold(name): each for name, each in names} | {str(int(each)): each for each in Rating}


def take_control(turn: Turn, quiz: Quiz, studied: StudyCard) -> bool:
    """A button's own word, typed."""
    said = fold(turn.event.text).strip(".!。")
    if quiz.item.is_turned and said in _ratings_by_word():
        _rate(turn, quiz, studied, _ratings_by_word()[said])
    elif view.can_be_turned(studied) and _ASKS_TO_SEE.fullmatch(said):
        turn_over(turn, quiz, studied)
    else:
        return False
    return True
