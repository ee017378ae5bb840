"""The tutor's tools for the zone, the language, the daily size and pausing."""

from dataclasses import asdict
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from bot.features.account.settings import describe_pause, describe_sizes
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import Done, Role
from core.days import local
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import Sizes
from core.learners.typed_settings import change_setting
from core.learners.zones import named_zone

routes = Routes()


@routes.tool(writes=True, specialists=(Role.PATH,))
def set_zone(
    turn: Turn, zone: Annotated[str, Field(description="IANA, such as Asia/Shanghai; or UTC+8")]
) -> Done:
    """Change the learner's time zone, when they say where they now are."""
    found = named_zone(zone)
    if found is None:
        raise Refusal("zone-unknown", place=zone[:40])
    old = turn.learner.zone
    time = f"{local(turn.tx.now, found):%H:%M}"
    if found == old:
        raise Refusal("zone-same", zone=found, time=time)
    turn.learner = preferences.set_zone(turn.tx, turn.learner, found)
    return Done(turn.t("zone-changed", zone=found, time=time), {"old": old})


@routes.undoes(set_zone)
def restore_zone(turn: Turn, old: str) -> None:
    turn.learner = preferences.set_zone(turn.tx, turn.learner, old)


@routes.tool(writes=True, specialists=())
def set_language(turn: Turn, language: Literal["en", "zh", "zh-hant"]) -> Done:
    """Change the language of Mynah's own messages: English, Simplified or Traditional Chinese."""
    old = turn.learner.language
    turn.learner = change_setting(turn.tx, turn.learner, "language", language)
    return Done(turn.t("language-is-set"), {"old": old})


@routes.undoes(set_language)
def restore_language(turn: Turn, old: str) -> None:
    turn.learner = change_setting(turn.tx, turn.learner, "language", old)


@routes.tool(writes=True, specialists=(Role.SUPPORT, Role.PATH))
def set_daily_size(turn: Turn, which: Literal["cards", "new", "quiz", "review"], size: int) -> Done:
    """Change how many cards, new cards, quiz questions or reviews there are in a day."""
    old = asdict(turn.learner.preferences.sizes)
    turn.learner = change_setting(turn.tx, turn.learner, which, str(size))
    return Done(describe_sizes(turn), {"old": old})


@routes.undoes(set_daily_size)
def restore_sizes(turn: Turn, old: dict[str, int]) -> None:
    turn.learner = preferences.choose(turn.tx, turn.learner, sizes=Sizes(**old))


def _pause_as_it_is(turn: Turn) -> dict[str, str]:
    return {"old": str(turn.learner.paused_until or "")}


@routes.tool(writes=True, specialists=(Role.SUPPORT, Role.PATH))
def pause_reminders(
    turn: Turn,
    days: Annotated[int, Field(ge=0, le=preferences.LONGEST_PAUSE, description="0 is until they resume")] = 0,
) -> Done:
    """Stop all reminders for some days, as for a holiday."""
    undo = _pause_as_it_is(turn)
    turn.learner = preferences.pause(turn.tx, turn.learner, days or None)
    return Done(describe_pause(turn), undo)


@routes.tool(writes=True, specialists=(Role.SUPPORT, Role.PATH))
def resume_reminders(turn: Turn) -> Done:
    """Turn paused reminders back on."""
    if not turn.learner.paused_on(turn.today):
        raise Refusal("not-paused")
    undo = _pause_as_it_is(turn)
    turn.learner = preferences.unpause(turn.tx, turn.learner)
    return Done(turn.t("pushes-resumed"), undo)


@routes.undoes(pause_reminders)
@routes.undoes(resume_reminders)
def restore_pause(turn: Turn, old: str) -> None:
    turn.change(paused_until=date.fromisoformat(old) if old else None)
