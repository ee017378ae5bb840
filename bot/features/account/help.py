"""/help and /cancel, and the button that `mynah doctor --live` sends."""

from bot.features.account.start import outside_services
from bot.routing import forms
from bot.routing.payloads import Signal
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Turn
from core.chat import bold, lines, paragraphs

routes = Routes()

_FIRST = (
    "learn",
    "quiz",
    "review",
    "more",
    "rehearse",
    "ask",
    "plan",
    "mistakes",
    "say",
    "add",
    "cards",
    "decks",
    "stats",
    "settings",
)

LIVE_CHECK = Signal("doctor.tap")


def listed_commands() -> list[str]:
    """The everyday ones first."""
    listed = {name for name, action in CATALOGUE.commands.items() if action.listed and " " not in name}
    return [*_FIRST, *sorted(listed.difference(_FIRST))]


@routes.command("help")
def show_help(turn: Turn) -> None:
    listed = (name for name in listed_commands() if name != "invite" or turn.learner.is_owner)
    commands = lines(*(f"/{name} — {turn.t.command(name)}" for name in listed))
    turn.say(paragraphs(bold(turn.t("welcome")), commands, turn.t("help-footer"), outside_services(turn)))


@routes.command("cancel", listed=False)
def cancel(turn: Turn) -> None:
    forms.cancel(turn)
    turn.say(turn.t("cancelled"))


@routes.button(LIVE_CHECK)
def answer_tap(turn: Turn) -> None:
    turn.say(turn.t("live-tapped"))
