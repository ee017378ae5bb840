""" "Undo" and "cancel", said in words."""

from bot.routing import forms, hooks
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Turn
from core.chat import Kind
from core.requests import bare

routes = Routes()

_STILL_MEANT = 1800  # Seconds.


@routes.on(hooks.SCREEN)
def leave_a_form(turn: Turn) -> bool:
    if not (bare.calls_it_off(turn.event.text) and forms.waits_alone(turn)):
        return False
    turn.change(awaiting="")
    turn.say(turn.t("cancelled"))
    return True


@routes.on(hooks.UNCLAIMED)
def undo_the_last_change(turn: Turn) -> bool:
    text = turn.event.text
    if turn.event.kind != Kind.TEXT or not (bare.asks_to_undo(text) or bare.says_cancel(text)):
        return False
    changes = [change for find in CATALOGUE.at(hooks.LAST_CHANGE) if (change := find(turn))]
    recent = [change for change in changes if turn.tx.now - change[0] <= _STILL_MEANT]
    if recent:
        _, undo = max(recent, key=lambda change: change[0])
        undo(turn)
    else:
        turn.say(turn.t("no-change-to-undo"))
    return True
