"""Asking how useful a few cards are: once a week, after a quiz, when the learner is here anyway."""

from collections.abc import Sequence

from bot.features.study.moments import SPARE_MOMENT
from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Row, Turn
from core.chat import Text, bold, lines
from core.collection import editing
from core.lesson import morning
from core.review.store import find_card

routes = Routes()


class RateCard(Payload, name="rate"):
    card_id: int
    utility: int
    others: tuple[int, ...] = ()


def _question(turn: Turn, card_ids: Sequence[int]) -> tuple[Text, Row] | None:
    studied = find_card(turn.tx, turn.learner.id, card_ids[0]) if card_ids else None
    if studied is None:
        return None
    ratings = [button(str(n), RateCard(studied.id, n, tuple(card_ids[1:]))) for n in range(1, 6)]
    return lines(turn.t("ask-rating", utility=studied.utility), bold(studied.card.text)), ratings


@routes.on(SPARE_MOMENT)
def offer_rerating(turn: Turn) -> bool:
    turn.learner, cards = morning.take_rerating(turn.tx, turn.learner)
    if question := _question(turn, [studied.id for studied in cards]):
        turn.say(*question)
    return question is not None


@routes.button(RateCard)
def rate(turn: Turn, tap: RateCard) -> None:
    editing.edit(turn.tx, turn.card(tap.card_id), "utility", str(tap.utility))
    if question := _question(turn, tap.others):
        turn.show(*question)
    else:
        turn.show(turn.t("ratings-saved"))
