"""/why."""

from collections.abc import Iterable

from bot import suggestions
from bot.names import when
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from core.chat import Text, bold, lines, paragraphs
from core.collection import editing
from core.errors import Refusal
from core.lesson import morning
from core.lesson.reasons import Reason, reason_for
from core.quiz import flow
from core.quiz.store import Phase
from core.review.model import StudyCard

routes = Routes()


class FindReasons(Payload, name="why"):
    query: str


def _reason(turn: Turn, studied: StudyCard) -> str:
    t = turn.t
    due_day = studied.progress.due_day or turn.today
    reason = reason_for(turn.tx, studied, turn.today)
    key = "card-unseen" if reason == Reason.UNSEEN else f"why-{reason}"
    told = t(key, when=when(t, due_day, turn.today), days=(turn.today - due_day).days)
    figures = t(
        "why-sum", utility=studied.utility, mastery=studied.progress.mastery, priority=studied.priority
    )
    return f"{told}\n{figures}"


def _explained(turn: Turn, cards: Iterable[StudyCard]) -> Text:
    return paragraphs(*(lines(bold(studied.card.text), _reason(turn, studied)) for studied in cards))


@routes.command("why", option="card", suggest=suggestions.cards)
def why(turn: Turn) -> None:
    if turn.argument:
        turn.look_up(FindReasons(turn.argument))
        return
    quiz = flow.current(turn.tx, turn.learner, turn.tx.now)
    if quiz and quiz.phase in (Phase.ASKING, Phase.WAITING):
        # Without the card's text, which may be the answer.
        turn.say(_reason(turn, turn.card(quiz.item.card_id)), expects_text=quiz.phase == Phase.ASKING)
    elif cards := morning.todays_cards(turn.tx, turn.learner):
        turn.say(_explained(turn, cards))
    else:
        raise Refusal("no-cards-today")


@routes.reading(FindReasons)
def find_reasons(turn: Turn, asked: FindReasons) -> Handler:
    told = _explained(turn, editing.matches(turn.tx, turn.learner.id, asked.query, 3))
    return lambda turn: turn.say(told)
