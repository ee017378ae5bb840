"""The button that `mynah doctor --live` sends."""

from bot.registry import button
from bot.turn import Turn


@button("doctor.tap")
def answer_tap(turn: Turn) -> None:
    turn.say(turn.t("live-tapped"))
