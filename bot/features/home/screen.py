"""/home."""

from dataclasses import asdict
from typing import Any

from bot.features.links import TeachPattern
from bot.names import aim_of
from bot.routing.payloads import Payload, Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.chat import bold, italic, lines, paragraphs
from core.home.today import Next, Step, next_step

routes = Routes()

_COMMANDS = {Step.RESUME: "next", Step.CARDS: "learn", Step.DONE: "more"}


def _payload(step: Next) -> Payload | Signal:
    return TeachPattern(step.pattern) if step.pattern else command(_COMMANDS.get(step.step, step.step))


@routes.command("home")
def home(turn: Turn) -> None:
    t = turn.t
    step = next_step(turn.tx, turn.learner)
    name = t(f"name-of-{step.pattern}") if step.pattern else ""
    day = turn.learner.preferences.purpose_by
    has_passed = day is not None and day < turn.today
    turn.say(
        paragraphs(
            lines(
                aim_of(t, turn.learner, turn.today), bold(t(f"now-{step.step}", count=step.count, name=name))
            ),
            t("home-date-passed") if has_passed else "",
            t("home-paused") if turn.learner.paused_on(turn.today) else "",
            italic(t("home-just-ask")),
        ),
        [turn.button(f"go-{step.step}", _payload(step))],
        [
            turn.button("home-work", command("check")),
            None if step.step == Step.REHEARSE else turn.button("home-rehearse", command("rehearse")),
        ],
        [
            turn.button("home-progress", command("stats")),
            turn.button("home-new-aim", command("start"))
            if has_passed
            else turn.button("home-settings", command("settings")),
            turn.button("home-help", command("help")),
        ],
    )


@routes.tool()
def what_is_next(turn: Turn) -> Any:
    """The one thing that the learner should do next today, what they are studying for, and by when."""
    chosen = turn.learner.preferences
    return asdict(next_step(turn.tx, turn.learner)) | {"purpose": chosen.purpose, "by": chosen.purpose_by}
