"""/placement and the weekly test."""

from bot.features.classes.sitting import ask_item, go_on
from bot.routing.payloads import Signal
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.cards import starter
from core.cards.store import decks_of
from core.classroom import sittings
from core.errors import Refusal
from scheduler import pushes

routes = Routes()

START_WEEKLY = Signal("test.weekly")


def _begin(turn: Turn, purpose: str) -> None:
    if not decks_of(turn.tx, turn.learner.id):
        starter.choose(turn.tx, turn.learner.id)
    sitting = sittings.unfinished(turn.tx, turn.learner.id)
    if sitting and sitting.purpose == purpose and (item := sittings.open_item(turn.tx, sitting)):
        ask_item(turn, sitting, item)
    elif sittings.has_anything_to_ask(turn.tx, turn.learner.id):
        lead = turn.t("test-begins", most=sittings.LENGTHS[purpose])
        go_on(turn, sittings.begin_sitting(turn.tx, turn.learner.id, purpose), lead)
    else:
        raise Refusal("nothing-to-test")


@routes.command("placement")
def placement(turn: Turn) -> None:
    _begin(turn, "placement")


@routes.button(START_WEEKLY)
def weekly(turn: Turn) -> None:
    _begin(turn, "weekly")


@routes.job("noon", backs_off=True)
def offer_weekly(turn: Turn) -> None:
    if pushes.weekly_test_is_due(turn.learner, turn.today):
        turn.say(
            turn.t("weekly-test-offer", most=sittings.LENGTHS["weekly"]), [turn.button("start", START_WEEKLY)]
        )
